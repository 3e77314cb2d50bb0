"""What every kind of part has to draw."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple, Self

import pygame
from pygame import Surface

from boxcar.model.car.parts.part import Part
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.render.brush import FRAME, Brush, Disc
from boxcar.render.theme import rgb

CREAM = rgb("fff6e3")
SIGNAL_RED = rgb("e5423a")
OUTLINE = 0.035  # m


class PlacedPart(NamedTuple):
    """A part at one moment, in world metres. A turn is a complex number of length 1."""

    part: Part
    colour: Colour
    centre: complex
    turn: complex  # by its own angle in the trace
    car_turn: complex  # of the chassis, or its own once it is torn off
    spin: float = 0.0  # rad/s at which its own angle changes
    time: float = 0.0  # s into the drive, for what flutters


class Sketch(NamedTuple):
    """A part of a car in a crowd, in pixels."""

    part: Part
    colour: Colour
    centre: Point
    angle: float  # rad, its own in the trace
    car_angle: float  # rad
    mount: Point
    scale: float  # pixels to a metre
    haze: Colour

    def pixels(self, offsets: Iterable[complex]) -> list[Point]:
        """Of points that are given in metres from its centre."""
        x, y = self.centre
        scale = self.scale
        return [(x + offset.real * scale, y - offset.imag * scale) for offset in offsets]


class Painter(ABC):
    """A car is drawn in layers: `paint_behind`, the chassis, `paint`, then `paint_mounting`."""

    def covers(self, placed: PlacedPart) -> list[Disc]:
        """Nothing of the attached part is drawn beyond the bounds of these discs."""
        return [(placed.centre, placed.part.radius + 0.04)]

    def paint_behind(self, brush: Brush, placed: PlacedPart) -> None:  # noqa: B027
        """Whatever of it the chassis and other parts may hide."""

    @abstractmethod
    def paint(self, brush: Brush, placed: PlacedPart) -> None:
        """The part itself, in full detail."""

    @abstractmethod
    def paint_mounting(self, brush: Brush, placed: PlacedPart, mount: complex) -> None:
        """What holds it to the vertex at `mount`."""

    def paint_debris(self, brush: Brush, placed: PlacedPart, age: float) -> None:
        """What is left of it, this many seconds after it was torn off."""
        self.paint_behind(brush, placed)
        self.paint(brush, placed)

    @abstractmethod
    def sketch(self, surface: Surface, sketch: Sketch) -> None:
        """Flat and hazy, with its mounting, at a fraction of the cost of `paint`."""


def shared_size(pixels: float) -> int:
    """In steps of 6%, so that a crowd needs few pictures, even while the camera zooms."""
    steps = round(math.log(max(pixels, 2), 1.06))
    return round(1.06**steps)


class SketchPicture:
    """A small picture to keep, of a part for a crowd. Shapes are in units from its middle."""

    def __init__(self, unit: int, reach: float) -> None:
        """`unit` is in pixels, and nothing is drawn further out than `reach` units."""
        self._unit = unit
        self._middle = math.ceil(unit * reach) + 1
        self._image = Surface((2 * self._middle, 2 * self._middle), depth=32)
        self._image.set_colorkey((0, 0, 0))  # many times quicker to blit than soft edges

    def shape(self, colour: Colour, corners: Iterable[complex], outlined: bool = False) -> None:
        middle, unit = self._middle, self._unit
        pixels = [(middle + point.real * unit, middle - point.imag * unit) for point in corners]
        pygame.draw.polygon(self._image, colour, pixels)
        if outlined:
            pygame.draw.lines(self._image, FRAME, True, pixels)

    def finished(self) -> Self:
        self._image.set_colorkey((0, 0, 0), pygame.RLEACCEL)
        return self

    def draw(self, surface: Surface, centre: Point) -> None:
        surface.blit(self._image, (centre[0] - self._middle, centre[1] - self._middle))


def shared_colour(colour: Colour) -> Colour:
    """One of a few light colours, so that relatives in a crowd share their pictures."""
    red, green, blue = colour
    return red | 63, green | 63, blue | 63
