"""An expedition as it is played: each generation's best among its rivals, level after level."""

from functools import partial

from pygame import FRect

from boxcar.expedition.choices import Action
from boxcar.expedition.expedition import PATIENCE, VETERANS_AFTER
from boxcar.expedition.progress import Visit
from boxcar.expedition.run import ExpeditionRun
from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scenes.expedition.expedition_map import ExpeditionMap
from boxcar.game.scenes.expedition.handle import ExpeditionHandle
from boxcar.game.scenes.expedition.level_card import LevelCard
from boxcar.game.scenes.expedition.team import Team
from boxcar.game.scenes.live_run import LiveRun
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.render import theme
from boxcar.render.canvas import BODY, NOTE, TITLE, Canvas
from boxcar.render.shown_drive import ShownDrive

TRAIN_AHEAD = 1.0  # s before the end of a replay; until then, what the player does still counts
BANNER_SECONDS = 4.0
MUTATIONS = {"normal": 1.0, "wild": 2.5, "gentle": 0.4}


class LiveExpedition(LiveRun):
    name = "Expedition"
    help = (
        "One family of cars travels from level to level. A level is cleared when a car finishes "
        "9 times in 10, and its winner joins your team. You need do nothing. If you like, "
        "click a car to give it more children, send in a design, or choose your team."
    )

    def __init__(self, app: App, training: TrainingThread, run: ExpeditionRun) -> None:
        super().__init__(app, training, run)
        self.expedition = ExpeditionHandle(app, training, run)
        self._run = run
        self.wanted = len(run.run_record.history)
        self.replay_view.track = self.expedition.progress.level.track
        self.replay_view.on_pick = self._favour
        self._favoured: set[int] = set()
        self._winners_told = len(self.expedition.progress.winners)

    def update(self, elapsed: float) -> None:
        winners = self.expedition.progress.winners
        if self.turbo and len(winners) > self._winners_told:
            self.app.say(f"{self.expedition.level(max(winners))} is cleared")
        self._winners_told = len(winners)
        super().update(elapsed)

    def may_train_ahead(self) -> bool:
        """Never into the next level, whose team the player may still choose."""
        playback = self.replay_view.playback
        is_ending = playback.duration - playback.time < TRAIN_AHEAD * playback.speed
        is_shown = self.shown is not None and self.shown.number == self.wanted
        return is_shown and is_ending and self._visit_ended_by(self.wanted) is None

    def advance(self) -> None:
        is_shown = self.shown is not None and self.shown.number == self.wanted
        ended = self._visit_ended_by(self.wanted) if is_shown and not self.turbo else None
        if is_shown or self.turbo:
            super().advance()
        if ended:
            self.app.open(LevelCard(self.app, self.expedition, ended))

    def title(self, number: int) -> str:
        return str(self.expedition.progress.level_in(number))

    def bar_buttons(self) -> list[Button]:
        app, expedition = self.app, self.expedition
        return [
            Button("Map", lambda: app.open(ExpeditionMap(app, expedition, self._evolve_on)), "m"),
            Button("Team", lambda: app.open(Team(app, expedition)), "a"),
            *super().bar_buttons(),
        ]

    def desk_buttons(self) -> list[Button]:
        car, boldness = self.followed_car(), self.stage.settings.boldness
        mutation = min(MUTATIONS, key=lambda name: abs(MUTATIONS[name] - boldness))
        return [
            Button(
                "Turbo",
                partial(self.flip, "turbo"),
                "t",
                "on" if self.turbo else "primary",
                "Train flat out",
            ),
            Button(f"Mutation: {mutation}", partial(self._change_mutation, mutation), "u"),
            Button("Send a design", partial(self.app.go.garage, car) if car else None, "g"),
            Button("Leave this level", self._leave_level, "l"),
            next(button for button in super().desk_buttons() if button.label == "Inspect"),
        ]

    def draw_side(self, canvas: Canvas, ui: Widgets, area: FRect) -> FRect:
        return area

    def draw_over_stage(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        if self.shown is None or self.turbo:
            return
        progress, time = self.expedition.progress, self.replay_view.playback.time
        visit, best = progress.visit_in(self.shown.number), self.shown.outcome
        if self.shown.number == visit.first_generation and time < BANNER_SECONDS:
            demand = progress.level_in(self.shown.number).demand
            canvas.chip(demand, (area.centerx, area.y + 140), TITLE.tinted(theme.GOLD))
        elif self.shown.number == visit.first_generation + VETERANS_AFTER and time < BANNER_SECONDS:
            if progress.veterans:
                canvas.chip("Old winners come to help", (area.centerx, area.y + 140), BODY)
        elif best.finished and time >= best.time and not self.shown.cleared:
            hint = "Once may be luck. A winner has to finish again and again."
            canvas.chip(hint, (area.centerx, area.y + 140), BODY)
        attempt = f"Try {self.shown.number - visit.first_generation + 1} of {PATIENCE}"
        canvas.chip(
            attempt, (area.right - 14, area.bottom - 14), NOTE.tinted(theme.TEXT), "bottomright"
        )

    def leave(self) -> None:
        super().leave()
        self.app.say("Your expedition is kept. Press Expedition to go on with it")

    def _visit_ended_by(self, generation: int) -> Visit | None:
        progress = self.expedition.progress
        visit = progress.visit_in(generation)
        is_last = visit is not progress.visits[-1] and generation == visit.span.stop - 1
        return visit if is_last else None

    def _change_mutation(self, current: str) -> None:
        names = list(MUTATIONS)
        self.change_settings(
            {"boldness": MUTATIONS[names[(names.index(current) + 1) % len(names)]]}
        )

    def _favour(self, drive: ShownDrive) -> None:
        if (car := self.individuals.get(drive)) and car.id not in self._favoured:
            self._favoured.add(car.id)
            self.training.request(lambda run: run.favour(car))
            self.app.say(f"{drive.name} will have more children")

    def _leave_level(self) -> None:
        """Training may have left the level on show already, and then the viewer only catches up."""
        shown = self.expedition.progress.visit_in(self.shown.number if self.shown else self.wanted)
        self._choose_and_skip(Action.LEAVE, shown.level)

    def _evolve_on(self, level: int) -> None:
        self._choose_and_skip(Action.RETURN, level)

    def _choose_and_skip(self, action: Action, level: int) -> None:
        choose = partial(self._run.choose, action, level)
        self.training.request(lambda run: self.then_skip(run, choose))
