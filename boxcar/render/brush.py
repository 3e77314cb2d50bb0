"""Draws smooth shapes in world coordinates. Points are complex numbers."""

import cmath
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pygame
from pygame import Rect, Surface

from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.render.theme import rgb
from boxcar.render.view import View

FRAME = rgb("1d2230")
RUBBER = rgb("252a38")
STEEL = rgb("d5dcea")
SMOOTHING = 2  # detail is drawn this many times too large, then shrunk

Disc = tuple[complex, float]  # a centre and a radius


class Brush:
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
        pygame.draw.polygon(self.surface, colour, self._pixels(corners))

    def bar(self, colour: Colour, start: complex, end: complex, width: float) -> None:
        self.shape(colour, *bar_corners(start, end, width))

    def line(self, colour: Colour, points: Sequence[complex], width: float) -> None:
        thickness = max(1, round(width * self._scale))
        pygame.draw.lines(self.surface, colour, False, self._pixels(points), thickness)

    def outlined(self, colour: Colour, corners: Sequence[complex], width: float) -> None:
        """A shape with a dark line of this width around it."""
        pixels = self._pixels(corners)
        thickness = max(2, round(2 * width * self._scale))
        pygame.draw.lines(self.surface, FRAME, True, pixels, thickness)
        pygame.draw.polygon(self.surface, colour, pixels)

    def tint(self, colour: Colour, alpha: int, corners: Sequence[complex]) -> None:
        """A shape through which what is under it still shows."""
        pixels = self._pixels(corners)
        xs, ys = zip(*pixels, strict=True)
        left, top = int(min(xs)), int(min(ys))
        layer = Surface((max(xs) - left + 2, max(ys) - top + 2), pygame.SRCALPHA)
        pygame.draw.polygon(layer, (*colour, alpha), [(x - left, y - top) for x, y in pixels])
        self.surface.blit(layer, (left, top))

    def _pixels(self, points: Sequence[complex]) -> list[Point]:
        scale = self._scale
        left, top = self._corner.real, self._corner.imag
        return [((point.real - left) * scale, (top - point.imag) * scale) for point in points]


def arc(first: float, last: float, steps: int, radius: float = 1.0) -> tuple[complex, ...]:
    """Points around the origin, between two angles in degrees. Both ends are among them."""
    angles = (first + (last - first) * step / steps for step in range(steps + 1))
    return tuple(cmath.rect(radius, math.radians(angle)) for angle in angles)


def bar_corners(start: complex, end: complex, width: float) -> tuple[complex, ...]:
    """Of a rectangle from `start` to `end`."""
    length = abs(end - start) or 1
    side = (end - start) * 0.5j * width / length  # multiplying by 1j turns it a quarter
    return start + side, end + side, end - side, start - side


def placed_at(pose: Sequence[float]) -> tuple[complex, complex]:
    """A pose's centre, and its turn: multiplying a point by that turns it by the pose's angle."""
    return complex(pose[0], pose[1]), cmath.rect(1, pose[2])


def extent_of(discs: list[Disc]) -> tuple[float, float, float, float]:
    """The west, south, east and north edges of all of them."""
    xs = [centre.real + side * radius for centre, radius in discs for side in (-1, 1)]
    ys = [centre.imag + side * radius for centre, radius in discs for side in (-1, 1)]
    return min(xs), min(ys), max(xs), max(ys)


def screen_bounds(view: View, discs: list[Disc]) -> Rect:
    west, south, east, north = extent_of(discs)
    left, top = view.point(west, north)
    right, bottom = view.point(east, south)
    if right < 0 or bottom < 0 or left > view.width or top > view.height:
        return Rect(0, 0, 0, 0)
    left, top = max(left, 0), max(top, 0)
    right, bottom = min(right, view.width), min(bottom, view.height)
    return Rect(left, top, right - left + 2, bottom - top + 2)


def put_on_screen(surface: Surface, brush: Brush, area: Rect, alpha: int) -> None:
    image = pygame.transform.smoothscale(brush.surface, area.size)
    image.set_alpha(alpha)
    surface.blit(image, area)


@contextmanager
def brush_around(
    surface: Surface, view: View, centre: complex, radius: float, alpha: int = 255
) -> Iterator[Brush | None]:
    """For drawing within `radius` metres of a point. It is None if that is off the screen."""
    area = screen_bounds(view, [(centre, radius)]).clip(surface.get_rect())
    brush = Brush(view, area) if area else None
    yield brush
    if brush:
        put_on_screen(surface, brush, area, alpha)
