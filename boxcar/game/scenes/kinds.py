"""The map-elites grid: the best car of each kind."""

from functools import partial

from pygame import FRect

from boxcar.game import routes
from boxcar.game.app import App
from boxcar.game.coach import Coach
from boxcar.game.scene import Scene, grid, padded
from boxcar.game.widgets import Button, Widgets
from boxcar.model.champion import Champion, Origin
from boxcar.model.design import develop
from boxcar.model.genome import Genome
from boxcar.model.kinds import SIZES, WEIGHTS, Kind
from boxcar.model.words import counted, nickname
from boxcar.render import theme
from boxcar.render.canvas import BODY, NOTE, Canvas
from boxcar.render.cards import draw_car_picture
from boxcar.training.course import Course

LABEL_WIDTH, LABEL_HEIGHT = 90, 76


class Kinds(Scene):
    help = (
        "MAP-Elites keeps the best car of every kind, by wheel count, size and weight. "
        "Its score is metres, plus a bonus for finishing fast. Click a car to watch it."
    )

    def __init__(self, app: App, coach: Coach, course: Course) -> None:
        super().__init__(app)
        self._course = course
        self.cells = {
            Kind.of(develop(genome.plan, genome.code)): (genome, score)
            for genome, score in coach.elites
        }
        self.wheels = max(self.cells, key=lambda kind: self.cells[kind][1]).wheels

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        area = padded(self.top_bar(canvas, ui, "The best of each kind", f"{len(self.cells)} found"))
        tabs = [
            Button(
                counted(n, "wheel"),
                partial(setattr, self, "wheels", n),
                str(n),
                "on" * (n == self.wheels),
            )
            for n in range(self._course.settings.plan.slots + 1)
        ]
        ui.row(FRect(area.x + LABEL_WIDTH, area.y, 118 * len(tabs), 34), tabs)
        table = FRect(
            area.x + LABEL_WIDTH, area.y + LABEL_HEIGHT, area.w - LABEL_WIDTH, area.h - LABEL_HEIGHT
        )
        for index, cell in enumerate(grid(table, len(SIZES), len(WEIGHTS))):
            weight, size = divmod(index, len(SIZES))
            if weight == 0:
                canvas.text(SIZES[size].title(), (cell.centerx, cell.y - 18), BODY, "center")
            if size == 0:
                canvas.text(WEIGHTS[weight].title(), (area.x, cell.centery), BODY)
            if elite := self.cells.get(Kind(self.wheels, size, weight)):
                self._draw_elite(canvas, ui, cell, *elite)
            else:
                canvas.panel(cell)
                canvas.text("None yet", cell.center, NOTE, "center")

    def _draw_elite(
        self, canvas: Canvas, ui: Widgets, cell: FRect, genome: Genome, score: float
    ) -> None:
        course = self._course
        car = Champion(
            nickname(genome), genome, course.home, course.settings.rules, origin=Origin("evolution")
        )
        pointed = ui.zone(car.name, cell, lambda _: routes.replay(self.app, [car]))
        lit = theme.GOLD if pointed else theme.INK
        canvas.frame(cell, lit)
        draw_car_picture(canvas, cell, genome, course.home.family, lit)
        canvas.chip(
            f"Score {score:.0f}", (cell.x + 8, cell.y + 8), NOTE.tinted(theme.TEXT), "topleft"
        )
