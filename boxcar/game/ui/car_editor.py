"""The garage's drawing board, where a car is reshaped by its handles."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from boxcar.game.ui.undo import Undoable
from boxcar.game.ui.widgets import Widgets
from boxcar.model.car import edits
from boxcar.model.car.design import Design
from boxcar.model.car.genome import SPOKES, Genome
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point, turn
from boxcar.render import theme
from boxcar.render.canvas import NOTE, Canvas
from boxcar.render.car import draw_car
from boxcar.render.car_appearance import appearance_of
from boxcar.render.view import View

METRES_SHOWN = 5.5
BOARD, RULING = theme.rgb("3f6ea8"), theme.rgb("4f7db6")
GRIP = 26  # the side of a handle's clickable square
LEGEND = ((theme.WHITE, "Shape"), (theme.BLUE, "Axle"), (theme.GOLD, "Wheel size"))


class CarEditor:
    def __init__(self, genome: Undoable[Genome]) -> None:
        self._genome = genome
        self.selected: int | None = None  # a panel, or SPOKES plus a part's slot
        self._centre: Point = (0, 0)
        self._scale = 1.0  # layout units to a metre

    @property
    def selected_slot(self) -> int | None:
        slots = (part.slot for part in appearance_of(self._genome.value).design.parts)
        return next((slot for slot in slots if SPOKES + slot == self.selected), None)

    def place(self, point: Point) -> Point:
        """Where on the canvas a point of the car lies."""
        return self._centre[0] + point[0] * self._scale, self._centre[1] - point[1] * self._scale

    def draw(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        appearance, board = appearance_of(self._genome.value), canvas.inside(area)
        self._centre, self._scale = area.center, min(area.size) / METRES_SHOWN
        self._draw_board(board)
        view = View(0, 0, self._scale * canvas.scale, *board.surface.get_size())
        draw_car(board.surface, view, appearance, appearance.at_rest())
        design = appearance.design
        ui.zone("Board", area, partial(self._select, design), partial(self._move_part, ui))
        self._draw_selection(canvas, design)

        def handle(
            name: str, point: Point, colour: Colour, edit: Callable[[Genome, Point], Genome]
        ) -> None:
            def drag(at: Point) -> None:
                self._genome.set(edit(self._genome.value, self._metres(at)), ui.presses)

            x, y = self.place(point)
            pointed = ui.zone(
                name, FRect(x - GRIP / 2, y - GRIP / 2, GRIP, GRIP), lambda _: None, drag
            )
            canvas.dot((x, y), 11 if pointed else 9, theme.INK)
            canvas.dot((x, y), 8.5 if pointed else 6.5, colour)

        for part in design.parts:
            slot, (x, y) = part.slot, part.centre
            rim = x + part.radius * math.cos(part.angle), y + part.radius * math.sin(part.angle)
            handle(f"Size {slot}", rim, theme.GOLD, partial(_resize, slot, part.centre))
            handle(f"Axle {slot}", part.centre, theme.BLUE, partial(_turn, slot))
        for vertex, point in enumerate(design.vertices):
            handle(f"Spoke {vertex}", point, theme.WHITE, partial(_move_vertex, vertex))

    def _draw_board(self, board: Canvas) -> None:
        area, step = board.area, self._scale / 2
        board.surface.fill(BOARD)
        for line in range(-12, 13):
            board.fill(FRect(area.centerx + line * step, 0, 1.4, area.h), RULING)
            board.fill(FRect(0, area.centery + line * step, area.w, 1.4), RULING)
        style, x = NOTE.tinted(theme.TEXT), 22.0
        for colour, meaning in LEGEND:
            board.dot((x, area.h - 22), 6, colour)
            x = board.text(meaning, (x + 12, area.h - 22), style).right + 22
        board.text("Squares are 0.5 m. Forward →", (area.w - 16, area.h - 22), style, "midright")

    def _draw_selection(self, canvas: Canvas, design: Design) -> None:
        outline: list[Point] = []
        if self.selected is not None and self.selected < SPOKES:
            outline = list(design.panel(self.selected))
        for part in design.parts:
            if part.slot == self.selected_slot:
                (x, y), radius = part.centre, part.radius + 0.06
                turns = (math.tau * step / 48 for step in range(48))
                outline = [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in turns]
        canvas.line([self.place(point) for point in outline + outline[:1]], theme.WHITE, 2)

    def _metres(self, at: Point) -> Point:
        return (at[0] - self._centre[0]) / self._scale, (self._centre[1] - at[1]) / self._scale

    def _select(self, design: Design, at: Point) -> None:
        point = self._metres(at)
        parts = [SPOKES + w.slot for w in design.parts if math.dist(point, w.centre) < w.radius]
        panels = [index for index in range(SPOKES) if _holds(design.panel(index), point)]
        self.selected = next(reversed(panels + parts), None)

    def _move_part(self, ui: Widgets, at: Point) -> None:
        if (slot := self.selected_slot) is not None:
            self._genome.set(
                edits.with_part_near(self._genome.value, slot, self._metres(at)), ui.presses
            )


def _resize(slot: int, centre: Point, genome: Genome, point: Point) -> Genome:
    return edits.with_part_size(genome, slot, math.dist(centre, point))


def _turn(slot: int, genome: Genome, point: Point) -> Genome:
    return edits.with_part_towards(genome, slot, point)


def _move_vertex(vertex: int, genome: Genome, point: Point) -> Genome:
    return edits.with_vertex_at(genome, vertex, point)


def _holds(triangle: tuple[Point, Point, Point], point: Point) -> bool:
    return all(turn(triangle[index - 1], triangle[index], point) >= 0 for index in range(3))
