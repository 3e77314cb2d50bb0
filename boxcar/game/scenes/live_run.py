"""A run that is replayed while it trains in the background, and that the player can steer."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from boxcar.errors import BoxCarError
from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scenes.map_elites_grid import MapElitesGrid
from boxcar.game.scenes.run_replay import DriveToShow, RunReplay
from boxcar.game.ui import replay_view, settings_panel
from boxcar.game.ui.layout import PAD, ROW, cut_right
from boxcar.game.ui.settings_panel import SettingsPanel, search_controls
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car.genome import Genome
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.model.rules import Rules
from boxcar.model.track.generator import harder
from boxcar.model.track.track import Track
from boxcar.render.canvas import Canvas
from boxcar.training.option_parsing import changed_settings
from boxcar.training.run import Run
from boxcar.training.stage import Stage

SETTLE_SECONDS = 0.4  # a slider has to rest this long before the run takes its value up
BEATEN = 0.9  # the finish rate of a champion that has no more to learn on its track
TURBO_GLIMPSE = 4.0  # s that a champion stays on show before a newer one may cut in


class LiveRun(RunReplay):
    name = "Evolution"
    help = (
        "Every generation is driven in the background and replayed, following its best car. Turbo "
        "trains flat out and shows each new champion. Click the chart to revisit a generation, and "
        "turn the wheel to zoom. How you watch never changes a result, and the run is always kept."
    )

    def __init__(self, app: App, training: TrainingThread, run: Run) -> None:
        super().__init__(app, run.run_record)
        self.training = training
        self.stage = run.trainer.stage  # with the player's latest changes
        history = run.run_record.history
        self.wanted = len(history) if len(history) - 1 in history.lost else max(len(history) - 1, 0)
        self.replay_view.track = self.stage.home
        self.turbo, self.racing, self.tuning = False, True, False
        self._panel = SettingsPanel()
        self._unsent: float | None = None  # seconds since the last change that is not yet sent

    def update(self, elapsed: float) -> None:
        history, training = self.run_record.history, self.training
        self._send_changes(elapsed)
        while not training.messages.empty():
            self.app.complain(training.messages.get())
        if self.turbo and len(history) and self._newer_champion():
            self.wanted = len(history) - 1
        training.wanted = math.inf if self.turbo else self.wanted + 1 + self.may_train_ahead()
        self._seen = len(history) if self.turbo else self._seen
        super().update(elapsed)

    def generations_ready(self) -> int:
        """The log has a generation a moment before its cars have been handed over."""
        return max(self.training.fields) + 1

    def may_train_ahead(self) -> bool:
        return True

    def advance(self) -> None:
        count = len(self.run_record.history)
        if self.turbo or self.training.reached_limit or self.training.error:
            self.wanted = max(count - 1 if self.turbo else min(self.wanted + 1, count - 1), 0)
            self.reload()
        else:
            self.wanted = min(self.wanted + 1, count + 1)

    def go_to(self, number: int) -> None:
        self.turbo, self.racing = False, self.racing or self.turbo
        super().go_to(number)

    def drives_to_show(self, generation: Generation) -> list[DriveToShow]:
        field = self.training.fields.get(generation.number)
        rules = self.run_record.stage_in(generation.number).settings.rules
        if self.racing and field:
            return [(entry.car, entry.start.spec(entry.car.genome, rules)) for entry in field]
        if self.turbo:
            return [(None, self.run_record.spec(generation, generation.champion))]
        return super().drives_to_show(generation)

    def relatives(self) -> list[Individual]:
        return [
            entry.parent
            for field in self.training.fields.values()
            for entry in field
            if entry.parent
        ]

    def admit(self, genome: Genome) -> None:
        """Drop a car into the next generation."""
        plan = self.stage.settings.plan
        try:
            fitted = genome.fitted_to(plan)
        except BoxCarError:
            kind = f"up to {plan.slots} wheels" if plan.tuned else "the classic genes only"
            raise BoxCarError(f"this run's cars have {kind}, so this design cannot join") from None
        self.training.request(lambda run: self.then_skip(run, partial(run.admit, fitted)))

    def leave(self) -> None:
        self._send_changes(math.inf)
        self.training.close()
        self.app.say("The run is kept. Press Continue on the title screen to go on with it")

    def close_panel(self) -> bool:
        was_open, self.tuning = self.tuning, False
        return was_open

    def waiting(self) -> str:
        if self.training.error:
            return f"Training has stopped: {self.training.error}"
        count = len(self.run_record.history)
        if self.wanted >= count and self.training.reached_limit:
            return "The run has reached its limit"
        if self.wanted >= count:
            return f"Driving generation {count:,}…"
        return ""

    def detail(self, number: int) -> str:
        training = f"Turbo is at generation {len(self.run_record.history):,}  ·  " * self.turbo
        return training + super().detail(number)

    def draw_over_stage(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        check = self.leaders.check
        is_current = self.replay_view.track == self.stage.home
        if check and check.finish_rate >= BEATEN and is_current:
            offer = Button("Beaten! Try a harder track", self._go_harder, "b", "primary")
            ui.button(FRect(area.right - 234, area.bottom - ROW - PAD, 220, ROW), offer)

    def bar_buttons(self) -> list[Button]:
        return [
            *([Button("Kinds", self._open_kinds, "k")] if self.training.elites else []),
            *super().bar_buttons(),
        ]

    def desk_buttons(self) -> list[Button]:
        def switch(label: str, key: str, name: str, hint: str, off_look: str = "") -> Button:
            look = "on" if getattr(self, name) else off_look
            return Button(label, partial(self.flip, name), key, look, hint)

        return [
            switch("Turbo", "t", "turbo", "Train flat out", "primary"),
            switch("Race all", "r", "racing", "The whole generation"),
            switch("Settings", "o", "tuning", "How cars are bred"),
            Button("Track", self._pick_track, "g", hint="Track and rules"),
            *super().desk_buttons(),
        ]

    def draw_side(self, canvas: Canvas, ui: Widgets, area: FRect) -> FRect:
        if self.tuning:
            area, side = cut_right(area, settings_panel.WIDTH)
            controls = search_controls(self.stage.settings, self.change_settings)
            self._panel.draw(canvas, ui, side, "From the next generation on", controls)
        elif len(self.replay_view.drives) > 2:
            area, side = cut_right(area, replay_view.LIST_WIDTH)
            self.replay_view.draw_ranking(canvas, ui, side)
        return area

    def flip(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
        if name == "tuning":
            return
        if name == "turbo":
            self.racing = not self.turbo
        if self.turbo or (self.racing and not self.training.fields.get(self.wanted)):
            # Only the latest generations are held whole.
            latest = len(self.run_record.history) - 1
            self.wanted = max(latest, 0) if self.training.fields.get(latest) else latest + 1
        self.reload()

    def _newer_champion(self) -> bool:
        playback = self.replay_view.playback
        if self.shown is None or self.racing or playback.paused:
            return False
        if playback.time < TURBO_GLIMPSE * playback.speed:
            return False
        return self.run_record.latest().champion_id != self.shown.champion_id

    def _open_kinds(self) -> None:
        self.app.open(MapElitesGrid(self.app, self.training, self.stage))

    def _pick_track(self) -> None:
        self.app.go.pick_track(self.stage.home, self.stage.settings.rules, self._use)

    def _go_harder(self) -> None:
        track = harder(self.stage.home)
        self._use(track, self.stage.settings.rules)
        self.app.say(f"Your cars move on to {track.title}")

    def _use(self, track: Track, rules: Rules) -> None:
        before = self.stage
        tracks = before.tracks if track == before.home else (track,)
        self.stage = Stage(replace(before.settings, rules=rules), tracks)
        if self.stage != before:
            self._unsent = SETTLE_SECONDS

    def change_settings(self, changes: dict[str, Any]) -> None:
        settings = changed_settings(changes, self.stage.settings)
        self.stage, self._unsent = Stage(settings, self.stage.tracks), 0

    def _send_changes(self, elapsed: float) -> None:
        if self._unsent is not None:
            self._unsent += elapsed
            if self._unsent >= SETTLE_SECONDS:
                stage, self._unsent = self.stage, None
                self.training.request(lambda run: self.then_skip(run, partial(run.change, stage)))

    def then_skip(self, run: Run, action: Callable[[], None]) -> None:
        """On the training thread: act, then show the first generation that it bears on."""
        action()
        self.wanted = run.trainer.generation
