"""The map-elites grid: the best car of each kind."""

from functools import partial

from pygame import FRect

from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scene import Scene
from boxcar.game.ui.layout import grid, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car.design import develop
from boxcar.model.car.genome import Genome
from boxcar.model.car.kinds import SIZES, WEIGHTS, Kind
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.text import counted
from boxcar.render import theme
from boxcar.render.canvas import BODY, NOTE, Canvas
from boxcar.render.car_pictures import draw_car_picture
from boxcar.training.stage import Stage

LABEL_WIDTH = 90
LABEL_HEIGHT = 76


class MapElitesGrid(Scene):
    help = (
        "MAP-Elites keeps the best car of every kind, by wheel count, size and weight. "
        "Its score is metres, plus a bonus for finishing fast. Click a car to watch it."
    )

    def __init__(self, app: App, training: TrainingThread, stage: Stage) -> None:
        super().__init__(app)
        self._stage = stage
        self.cells = {
            Kind.of(develop(elite.genome.plan, elite.genome.code)): elite
            for elite in training.elites
        }
        self.wheels = max(self.cells, key=lambda kind: self.cells[kind].score).wheels

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        area = padded(self.top_bar(canvas, ui, "The best of each kind", f"{len(self.cells)} found"))
        self._draw_tabs(ui, area)
        table = FRect(
            area.x + LABEL_WIDTH, area.y + LABEL_HEIGHT, area.w - LABEL_WIDTH, area.h - LABEL_HEIGHT
        )
        for index, cell in enumerate(grid(table, len(SIZES), len(WEIGHTS))):
            weight, size = divmod(index, len(SIZES))
            if weight == 0:
                canvas.text(SIZES[size].title(), (cell.centerx, cell.y - 18), BODY, "center")
            if size == 0:
                canvas.text(WEIGHTS[weight].title(), (area.x, cell.centery), BODY)
            elite = self.cells.get(Kind(self.wheels, size, weight))
            if elite:
                self._draw_elite(canvas, ui, cell, elite.genome, elite.score)
            else:
                canvas.panel(cell)
                canvas.text("None yet", cell.center, NOTE, "center")

    def _draw_tabs(self, ui: Widgets, area: FRect) -> None:
        tabs = []
        for wheels in range(self._stage.settings.plan.slots + 1):
            show = partial(self._show, wheels)
            look = "on" if wheels == self.wheels else ""
            tabs.append(Button(counted(wheels, "wheel"), show, key=str(wheels), look=look))
        ui.row(FRect(area.x + LABEL_WIDTH, area.y, 118 * len(tabs), 34), tabs)

    def _show(self, wheels: int) -> None:
        self.wheels = wheels

    def _draw_elite(
        self, canvas: Canvas, ui: Widgets, cell: FRect, genome: Genome, score: float
    ) -> None:
        stage = self._stage
        car = Champion(
            nickname(genome),
            DriveSpec(genome, stage.home, stage.settings.rules),
            origin=Origin("evolution"),
        )
        pointed = ui.zone(car.name, cell, lambda _: self.app.go.replay([car]))
        lit = theme.GOLD if pointed else theme.INK
        canvas.frame(cell, lit)
        draw_car_picture(canvas, cell, genome, stage.home.family, lit)
        canvas.chip(
            f"Score {score:.0f}", (cell.x + 8, cell.y + 8), NOTE.tinted(theme.TEXT), "topleft"
        )
