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
        self._generation: Generation | None = None
        self._checked: object = None
        self._family = ""

    def show(self, generation: Generation) -> None:
        run_record, history, self._generation = (
            self._run_record,
            self._run_record.history,
            generation,
        )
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
        if (generation := self._generation) is None:
            return
        left, right = grid(area, 2, 1)
        summary = ", ".join(
            map(str, filter(None, [result(generation.champion_outcome), self.check]))
        )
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
