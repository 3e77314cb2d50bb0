"""A hollow drum that displaces water."""

import math
from dataclasses import dataclass
from typing import Self

from boxcar.model.car.mass import MassProperties
from boxcar.model.car.parts.part import Part, along
from boxcar.model.car.span import Span
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, TraceBody

STRUT = 0.4  # m from its vertex to its centre
SHELL_DENSITY = 5.0  # kg/m²
STRUT_MASS = 3.0  # kg


@dataclass(frozen=True, slots=True)
class Float(Part):
    """Its size is its radius, and its angle that of its strut."""

    KIND = BodyKind.FLOAT
    SIZE = Span(0.3, 0.75)
    ABOUT = "Lifts in water. It is bulky, and scrapes along the ground"

    @classmethod
    def grown(cls, slot: int, vertex: int, mount: Point, angle: float, size: float) -> Self:
        return cls(slot, vertex, angle, size, along(mount, angle, STRUT))

    def fixed_mass(self, mount: Point) -> MassProperties:
        mass = STRUT_MASS + SHELL_DENSITY * math.pi * self.size**2
        return MassProperties(mass, *self.centre, mass * self.size**2 / 2)

    def trace_body(self, colour: Colour) -> TraceBody:
        return TraceBody(self.KIND, self.slot, (), self.size, colour)
