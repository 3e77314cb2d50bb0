"""What every kind of part has to draw."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from pygame import Surface

from boxcar.model.car.parts.part import Part
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.render.brush import Brush


class PlacedPart(NamedTuple):
    """A part at one moment, in world metres. A turn is a complex number of length 1."""

    part: Part
    colour: Colour
    centre: complex
    turn: complex  # of its own body


class Sketch(NamedTuple):
    """A part of a car in a crowd, in pixels."""

    part: Part
    colour: Colour
    centre: Point
    angle: float  # rad, of its own body
    mount: Point
    scale: float  # pixels to a metre
    haze: Colour


class Painter(ABC):
    @abstractmethod
    def paint(self, brush: Brush, placed: PlacedPart) -> None:
        """The part itself, in full detail. It is also all that is drawn of one that is torn off."""

    @abstractmethod
    def paint_mounting(
        self, brush: Brush, placed: PlacedPart, mount: complex, car_turn: complex
    ) -> None:
        """What holds it to the vertex at `mount`. It is drawn over all of the car's parts."""

    @abstractmethod
    def sketch(self, surface: Surface, sketch: Sketch) -> None:
        """Flat and hazy, with its mounting, at a fraction of the cost of `paint`."""
