"""A run, generation by generation: each one's best car against the ghost of the champion."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from pygame import FRect

from boxcar.game import errands, sharing
from boxcar.game.app import App
from boxcar.game.scene import ROW, Scene, cut_bottom, padded
from boxcar.game.scenes.inspection import Inspection
from boxcar.game.theatre import Theatre
from boxcar.game.widgets import Button, Widgets
from boxcar.model.champion import Champion
from boxcar.model.design import Point
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Outcome
from boxcar.model.trace import Trace
from boxcar.model.words import nickname
from boxcar.render import theme
from boxcar.render.canvas import BODY, NOTE, Canvas, Memo
from boxcar.render.cards import draw_car_picture
from boxcar.render.chart import Chart, Series
from boxcar.render.hud import result
from boxcar.render.stage import Actor
from boxcar.training.archive import Archive
from boxcar.training.jobs import Job

DOCK, CHART_WIDTH = 156, 400
Role = tuple[Individual | None, Job]  # a car to record; None stands for the champion's ghost
Recordings = list[tuple[Outcome, Trace]]


class Chronicle(Scene):
    help = (
        "Each generation's best car drives against a ghost of the champion. Ticks under the map "
        "show where its rivals ended. Click the chart to revisit any generation."
    )

    def __init__(self, app: App, archive: Archive) -> None:
        super().__init__(app)
        self.archive = archive
        self.theatre = Theatre(archive.course_in(0).home)
        self.wanted = 0  # the generation to show
        self.shown: Generation | None = None
        self._cast: dict[Actor, Individual] = {}
        self._loading = self._stale = False
        self._chart = Memo()
        self._warnings_told = 0
        self._finish_rates: dict[int, str] = {}

    def update(self, elapsed: float) -> None:
        self.theatre.update(elapsed)
        history, warnings = self.archive.history, self.archive.folder.warnings
        if len(warnings) > self._warnings_told:
            self.app.say(f"Note: {warnings[self._warnings_told]}", theme.GOLD)
            self._warnings_told += 1
        if self.wanted in history.lost:
            self.wanted = self._past_the_damage()
        if self.shown and self.shown.number == self.wanted and self.theatre.playback.over:
            self.advance()
        due = self._stale or self.shown is None or self.shown.number != self.wanted
        if due and not self._loading and self.wanted < len(history):
            self._load(history[self.wanted])

    def _past_the_damage(self) -> int:
        """The nearest generation that can be shown, in the direction that the player is going."""
        history = self.archive.history
        earlier, later = range(self.wanted)[::-1], range(self.wanted, len(history))
        going_back = self.shown and self.shown.number > self.wanted
        order = chain(earlier, later) if going_back else chain(later, earlier)
        return next(history.kept(order), len(history))

    def advance(self) -> None:
        self.wanted = min(self.wanted + 1, max(len(self.archive.history) - 1, 0))

    def go_to(self, number: int) -> None:
        self.wanted = max(number, 0)

    def reload(self) -> None:
        self._stale = True

    def roles(self, generation: Generation) -> list[Role]:
        job = partial(self.archive.job, generation)
        best: Role = generation.best, job(generation.best.genome, generation.nudge)
        is_champion = generation.best.id == generation.champion_id
        return [best] if is_champion else [best, (None, job(generation.champion))]

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        number = self.shown.number if self.shown else self.wanted
        course = self.archive.course_in(number)
        facts = self.theatre.track.name, f"{course.settings.search} search", course.settings.rules
        detail = "  ·  ".join(map(str, facts))
        below = self.top_bar(canvas, ui, self.title(number), detail, self.bar_buttons())
        stage, dock = cut_bottom(below, DOCK)
        stage = self.draw_side(canvas, ui, stage)
        ends = self.shown.ends if self.shown else ()
        is_home = self.shown and self.theatre.track == course.home
        record = self.shown.champion_outcome.distance if self.shown and is_home else None
        self.theatre.draw(canvas, stage, ui, record, ends, self.waiting())
        canvas.fill(dock, theme.PANEL)
        dock = padded(dock)
        self._draw_chart(canvas, ui, FRect(dock.topleft, (CHART_WIDTH, dock.h)), number)
        desk = FRect(dock.x + CHART_WIDTH + 16, dock.y, dock.w - CHART_WIDTH - 16, dock.h)
        previous = Button(
            "Previous", partial(self.go_to, self.wanted - 1), "p", hint="Previous generation"
        )
        skip = Button("Skip", self.advance, "n", hint="Next generation")
        self.theatre.playback.draw(canvas, ui, desk, previous, skip)
        ui.row(FRect(desk.x, desk.bottom - ROW, desk.w, ROW), self.desk_buttons())
        if self.shown:
            self._draw_champion(canvas, FRect(desk.x, desk.y + ROW + 8, desk.w, 40), self.shown)

    def draw_side(self, canvas: Canvas, ui: Widgets, area: FRect) -> FRect:
        """Returns what is left for the stage."""
        return area

    def title(self, number: int) -> str:
        return f"Generation {number:,}"

    def waiting(self) -> str:
        return "" if len(self.archive.history) else "This run has no generations yet"

    def bar_buttons(self) -> list[Button]:
        path = self.archive.folder.path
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
        hero = self.theatre.hero
        return self.archive.car(self.shown, hero.genome) if self.shown and hero else None

    def _inspect(self) -> None:
        car, hero = self.followed_car(), self.theatre.hero
        assert car and hero and self.shown
        log, champion = self.archive.history.so_far(), self.shown.champion_id
        self.app.open(
            Inspection(self.app, car, self._cast.get(hero), log, champion, self.relatives())
        )

    def _load(self, generation: Generation) -> None:
        roles, self._loading, self._stale = self.roles(generation), True, False
        halves = [roles[: len(roles) // 2], roles[len(roles) // 2 :]] if len(roles) > 2 else [roles]
        done: dict[int, Recordings] = {}

        def arrive(half: int, recordings: Recordings) -> None:
            done[half] = recordings
            if len(done) == len(halves):
                self._present(
                    generation, roles, [one for _, part in sorted(done.items()) for one in part]
                )

        for half, part in enumerate(halves):
            jobs = [job for _, job in part]
            self.app.studio.ask(
                errands.record_all, jobs, then=partial(arrive, half), otherwise=self._failed
            )

    def _failed(self, message: str) -> None:
        self._loading = False
        self.app.complain(message)

    def _present(
        self, generation: Generation, roles: Sequence[Role], recordings: Recordings
    ) -> None:
        actors, self._cast = [], {}
        for (car, job), (outcome, trace) in zip(roles, recordings, strict=True):
            name = nickname(job.genome) if car else "Champion"
            is_ghost, logged = (
                car is None and len(roles) > 1,
                self.archive.logged_outcome(generation, job),
            )
            actors.append(Actor(name, job.genome, trace, outcome, is_ghost, logged))
            if car:
                self._cast[actors[-1]] = car
        self.theatre.show(roles[0][1].track, actors, follow_leader=len(actors) > 2)
        self.shown, self._loading = generation, False
        if (who := generation.champion_id) not in self._finish_rates:
            self._finish_rates = {who: ""}
            champion = self.archive.car(generation, generation.champion)
            self.app.studio.ask(errands.finish_rate, champion, then=partial(self._note_rate, who))

    def _note_rate(self, who: int, rate: str) -> None:
        if who in self._finish_rates:
            self._finish_rates[who] = rate

    def _draw_champion(self, canvas: Canvas, area: FRect, generation: Generation) -> None:
        genome, family = generation.champion, self.theatre.track.family
        draw_car_picture(canvas, FRect(area.topleft, (56, area.h)), genome, family)
        label = canvas.text("Champion", (area.x + 68, area.centery), BODY.tinted(theme.GOLD))
        summary = f"{nickname(genome)}, {result(generation.champion_outcome)}"
        name = canvas.text(summary, (label.right + 10, area.centery), BODY._replace(font="bold"))
        canvas.text(
            self._finish_rates.get(generation.champion_id, ""),
            (name.right + 12, area.centery),
            NOTE,
        )

    def _draw_chart(self, canvas: Canvas, ui: Widgets, area: FRect, number: int) -> None:
        history, span = self.archive.history, self.archive.comparable_span(number)
        chart, length = Chart(area, span), self.theatre.track.length
        lines = (
            ("Best", theme.GOLD, "best_distance", length),
            ("Median", theme.BLUE, "median_distance", length),
            ("Diversity", theme.VIOLET, "diversity", 1),
        )

        def paint() -> None:
            series = [
                Series(name, colour, history.column(column)[span.start : span.stop] / scale)
                for name, colour, column, scale in lines
            ]
            chart.draw(canvas, series, number)

        self._chart.draw(canvas, area, (span, number, length), paint)

        def revisit(point: Point) -> None:
            if span:
                self.go_to(chart.generation_at(point[0]))

        ui.zone("Chart", chart.plot.inflate(20, 16), revisit, revisit)
