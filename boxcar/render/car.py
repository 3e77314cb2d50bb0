"""A car in full detail."""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from boxcar.arrays import Floats
from boxcar.model.car.design import SKIN
from boxcar.model.car.genome import SPOKES, Genome
from boxcar.model.colour import Colour
from boxcar.model.trace import BodyKind, Frame, TraceBody
from boxcar.render.camera import View
from boxcar.render.car_appearance import CarAppearance, appearance_of
from boxcar.render.theme import INK, WHITE, mix, rgb

FRAME, RUBBER, STEEL = rgb("1d2230"), rgb("252a38"), rgb("d5dcea")
SUNLIGHT = cmath.rect(1, 1.0)
COILS = 9
SMOOTHING = 2  # detail is drawn this many times too large, then shrunk


class _Brush:
    """Draws world coordinates on an enlarged scratch surface."""

    def __init__(self, view: View, area: Rect) -> None:
        self.surface = Surface((area.w * SMOOTHING, area.h * SMOOTHING), pygame.SRCALPHA)
        self.surface.fill((*FRAME, 0))
        self._scale = view.scale * SMOOTHING
        self._corner = complex(*view.world(area.topleft))

    def disc(self, colour: Colour, centre: complex, radius: float) -> None:
        at = (centre - self._corner) * self._scale
        pygame.draw.circle(self.surface, colour, (at.real, -at.imag), radius * self._scale)

    def shape(self, colour: Colour, *corners: complex) -> None:
        scale, left, top = self._scale, self._corner.real, self._corner.imag
        pixels = [((point.real - left) * scale, (top - point.imag) * scale) for point in corners]
        pygame.draw.polygon(self.surface, colour, pixels)

    def bar(self, colour: Colour, start: complex, end: complex, width: float) -> None:
        side = (end - start) * 0.5j * width / (abs(end - start) or 1)
        self.shape(colour, start + side, end + side, end - side, start - side)


def draw_car(
    surface: Surface, view: View, appearance: CarAppearance, frame: Frame, alpha: int = 255
) -> None:
    """The car in full detail, without the parts that it has lost."""
    lost = {frame.bodies[at].id for at in frame.lost}
    panels = [index for index in range(SPOKES) if (BodyKind.PANEL, index) not in lost]
    hub, turn = _placed(frame.poses[0].tolist())
    wheels = [(body, *_placed(pose)) for body, pose in frame.intact(BodyKind.WHEEL)]
    rim = [hub + turn * vertex for vertex in appearance.rim]
    discs = [(corner, 0.2) for corner in (hub, *rim)]
    discs += [(centre, body.radius + 0.04) for body, centre, _ in wheels]
    area = _bounds(view, discs).clip(surface.get_rect())
    if not area:
        return
    brush = _Brush(view, area)
    _chassis(brush, appearance, hub, rim, panels)
    for body, centre, spin in wheels:
        _wheel(brush, body, centre, spin)
    for body, centre, _ in wheels:
        wheel = appearance.wheels[body.part]
        axle = turn * cmath.rect(1, wheel.axle)
        _spring(brush, rim[wheel.vertex] - 0.22 * axle, centre, axle)
    _finish(surface, brush, area, alpha)


def _placed(pose: Sequence[float]) -> tuple[complex, complex]:
    return complex(pose[0], pose[1]), cmath.rect(1, pose[2])


def draw_debris(
    surface: Surface,
    view: View,
    appearance: CarAppearance,
    body: TraceBody,
    pose: Floats,
    alpha: int,
) -> None:
    centre, turn = _placed(pose.tolist())
    area = _bounds(view, [(centre, appearance.radius)]).clip(surface.get_rect())
    if not area:
        return
    brush = _Brush(view, area)
    if body.kind is BodyKind.WHEEL:
        _wheel(brush, body, centre, turn)
    else:
        rim = [centre + turn * vertex for vertex in appearance.rim]
        _panels(brush, appearance, centre, rim, [body.part])
    _finish(surface, brush, area, alpha)


@lru_cache(maxsize=96)
def portrait(genome: Genome, size: tuple[int, int], scale: float | None = None) -> Surface:
    """The car at rest on a clear background, fitted to `size` unless pixels per metre are given."""
    appearance = appearance_of(genome)
    left, bottom, right, top = _extent(appearance.discs(appearance.stance))
    fitted = min(size[0] / max(right - left + 0.3, 2.5), size[1] / max(top - bottom + 0.3, 1.8))
    image = Surface(size, pygame.SRCALPHA)
    view = View((left + right) / 2, (bottom + top) / 2, min(scale or fitted, fitted), *size)
    draw_car(image, view, appearance, appearance.at_rest(appearance.stance))
    return image


def _extent(discs: list[tuple[complex, float]]) -> tuple[float, float, float, float]:
    xs = [centre.real + side * radius for centre, radius in discs for side in (-1, 1)]
    ys = [centre.imag + side * radius for centre, radius in discs for side in (-1, 1)]
    return min(xs), min(ys), max(xs), max(ys)


def _bounds(view: View, discs: list[tuple[complex, float]]) -> Rect:
    west, south, east, north = _extent(discs)
    (left, top), (right, bottom) = view.point(west, north), view.point(east, south)
    if right < 0 or bottom < 0 or left > view.width or top > view.height:
        return Rect(0, 0, 0, 0)
    left, top = max(left, 0), max(top, 0)
    return Rect(left, top, min(right, view.width) - left + 2, min(bottom, view.height) - top + 2)


def _finish(surface: Surface, brush: _Brush, area: Rect, alpha: int) -> None:
    image = pygame.transform.smoothscale(brush.surface, area.size)
    image.set_alpha(alpha)
    surface.blit(image, area)


def _chassis(
    brush: _Brush, appearance: CarAppearance, hub: complex, rim: list[complex], panels: list[int]
) -> None:
    _panels(brush, appearance, hub, rim, panels)
    brush.disc(FRAME, hub, 0.15)
    brush.disc(STEEL, hub, 0.1)
    brush.disc(FRAME, hub, 0.04)


def _panels(
    brush: _Brush, appearance: CarAppearance, hub: complex, rim: list[complex], panels: list[int]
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


def _wheel(brush: _Brush, wheel: TraceBody, centre: complex, turn: complex) -> None:
    radius, colour = wheel.radius, wheel.colour
    lugs = round(6 + 16 * radius)
    tread = [
        centre + turn * cmath.rect(radius + rise, math.tau * (lug + offset) / lugs)
        for lug in range(lugs)
        for offset, rise in ((0, -0.035), (0.1, 0.015), (0.6, 0.015), (0.7, -0.035))
    ]
    brush.shape(RUBBER, *tread)
    brush.disc(mix(RUBBER, WHITE, 0.1), centre, 0.8 * radius)
    brush.disc(colour, centre, 0.68 * radius)
    brush.disc(mix(colour, INK, 0.68), centre, 0.57 * radius)
    for spoke in range(5):
        tip = centre + turn * cmath.rect(0.6 * radius, math.tau * spoke / 5)
        brush.bar(colour if spoke else WHITE, centre, tip, 0.12 * radius)
    brush.disc(colour, centre, 0.2 * radius)


def _spring(brush: _Brush, top: complex, centre: complex, axle: complex) -> None:
    brush.bar(FRAME, top, centre, 0.07)
    coil = [
        top + (centre - top) * (0.08 + 0.8 * step / COILS) + axle * 0.095j * (-1) ** step
        for step in range(COILS + 1)
    ]
    for colour, width in ((FRAME, 0.06), (STEEL, 0.028)):
        for step in range(COILS):
            brush.bar(colour, coil[step], coil[step + 1], width)
    for end in (top, centre):
        brush.disc(FRAME, end, 0.075)
        brush.disc(STEEL, end, 0.042)
