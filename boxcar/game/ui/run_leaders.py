"""A run's dependable champion, beside the best single drive so far."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from boxcar.game.background import tasks
from boxcar.game.background.task_pool import TaskPool
from boxcar.game.ui.layout import grid
from boxcar.game.ui.widgets import Widgets
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Check
from boxcar.model.colour import Colour
from boxcar.model.generation import Generation, Record
from boxcar.render import theme
from boxcar.render.canvas import BODY, NOTE, Canvas
from boxcar.render.car_pictures import draw_car_picture
from boxcar.render.result_card import result
from boxcar.training.run_record import RunRecord


class Leaders(NamedTuple):
    """As they stand at one moment of a run."""

    crowned_in: Generation | None = None  # whose champion is shown
    record: Record | None = None
    record_holder: Genome | None = None


class RunLeaders:
    def __init__(self, run_record: RunRecord, task_pool: TaskPool) -> None:
        self._run_record = run_record
        self._task_pool = task_pool
        self.check: Check | None = None  # of the champion, once it has been measured
        self._before = Leaders()  # the generation on show
        self._after = Leaders()
        self._checked: object = None  # the car, track and rules that `check` is for
        self._family = ""

    def show(self, generation: Generation) -> None:
        """What this generation changes is kept back until its replay has ended."""
        run_record = self._run_record
        number = generation.number
        earlier_records = run_record.records_before(number)
        self._before = self._leaders(self._generation_before(number), earlier_records)
        self._after = self._leaders(generation, run_record.records_before(number, including=True))
        champion = run_record.car(generation, generation.champion)
        self._family = champion.track.family
        self._measure(champion)

    def draw(
        self,
        canvas: Canvas,
        ui: Widgets,
        area: FRect,
        has_ended: bool,
        go_to: Callable[[int], object],
    ) -> None:
        left, right = grid(area, columns=2, rows=1)
        generation, record, holder = self._after if has_ended else self._before
        if generation:
            summary = result(generation.champion_outcome)
            latest = self._after.crowned_in
            if self.check and latest and generation.champion == latest.champion:
                summary += f", {self.check}"
            self._draw_leader(canvas, left, "Champion", theme.GOLD, generation.champion, summary)
        if record and holder:
            pointed = ui.zone("Record", right, lambda _: go_to(record.generation))
            label = "Furthest drive" if record.time is None else "Fastest drive"
            summary = f"{record}, in generation {record.generation:,}"
            if pointed:
                summary += ". Click to see it"
            self._draw_leader(canvas, right, label, theme.GREEN, holder, summary)

    def _generation_before(self, number: int) -> Generation | None:
        """None if it is lost, or if its results cannot be compared with this one's."""
        history = self._run_record.history
        before = number - 1
        if before in history.lost or before not in self._run_record.comparable_span(number):
            return None
        return history[before]

    def _leaders(self, crowned_in: Generation | None, records: Sequence[Record]) -> Leaders:
        history = self._run_record.history
        if not records or records[-1].generation in history.lost:
            return Leaders(crowned_in)
        record = records[-1]
        return Leaders(crowned_in, record, history[record.generation].best.genome)

    def _measure(self, champion: Champion) -> None:
        who = (champion.genome, champion.track, champion.rules)
        if who != self._checked:
            self._checked = who
            self.check = None
            self._task_pool.submit(tasks.check_of, champion, then=partial(self._note_check, who))

    def _draw_leader(
        self, canvas: Canvas, area: FRect, label: str, colour: Colour, genome: Genome, summary: str
    ) -> None:
        draw_car_picture(canvas, FRect(area.topleft, (56, area.h)), genome, self._family)
        heading = canvas.text(label, (area.x + 68, area.y + 10), BODY.tinted(colour))
        canvas.text(nickname(genome), (heading.right + 8, area.y + 10), BODY._replace(font="bold"))
        canvas.text(summary, (area.x + 68, area.y + 30), NOTE, width=area.w - 68)

    def _note_check(self, who: object, check: Check | None) -> None:
        if who == self._checked:
            self.check = check
