"""A balloon on a rope."""

import cmath
from dataclasses import dataclass
from typing import Self

from boxcar.model.car.mass import MassProperties
from boxcar.model.car.parts.part import Part, along
from boxcar.model.car.span import Span
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, TraceBody

BOOM = 0.3  # m from its vertex to where its rope is tied
ROPE = 1.2  # m
LIFT = 34.0  # kg that it carries, times its radius in metres squared
RIGGING_MASS = 4.0  # kg


@dataclass(frozen=True, slots=True)
class Balloon(Part):
    """Its size is its radius, and its angle that of the boom that it is tied to."""

    KIND = BodyKind.BALLOON
    SIZE = Span(0.6, 1.2)
    ABOUT = "Lifts without speed. It drags, drifts with the wind and bursts at a touch"

    @classmethod
    def grown(cls, slot: int, vertex: int, mount: Point, angle: float, size: float) -> Self:
        x, y = along(mount, angle, BOOM)
        return cls(slot, vertex, angle, size, (x, y + ROPE + size))

    @property
    def tether(self) -> float:
        """In metres, from the knot to its centre."""
        return ROPE + self.size

    @property
    def knot(self) -> Point:
        """Where its rope is tied."""
        return self.centre[0], self.centre[1] - self.tether

    @property
    def lift(self) -> float:
        """In kg, near the ground."""
        return LIFT * self.size**2

    @property
    def tips(self) -> tuple[Point, ...]:
        return (self.knot,)

    def pose_at_rest(self, tilt: float) -> tuple[complex, float]:
        return complex(*self.knot) * cmath.rect(1, tilt) + 1j * self.tether, 0.0

    def fixed_mass(self, mount: Point) -> MassProperties:
        return MassProperties(RIGGING_MASS, *mount, 0.0)

    def trace_body(self, colour: Colour) -> TraceBody:
        return TraceBody(self.KIND, self.slot, (), self.size, colour)
