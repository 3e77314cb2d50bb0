"""The garage's drawing board, where a car is reshaped by its handles."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from boxcar.game.ui import part_handles
from boxcar.game.ui.undo import Undoable
from boxcar.game.ui.widgets import Widgets
from boxcar.model.car import edits
from boxcar.model.car.body_plan import SPOKES
from boxcar.model.car.design import Design
from boxcar.model.car.genome import Genome
from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point, turn
from boxcar.render import theme
from boxcar.render.canvas import NOTE, Canvas
from boxcar.render.car import draw_car
from boxcar.render.car_appearance import appearance_of
from boxcar.render.parts.catalogue import PAINTERS
from boxcar.render.view import View

REACH = 2.75  # m from the hub, beyond which no part stands but a balloon
BALLOON_REACH = 5.5  # m above the hub
BOARD = theme.rgb("3f6ea8")
RULING = theme.rgb("4f7db6")
GRIP = 26  # the side of a handle's clickable square
LEGEND = ((theme.WHITE, "Shape"), (theme.BLUE, "Turn"), (theme.GOLD, "Size"))


class Handle(NamedTuple):
    """A dot that can be dragged. Its points are the car's own, in metres."""

    name: str
    point: Point
    colour: Colour
    edit: Callable[[Genome, Point], Genome]  # the genome once it has been dragged to a point
    selects: int | None = None  # as `CarEditor.selected`


class CarEditor:
    def __init__(self, genome: Undoable[Genome]) -> None:
        self._genome = genome
        self.selected: int | None = None  # a panel, or SPOKES plus a part's slot
        self._centre: Point = (0, 0)
        self._scale = 1.0  # layout units to a metre
        self._grab_offset: Point = (0, 0)  # m from the pointer to the held part's vertex

    @property
    def selected_part(self) -> Part | None:
        for part in appearance_of(self._genome.value).design.parts:
            if SPOKES + part.slot == self.selected:
                return part
        return None

    def place(self, point: Point) -> Point:
        """Where on the canvas a point of the car lies."""
        x = self._centre[0] + point[0] * self._scale
        y = self._centre[1] - point[1] * self._scale
        return x, y

    def draw(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        appearance = appearance_of(self._genome.value)
        design = appearance.design
        # The view changes only with the first balloon, so that it never moves under a drag.
        top = BALLOON_REACH if design.parts_of(Balloon) else REACH
        middle = (top - REACH) / 2
        self._scale = min(area.w / (2 * REACH), area.h / (top + REACH))
        self._centre = area.centerx, area.centery + middle * self._scale
        board = canvas.inside(area)
        self._draw_board(board, hub=(board.area.centerx, self._centre[1] - area.y))
        view = View(0, middle, self._scale * canvas.scale, *board.surface.get_size())
        draw_car(board.surface, view, appearance, appearance.at_rest())
        ui.zone(
            "Board", area, press=partial(self._select, design), drag=partial(self._move_part, ui)
        )
        self._draw_selection(canvas, design)
        for propeller in design.parts_of(Propeller):
            aim = part_handles.grips_of(propeller, design.vertices[propeller.vertex]).turn
            canvas.line([self.place(propeller.centre), self.place(aim)], theme.BLUE, width=2)
        for handle in _handles(design, self.selected_part):
            self._draw_handle(canvas, ui, handle)

    def _draw_handle(self, canvas: Canvas, ui: Widgets, handle: Handle) -> None:
        def press(_at: Point) -> None:
            if handle.selects is not None:
                self.selected = handle.selects

        def drag(at: Point) -> None:
            edited = handle.edit(self._genome.value, self._metres(at))
            self._genome.set(edited, gesture=ui.presses)

        x, y = self.place(handle.point)
        grip = FRect(x - GRIP / 2, y - GRIP / 2, GRIP, GRIP)
        pointed = ui.zone(handle.name, grip, press, drag)
        canvas.dot((x, y), 11 if pointed else 9, theme.INK)
        canvas.dot((x, y), 8.5 if pointed else 6.5, handle.colour)

    def _draw_board(self, board: Canvas, hub: Point) -> None:
        area = board.area
        step = self._scale / 2
        board.surface.fill(BOARD)
        for line in range(-24, 25):
            board.fill(FRect(hub[0] + line * step, 0, 1.4, area.h), RULING)
            board.fill(FRect(0, hub[1] + line * step, area.w, 1.4), RULING)
        style = NOTE.tinted(theme.TEXT)
        x = 22.0
        for colour, meaning in LEGEND:
            board.dot((x, area.h - 22), 6, colour)
            x = board.text(meaning, (x + 12, area.h - 22), style).right + 22
        board.text("Squares are 0.5 m. Forward →", (area.w - 16, area.h - 22), style, "midright")

    def _draw_selection(self, canvas: Canvas, design: Design) -> None:
        outline: list[Point] = []
        if self.selected is not None and self.selected < SPOKES:
            outline = list(design.panel(self.selected))
        if part := self.selected_part:
            outline = part_handles.outline_of(part)
        closed = outline + outline[:1]
        canvas.line([self.place(point) for point in closed], theme.WHITE, width=2)

    def _metres(self, at: Point) -> Point:
        x = (at[0] - self._centre[0]) / self._scale
        y = (self._centre[1] - at[1]) / self._scale
        return x, y

    def _select(self, design: Design, at: Point) -> None:
        """Whatever is drawn last at that point, if anything."""
        point = self._metres(at)
        self.selected = None
        for index in range(SPOKES):
            if _holds(design.panel(index), point):
                self.selected = index
        layers = list(PAINTERS)
        for part in sorted(design.parts, key=lambda part: layers.index(part.KIND)):
            if part_handles.covers(part, point):
                self.selected = SPOKES + part.slot
                x, y = design.vertices[part.vertex]
                self._grab_offset = x - point[0], y - point[1]

    def _move_part(self, ui: Widgets, at: Point) -> None:
        part = self.selected_part
        if part is None:
            return
        x, y = self._metres(at)
        if part_handles.swings_when_dragged(part):
            moved = edits.with_part_near(self._genome.value, part.slot, (x, y))
        else:
            mount = x + self._grab_offset[0], y + self._grab_offset[1]
            moved = edits.with_part_moved(self._genome.value, part.slot, mount)
        self._genome.set(moved, gesture=ui.presses)


def _handles(design: Design, selected: Part | None) -> list[Handle]:
    """Later ones lie on top."""
    handles = []
    for part in sorted(design.parts, key=lambda part: part == selected):
        slot = part.slot
        grips = part_handles.grips_of(part, design.vertices[part.vertex])
        resize = partial(_resize, slot, part.centre)
        handles += [
            Handle(f"Size {slot}", grips.size, theme.GOLD, resize, SPOKES + slot),
            Handle(f"Turn {slot}", grips.turn, theme.BLUE, partial(_turn, slot), SPOKES + slot),
        ]
    for vertex, point in enumerate(design.vertices):
        handles.append(Handle(f"Spoke {vertex}", point, theme.WHITE, partial(_move_vertex, vertex)))
    return handles


def _resize(slot: int, centre: Point, genome: Genome, point: Point) -> Genome:
    return edits.with_part_size(genome, slot, math.dist(centre, point))


def _turn(slot: int, genome: Genome, point: Point) -> Genome:
    return edits.with_part_towards(genome, slot, point)


def _move_vertex(vertex: int, genome: Genome, point: Point) -> Genome:
    return edits.with_vertex_at(genome, vertex, point)


def _holds(triangle: tuple[Point, Point, Point], point: Point) -> bool:
    return all(turn(triangle[index - 1], triangle[index], point) >= 0 for index in range(3))
