"""A run's dependable champion, beside the best single drive so far."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from boxcar.game.background import tasks
from boxcar.game.background.task_pool import TaskPool
from boxcar.game.ui.layout import grid
from boxcar.game.ui.widgets import Widgets
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Check
from boxcar.model.colour import Colour
from boxcar.model.generation import Generation, Record
from boxcar.render import theme
from boxcar.render.canvas import BODY, NOTE, Canvas
from boxcar.render.car_pictures import draw_car_picture
from boxcar.render.result_card import result
from boxcar.training.run_record import RunRecord


class RunLeaders:
    def __init__(self, run_record: RunRecord, task_pool: TaskPool) -> None:
        self._run_record, self._task_pool = run_record, task_pool
        self.check: Check | None = None  # of the champion, once it has been measured
        self.records: dict[bool, tuple[Record, Genome]] = {}  # by whether the replay has ended
        self._crowned: dict[bool, Generation] = {}  # likewise, whose champion is shown
        self._checked: object = None
        self._family = ""

    def show(self, generation: Generation) -> None:
        """What this generation changes is kept back until its replay has ended."""
        run_record, history, before = (
            self._run_record,
            self._run_record.history,
            generation.number - 1,
        )
        self._crowned = {True: generation}
        if before in run_record.comparable_span(generation.number) and before not in history.lost:
            self._crowned[False] = history[before]
        champion = run_record.car(generation, generation.champion)
        self._family, self.records = champion.track.family, {}
        for has_ended in (False, True):
            for record in run_record.records_before(generation.number, has_ended)[-1:]:
                if record.generation not in history.lost:
                    self.records[has_ended] = record, history[record.generation].best.genome
        if (who := (champion.genome, champion.track, champion.rules)) != self._checked:
            self._checked, self.check = who, None
            self._task_pool.submit(tasks.check_of, champion, then=partial(self._note_check, who))

    def draw(
        self,
        canvas: Canvas,
        ui: Widgets,
        area: FRect,
        has_ended: bool,
        go_to: Callable[[int], object],
    ) -> None:
        left, right = grid(area, 2, 1)
        if generation := self._crowned.get(has_ended):
            check = self.check if generation.champion == self._crowned[True].champion else None
            summary = result(generation.champion_outcome) + f", {check}" * bool(check)
            self._draw_leader(canvas, left, "Champion", theme.GOLD, generation.champion, summary)
        if has_ended in self.records:
            record, genome = self.records[has_ended]
            pointed = ui.zone("Record", right, lambda _: go_to(record.generation))
            label = "Furthest drive" if record.time is None else "Fastest drive"
            summary = (
                f"{record}, in generation {record.generation:,}" + ". Click to see it" * pointed
            )
            self._draw_leader(canvas, right, label, theme.GREEN, genome, summary)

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
