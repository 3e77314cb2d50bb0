"""A run that is replayed while it trains in the background, and that the player can steer."""

import math
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import Event, FRect

from boxcar.errors import BoxCarError
from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scenes.map_elites_grid import MapElitesGrid
from boxcar.game.scenes.run_replay import DriveToShow, RunReplay
from boxcar.game.ui import replay_view, settings_panel
from boxcar.game.ui.cargo_menu import cargo_control
from boxcar.game.ui.layout import PAD, ROW, cut_bottom, cut_right
from boxcar.game.ui.settings_panel import Control, SettingsPanel, search_controls
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car.genome import Genome
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.model.rules import PLANETS
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.parallel.jobs import Job
from boxcar.render import theme
from boxcar.render.canvas import Canvas
from boxcar.training.evaluation_plan import EvaluationPlan
from boxcar.training.option_parsing import changed_settings
from boxcar.training.run import Run

SETTLE_SECONDS = 0.4  # a slider has to rest this long before the run takes its value up
TURBO_GLIMPSE = 4.0  # s that a champion stays on show before a newer one may cut in


class LiveRun(RunReplay):
    name = "Evolution"
    help = (
        "Every generation is driven in the background, and its best car is replayed against a "
        "ghost of the champion. Turbo trains flat out and shows each new champion. Click the chart "
        "to revisit a generation. How you watch never changes a result, and the run is always kept."
    )

    def __init__(self, app: App, training: TrainingThread, run: Run) -> None:
        super().__init__(app, run.run_record)
        self.training = training
        self.evaluation = run.trainer.evaluation  # with the player's latest changes
        history = run.run_record.history
        self.wanted = len(history) if len(history) - 1 in history.lost else max(len(history) - 1, 0)
        self.replay_view.track = self.evaluation.home
        self.turbo = self.racing = self.tuning = False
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
        self.turbo = False
        super().go_to(number)

    def drives_to_show(self, generation: Generation) -> list[DriveToShow]:
        field = self.training.fields.get(generation.number)
        rules = self.run_record.evaluation_in(generation.number).settings.rules
        if self.racing and field:
            return [(entry.car, Job(entry.car.genome, *entry.start, rules)) for entry in field]
        if self.turbo:
            return [(None, self.run_record.job(generation, generation.champion))]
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
        plan = self.evaluation.settings.plan
        try:
            fitted = genome.fitted_to(plan)
        except BoxCarError:
            kind = f"up to {plan.slots} wheels" if plan.tuned else "the classic genes only"
            raise BoxCarError(f"this run's cars have {kind}, so this design cannot join") from None
        self.training.request(lambda run: self.then_skip(run, partial(run.admit, fitted)))

    def leave(self) -> None:
        self._send_changes(math.inf)
        self.training.close()
        self.app.say(
            f"The run is kept in {self.run_record.folder.path}; resume it from the gallery"
        )

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.replay_view.scroll(-event.y)

    def waiting(self) -> str:
        if self.training.error:
            return f"Training has stopped: {self.training.error}"
        count = len(self.run_record.history)
        if self.wanted >= count and self.training.reached_limit:
            return "The run has reached its limit"
        if self.wanted >= count:
            return f"Driving generation {count:,}…"
        return ""

    def title(self, number: int) -> str:
        latest = len(self.run_record.history) - 1
        return super().title(max(latest, 0) if self.turbo and not self.racing else number)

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
            switch("Settings", "o", "tuning", "Search, rules and track"),
            *super().desk_buttons(),
        ]

    def draw_side(self, canvas: Canvas, ui: Widgets, area: FRect) -> FRect:
        if self.tuning:
            area, side = cut_right(area, settings_panel.WIDTH)
            canvas.fill(side, theme.INK)
            side, foot = cut_bottom(side, ROW + PAD)
            self._panel.draw(canvas, ui, side, "From the next generation on", self._controls())
            family = self.evaluation.home.family
            reroll = (
                partial(self._set_track, family, str(secrets.randbelow(10_000))) if family else None
            )
            ui.button(
                FRect(foot.x + PAD, foot.y, foot.w - 2 * PAD, ROW),
                Button("Another track like this", reroll),
            )
        elif len(self.replay_view.drives) > 2:
            area, side = cut_right(area, replay_view.LIST_WIDTH)
            self.replay_view.draw_ranking(canvas, ui, side)
        return area

    def flip(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
        if name == "tuning":
            return
        self.tuning &= not self.racing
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
        self.app.open(MapElitesGrid(self.app, self.training, self.evaluation))

    def _controls(self) -> list[Control]:
        settings, family = self.evaluation.settings, self.evaluation.home.family
        planet = settings.rules.planet or "custom"
        track = family or "your own"
        about = FAMILIES[family].about if family else self.evaluation.home.name[:40]
        return [
            Control("Track", track, list(FAMILIES), self._set_track, about),
            Control(
                "Gravity",
                planet,
                list(PLANETS),
                lambda name: self.change_settings(
                    {"gravity": PLANETS.get(name, settings.rules.gravity)}
                ),
                f"{settings.rules.gravity:g} m/s². Other rules or tracks start the scores afresh",
            ),
            cargo_control(
                settings.rules, lambda rules: self.change_settings({"cargo": rules.cargo or "none"})
            ),
            *search_controls(settings, self.change_settings),
        ]

    def _set_track(self, family: str, seed: str = Recipe.seed) -> None:
        if family in FAMILIES:
            self.evaluation = replace(self.evaluation, tracks=(generate(Recipe(family, seed)),))
            self._unsent = 0

    def change_settings(self, changes: dict[str, Any]) -> None:
        settings = changed_settings(changes, self.evaluation.settings)
        self.evaluation, self._unsent = EvaluationPlan(settings, self.evaluation.tracks), 0

    def _send_changes(self, elapsed: float) -> None:
        if self._unsent is not None:
            self._unsent += elapsed
            if self._unsent >= SETTLE_SECONDS:
                evaluation, self._unsent = self.evaluation, None
                self.training.request(
                    lambda run: self.then_skip(run, partial(run.change, evaluation))
                )

    def then_skip(self, run: Run, action: Callable[[], None]) -> None:
        """On the training thread: act, then show the first generation that it bears on."""
        action()
        self.wanted = run.trainer.generation
