"""A car in full detail."""

import cmath
from functools import lru_cache

import pygame
from pygame import Surface

from boxcar.arrays import Floats
from boxcar.model.car.body_plan import SPOKES
from boxcar.model.car.design import SKIN
from boxcar.model.car.genome import Genome
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.trace import BodyKind, Frame, TraceBody
from boxcar.render.brush import (
    FRAME,
    STEEL,
    Brush,
    Disc,
    extent_of,
    placed_at,
    put_on_screen,
    screen_bounds,
)
from boxcar.render.car_appearance import CarAppearance, appearance_of
from boxcar.render.cargo import LOAD_REACH, paint_load
from boxcar.render.parts.catalogue import PAINTERS
from boxcar.render.parts.painter import PlacedPart
from boxcar.render.theme import INK, WHITE, mix
from boxcar.render.view import View

SUNLIGHT = cmath.rect(1, 1.0)


def draw_car(
    surface: Surface,
    view: View,
    appearance: CarAppearance,
    frame: Frame,
    alpha: int = 255,
    time: float = 0.0,
    spins: Floats | None = None,
) -> None:
    """The car in full detail, without the parts that it has lost.

    `spins` are the rad/s of the frame's bodies. Without them, its propellers stand still.
    """
    lost = {frame.bodies[at].id for at in frame.lost}
    panels = [index for index in range(SPOKES) if (BodyKind.PANEL, index) not in lost]
    hub, turn = placed_at(frame.poses[0].tolist())
    parts = _placed_parts(appearance, frame, time, spins)
    rim = [hub + turn * vertex for vertex in appearance.rim]
    discs = [(corner, 0.2) for corner in (hub, *rim)]
    discs += _covered_by(parts)
    loads = [(body, *placed_at(pose)) for body, pose in frame.intact(BodyKind.LOAD)]
    discs += [(centre, LOAD_REACH) for _, centre, _ in loads]
    area = screen_bounds(view, discs).clip(surface.get_rect())
    if not area:
        return
    brush = Brush(view, area)
    for placed in parts:
        PAINTERS[placed.part.KIND].paint_behind(brush, placed)
    _chassis(brush, appearance, hub, rim, panels)
    for kind, painter in PAINTERS.items():
        of_kind = [placed for placed in parts if placed.part.KIND is kind]
        for placed in of_kind:
            painter.paint(brush, placed)
        for placed in of_kind:
            painter.paint_mounting(brush, placed, rim[placed.part.vertex])
    for body, centre, spin in loads:  # in front, or large wheels would hide it
        paint_load(brush, body, centre, spin)
    put_on_screen(surface, brush, area, alpha)


def _placed_parts(
    appearance: CarAppearance, frame: Frame, time: float = 0.0, spins: Floats | None = None
) -> list[PlacedPart]:
    """Those that are still on, from the back to the front."""
    _, car_turn = placed_at(frame.poses[0].tolist())
    parts = []
    for at, part in enumerate(appearance.design.parts, start=1):
        if at not in frame.lost:
            centre, turn = placed_at(frame.poses[at].tolist())
            spin = 0.0 if spins is None else spins.item(at)
            colour = frame.bodies[at].colour
            parts.append(PlacedPart(part, colour, centre, turn, car_turn, spin, time))
    layers = list(PAINTERS)
    return sorted(parts, key=lambda placed: layers.index(placed.part.KIND))


def _covered_by(parts: list[PlacedPart]) -> list[Disc]:
    return [disc for placed in parts for disc in PAINTERS[placed.part.KIND].covers(placed)]


def draw_debris(
    surface: Surface,
    view: View,
    appearance: CarAppearance,
    body: TraceBody,
    pose: Floats,
    alpha: int,
    age: float,
) -> None:
    """A part or a panel, `age` seconds after it was torn off."""
    centre, turn = placed_at(pose.tolist())
    area = screen_bounds(view, [(centre, appearance.radius)]).clip(surface.get_rect())
    if not area:
        return
    brush = Brush(view, area)
    if body.kind in PAINTERS:
        placed = PlacedPart(appearance.parts[body.part], body.colour, centre, turn, turn)
        PAINTERS[body.kind].paint_debris(brush, placed, age)
    else:
        rim = [centre + turn * vertex for vertex in appearance.rim]
        _panels(brush, appearance, centre, rim, [body.part])
    put_on_screen(surface, brush, area, alpha)


@lru_cache(maxsize=96)
def portrait(genome: Genome, size: tuple[int, int], scale: float | None = None) -> Surface:
    return portrait_of(appearance_of(genome), size, scale)


def portrait_of(
    appearance: CarAppearance, size: tuple[int, int], scale: float | None = None
) -> Surface:
    """The car at rest on a clear background, fitted to `size` unless pixels per metre are given."""
    frame = appearance.at_rest(appearance.stance)
    extras = [each for each in _placed_parts(appearance, frame) if not isinstance(each.part, Wheel)]
    discs = appearance.discs(appearance.stance) + _covered_by(extras)
    left, bottom, right, top = extent_of(discs)
    fitted = min(size[0] / max(right - left + 0.3, 2.5), size[1] / max(top - bottom + 0.3, 1.8))
    image = Surface(size, pygame.SRCALPHA)
    view = View((left + right) / 2, (bottom + top) / 2, min(scale or fitted, fitted), *size)
    draw_car(image, view, appearance, frame)
    return image


def _chassis(
    brush: Brush, appearance: CarAppearance, hub: complex, rim: list[complex], panels: list[int]
) -> None:
    _panels(brush, appearance, hub, rim, panels)
    brush.disc(FRAME, hub, 0.15)
    brush.disc(STEEL, hub, 0.1)
    brush.disc(FRAME, hub, 0.04)


def _panels(
    brush: Brush, appearance: CarAppearance, hub: complex, rim: list[complex], panels: list[int]
) -> None:
    edges = [(index, rim[index], rim[(index + 1) % SPOKES]) for index in panels]
    for _, a, b in edges:
        brush.bar(FRAME, a, b, 2 * SKIN)
        brush.disc(FRAME, a, SKIN)
        brush.disc(FRAME, b, SKIN)
    for index, a, b in edges:
        facing = ((a - b) * 1j / (abs(a - b) or 1) / SUNLIGHT).real
        colour = mix(appearance.colours[index], WHITE if facing > 0 else INK, 0.2 * abs(facing))
        brush.bar(mix(colour, WHITE if facing > 0 else INK, 0.3), a, b, 0.8 * SKIN)
        brush.disc(colour, a, 0.4 * SKIN)
        brush.shape(colour, hub, a, b)
        brush.shape(mix(colour, INK, 0.14), hub, (hub + a) / 2, (hub + b) / 2)
    for corner in {end for _, *ends in edges for end in ends}:
        brush.bar(FRAME, hub, corner, 0.022)
