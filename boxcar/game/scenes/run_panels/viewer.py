"""Shows one generation of a run at a time. A run stores no traces, so its cars drive again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import pygame
from pygame import Event, FRect

from boxcar.game.app import App
from boxcar.game.background import tasks
from boxcar.game.ui.replay_view import ReplayView
from boxcar.game.ui.widgets import Widgets
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Claim, Measured
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Outcome
from boxcar.model.text import made_unique
from boxcar.model.trace import Trace
from boxcar.physics.engine import THIS_ENGINE
from boxcar.render import theme
from boxcar.render.canvas import Canvas
from boxcar.render.shown_drive import ShownDrive
from boxcar.training.run_record import RunRecord

Recordings = list[tuple[Outcome, Trace]]


class DriveToShow(NamedTuple):
    car: Individual | None  # None for the champion, which is a ghost among other cars
    spec: DriveSpec


class GenerationViewer:
    """Its scene decides which generation is `wanted`, and which of its cars drive.

    On each frame, call `update` and then `load_wanted`. The generation is `shown` once workers
    have recorded its drives, and the one before stays on show until then.
    """

    def __init__(self, app: App, run_record: RunRecord) -> None:
        self._app = app
        self.run_record = run_record
        self.replay_view = ReplayView(run_record.stage_in(0).home, mixer=app.speaker)
        self.wanted = 0
        self.shown: Generation | None = None
        self.on_show: Callable[[Generation], object] = lambda _: None
        self.individuals: dict[ShownDrive, Individual] = {}  # of the drives on show
        self.revealed = len(run_record.history)  # how many generations the player may know of
        self._nudges: dict[ShownDrive, float] = {}
        self._is_loading = False
        self._is_stale = False
        self._warnings_told = 0

    @property
    def number(self) -> int:
        """Of the generation on show or, before there is one, of the one to come."""
        return self.shown.number if self.shown else self.wanted

    @property
    def shows_wanted(self) -> bool:
        return self.shown is not None and self.shown.number == self.wanted

    @property
    def has_played_out(self) -> bool:
        """Whether it is time to want another generation."""
        return self.shows_wanted and self.replay_view.playback.over

    @property
    def latest(self) -> int:
        """The number of the last generation in the log, or 0 if it is empty."""
        return max(len(self.run_record.history) - 1, 0)

    def go_to(self, number: int) -> None:
        self.wanted = max(number, 0)

    def advance(self) -> None:
        """To the next generation, if the log has one."""
        self.wanted = min(self.wanted + 1, self.latest)

    def reload(self) -> None:
        """Load the wanted generation even if it is on show."""
        self._is_stale = True

    def update(self, elapsed: float) -> None:
        self.replay_view.update(elapsed)
        warnings = self.run_record.folder.warnings
        if len(warnings) > self._warnings_told:
            self._app.say(f"Note: {warnings[self._warnings_told]}", theme.GOLD)
            self._warnings_told += 1
        if self.wanted in self.run_record.history.lost:
            self.wanted = self._past_the_damage()

    def load_wanted(self, ready: int, drives_of: Callable[[Generation], list[DriveToShow]]) -> None:
        """If that is due, and it is among the first `ready`. The first drive is followed."""
        is_due = self._is_stale or not self.shows_wanted
        if is_due and not self._is_loading and self.wanted < ready:
            generation = self.run_record.history[self.wanted]
            self._load(generation, drives_of(generation))

    def best_and_champion(self, generation: Generation) -> list[DriveToShow]:
        """The drives that the log alone is enough for."""
        best = generation.best
        spec = self.run_record.spec(generation, best.genome, generation.nudge)
        drives = [DriveToShow(best, spec)]
        if best.id != generation.champion_id:
            drives.append(self.champion_drive(generation))
        return drives

    def champion_drive(self, generation: Generation) -> DriveToShow:
        return DriveToShow(car=None, spec=self.run_record.spec(generation, generation.champion))

    def followed_car(self) -> Champion | None:
        """With the very drive that is on show."""
        drive = self.replay_view.followed
        if not (self.shown and drive):
            return None
        car = self.run_record.car(self.shown, drive.genome, self._nudges[drive])
        assert drive.outcome
        measured = Measured(car.spec, THIS_ENGINE, drive.outcome, drive.trace)
        return replace(car, measured=measured, claim=None)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.replay_view.turn_wheel(event.y, self._app.ui.pointer)

    def draw(self, canvas: Canvas, ui: Widgets, area: FRect, waiting: str) -> None:
        """`waiting` says why nothing new can be shown, or is empty."""
        if self.shown:
            self.replay_view.draw(canvas, area, ui, ends=self.shown.ends, waiting=waiting)
        else:
            self.replay_view.draw(canvas, area, ui, waiting=waiting or "Lining up…")

    def _past_the_damage(self) -> int:
        """The nearest generation that can be shown, in the direction that the player is going."""
        history = self.run_record.history
        earlier = reversed(range(self.wanted))
        later = range(self.wanted, len(history))
        is_going_back = self.number > self.wanted
        order = chain(earlier, later) if is_going_back else chain(later, earlier)
        return next(history.kept(order), len(history))

    def _load(self, generation: Generation, drives: list[DriveToShow]) -> None:
        """A crowd is shared between two workers."""
        self._is_loading = True
        self._is_stale = False
        specs = [drive.spec for drive in drives]
        middle = len(specs) // 2
        batches = [specs[:middle], specs[middle:]] if len(specs) > 2 else [specs]
        done: dict[int, Recordings] = {}

        def arrive(index: int, recordings: Recordings) -> None:
            done[index] = recordings
            if len(done) == len(batches):
                in_order = [recording for at in sorted(done) for recording in done[at]]
                self._show(generation, drives, in_order)

        for index, batch in enumerate(batches):
            self._app.task_pool.submit(
                tasks.record_all, batch, then=partial(arrive, index), otherwise=self._failed
            )

    def _failed(self, message: str) -> None:
        self._is_loading = False
        self._app.complain(message)

    def _show(
        self, generation: Generation, drives: Sequence[DriveToShow], recordings: Recordings
    ) -> None:
        self.individuals = {}
        self._nudges = {}
        names = made_unique(nickname(spec.genome) if car else "Champion" for car, spec in drives)
        shown_drives = []
        for (car, spec), name, (outcome, trace) in zip(drives, names, recordings, strict=True):
            logged = self.run_record.logged_outcome(generation, spec)
            drive = ShownDrive(
                name=name,
                genome=spec.genome,
                trace=trace,
                outcome=outcome,
                ghost=car is None and len(drives) > 1,
                first_result=Claim(logged, generation.rules_version) if logged else None,
                track=spec.track,
            )
            shown_drives.append(drive)
            self._nudges[drive] = spec.nudge
            if car:
                self.individuals[drive] = car
        self.replay_view.show(drives[0].spec.track, shown_drives)
        self.replay_view.records = self.run_record.records_before(generation.number)
        self.shown = generation
        self.revealed = max(self.revealed, generation.number + 1)
        self._is_loading = False
        self.on_show(generation)
