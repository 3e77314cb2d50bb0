"""A run, generation by generation: each one's best car against the ghost of the champion."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import pygame
from pygame import Event, FRect

from boxcar.expedition.run import progress_of
from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.background import tasks
from boxcar.game.scene import Scene
from boxcar.game.scenes.car_inspection import CarInspection
from boxcar.game.ui.layout import ROW, cut_bottom, padded
from boxcar.game.ui.progress_chart import draw_progress
from boxcar.game.ui.replay_view import ReplayView
from boxcar.game.ui.run_leaders import RunLeaders
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Claim, Measured
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.generation import Generation
from boxcar.model.geometry import Point
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Outcome
from boxcar.model.text import made_unique
from boxcar.model.trace import Trace
from boxcar.physics.engine import THIS_ENGINE
from boxcar.render import theme
from boxcar.render.canvas import CachedDrawing, Canvas
from boxcar.render.chart import Chart
from boxcar.render.shown_drive import ShownDrive
from boxcar.training.run_record import RunRecord

DOCK, CHART_WIDTH = 156, 440
DriveToShow = tuple[
    Individual | None, DriveSpec
]  # a car to record; None stands for the champion's ghost
Recordings = list[tuple[Outcome, Trace]]


class RunReplay(Scene):
    help = (
        "Each generation's best car drives against a ghost of the champion. Ticks under the map "
        "show where its rivals ended. Click the chart to "
        "revisit any generation, and turn the wheel to zoom."
    )

    def __init__(self, app: App, run_record: RunRecord) -> None:
        super().__init__(app)
        self.run_record = run_record
        self.replay_view = ReplayView(run_record.stage_in(0).home, mixer=app.speaker)
        self.wanted = 0  # the generation to show
        self.shown: Generation | None = None
        self.individuals: dict[ShownDrive, Individual] = {}
        self._loading = self._stale = False
        self.as_scores = "fitness" in run_record.custom  # whether the chart shows those
        self._chart = CachedDrawing()
        self._warnings_told, self._seen = 0, len(run_record.history)
        self._nudges: dict[ShownDrive, float] = {}
        self.leaders = RunLeaders(run_record, app.task_pool)

    def update(self, elapsed: float) -> None:
        self.replay_view.update(elapsed)
        history, warnings = self.run_record.history, self.run_record.folder.warnings
        if len(warnings) > self._warnings_told:
            self.app.say(f"Note: {warnings[self._warnings_told]}", theme.GOLD)
            self._warnings_told += 1
        if self.wanted in history.lost:
            self.wanted = self._past_the_damage()
        if self.shown and self.shown.number == self.wanted and self.replay_view.playback.over:
            self.advance()
        due = self._stale or self.shown is None or self.shown.number != self.wanted
        if due and not self._loading and self.wanted < self.generations_ready():
            self._load(history[self.wanted])

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.replay_view.turn_wheel(event.y, self.app.ui.pointer)

    def generations_ready(self) -> int:
        return len(self.run_record.history)

    def _past_the_damage(self) -> int:
        """The nearest generation that can be shown, in the direction that the player is going."""
        history = self.run_record.history
        earlier, later = range(self.wanted)[::-1], range(self.wanted, len(history))
        going_back = self.shown and self.shown.number > self.wanted
        order = chain(earlier, later) if going_back else chain(later, earlier)
        return next(history.kept(order), len(history))

    def advance(self) -> None:
        self.wanted = min(self.wanted + 1, max(len(self.run_record.history) - 1, 0))

    def go_to(self, number: int) -> None:
        self.wanted = max(number, 0)

    def reload(self) -> None:
        self._stale = True

    def drives_to_show(self, generation: Generation) -> list[DriveToShow]:
        spec = partial(self.run_record.spec, generation)
        best: DriveToShow = generation.best, spec(generation.best.genome, generation.nudge)
        is_champion = generation.best.id == generation.champion_id
        return [best] if is_champion else [best, (None, spec(generation.champion))]

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        number = self.shown.number if self.shown else self.wanted
        below = self.top_bar(
            canvas, ui, self.title(number), self.detail(number), self.bar_buttons()
        )
        stage, dock = cut_bottom(below, DOCK)
        stage = self.draw_side(canvas, ui, stage)
        ends = self.shown.ends if self.shown else ()
        waiting = self.waiting() or "Lining up…" * (self.shown is None)
        self.replay_view.draw(canvas, stage, ui, ends, waiting)
        self.draw_over_stage(canvas, ui, stage)
        canvas.fill(dock, theme.PANEL)
        dock = padded(dock)
        self._draw_chart(canvas, ui, FRect(dock.topleft, (CHART_WIDTH, dock.h)), number)
        desk = FRect(dock.x + CHART_WIDTH + 16, dock.y, dock.w - CHART_WIDTH - 16, dock.h)
        previous = Button(
            "Previous", partial(self.go_to, self.wanted - 1), "p", hint="Previous generation"
        )
        skip = Button("Skip", self.advance, "n", hint="Next generation")
        self.replay_view.playback.draw(canvas, ui, desk, previous, skip)
        ui.row(FRect(desk.x, desk.bottom - ROW, desk.w, ROW), self.desk_buttons())
        view = self.replay_view
        has_ended = bool(view.drives) and view.drives[0].has_ended(view.playback.time)
        has_ended |= not self.individuals  # turbo shows the champion alone
        leaders = FRect(desk.x, desk.y + ROW + 8, desk.w, 40)
        self.leaders.draw(canvas, ui, leaders, has_ended, self.go_to)

    def draw_side(self, canvas: Canvas, ui: Widgets, area: FRect) -> FRect:
        """Returns what is left for the stage."""
        return area

    def title(self, number: int) -> str:
        expedition = progress_of(self.run_record)
        return str(expedition.level_in(number)) if expedition else f"Generation {number:,}"

    def detail(self, number: int) -> str:
        if expedition := progress_of(self.run_record):
            return f"{expedition.level_in(number).demand}  ·  generation {number:,}"
        settings = self.run_record.stage_in(number).settings
        return f"{self.replay_view.track.title}  ·  {settings.rules}"

    def draw_over_stage(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        pass

    def waiting(self) -> str:
        return "" if len(self.run_record.history) else "This run has no generations yet"

    def bar_buttons(self) -> list[Button]:
        path = self.run_record.folder.path
        return [Button("Export", partial(sharing.offer_export, self.app, path.name, path), "e")]

    def desk_buttons(self) -> list[Button]:
        car = self.followed_car()
        if car is None:
            return [Button(label, None) for label in ("Inspect", "Save car", "Copy code")]
        return [
            Button("Inspect", self._inspect, "i"),
            Button("Save car", partial(sharing.save_car, self.app, car), "s"),
            Button("Copy code", partial(sharing.copy_code, self.app, car), "c"),
        ]

    def relatives(self) -> list[Individual]:
        """Parents of cars on show that the log may not hold."""
        return []

    def followed_car(self) -> Champion | None:
        """With the very drive that is on show."""
        drive = self.replay_view.followed
        if not (self.shown and drive):
            return None
        car = self.run_record.car(self.shown, drive.genome, self._nudges[drive])
        assert drive.outcome
        measured = Measured(car.spec, THIS_ENGINE, drive.outcome, drive.trace)
        return replace(car, measured=measured, claim=None)

    def _inspect(self) -> None:
        car, followed = self.followed_car(), self.replay_view.followed
        assert car and followed and self.shown
        log, champion = self.run_record.history.so_far(), self.shown.champion_id
        self.app.open(
            CarInspection(
                self.app, car, self.individuals.get(followed), log, champion, self.relatives()
            )
        )

    def _load(self, generation: Generation) -> None:
        drives_to_show, self._loading, self._stale = self.drives_to_show(generation), True, False
        halves = (
            [drives_to_show[: len(drives_to_show) // 2], drives_to_show[len(drives_to_show) // 2 :]]
            if len(drives_to_show) > 2
            else [drives_to_show]
        )
        done: dict[int, Recordings] = {}

        def arrive(half: int, recordings: Recordings) -> None:
            done[half] = recordings
            if len(done) == len(halves):
                self._present(
                    generation,
                    drives_to_show,
                    [one for _, part in sorted(done.items()) for one in part],
                )

        for half, part in enumerate(halves):
            jobs = [spec for _, spec in part]
            self.app.task_pool.submit(
                tasks.record_all, jobs, then=partial(arrive, half), otherwise=self._failed
            )

    def _failed(self, message: str) -> None:
        self._loading = False
        self.app.complain(message)

    def _present(
        self, generation: Generation, drives_to_show: Sequence[DriveToShow], recordings: Recordings
    ) -> None:
        drives, self.individuals, self._nudges = [], {}, {}
        names = made_unique(
            nickname(spec.genome) if car else "Champion" for car, spec in drives_to_show
        )
        for (car, spec), name, (outcome, trace) in zip(
            drives_to_show, names, recordings, strict=True
        ):
            is_ghost = car is None and len(drives_to_show) > 1
            logged = self.run_record.logged_outcome(generation, spec)
            claim = Claim(logged, generation.rules_version) if logged else None
            drives.append(ShownDrive(name, spec.genome, trace, outcome, is_ghost, claim))
            self._nudges[drives[-1]] = spec.nudge
            if car:
                self.individuals[drives[-1]] = car
        self.replay_view.show(drives_to_show[0][1].track, drives)
        self.replay_view.records = self.run_record.records_before(generation.number)
        self.shown, self._loading = generation, False
        self.leaders.show(generation)

    def _draw_chart(self, canvas: Canvas, ui: Widgets, area: FRect, number: int) -> None:
        span = self.run_record.comparable_span(number)
        self._seen = max(self._seen, number + 1)
        span = span[: max(self._seen - span.start, 0)]  # training ahead must not give itself away
        chart, paint = (
            Chart(area, span),
            partial(draw_progress, canvas, area, self.run_record, span, number, self.as_scores),
        )
        self._chart.draw(canvas, area, (span, number, self.as_scores), paint)
        if self.run_record.history.has_scores:
            switch = partial(setattr, self, "as_scores", not self.as_scores)
            ui.button(
                FRect(area.right - 76, area.y + 4, 72, 22),
                Button("Scores", switch, "z", "on" * self.as_scores),
            )

        def revisit(point: Point) -> None:
            if span:
                self.go_to(chart.generation_at(point[0]))

        ui.zone("Chart", chart.plot.inflate(20, 16), revisit, revisit)
