"""A driven wheel on a sprung axle."""

import cmath
import math
from dataclasses import dataclass
from typing import Self

from boxcar.model.car.mass import MassProperties
from boxcar.model.car.parts.part import Part, along
from boxcar.model.car.span import Span
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, TraceBody

TRAVEL = 0.4  # m that a wheel slides along its axle
TYRE_DENSITY = 10.0  # kg/m²
# The solver only holds joints between bodies of comparable mass. So part of each wheel's
# mass grows with the chassis that it carries, and its strut weighs on the chassis in turn.
AXLE_SHARE = 0.1
STRUT_SHARE = 0.6


@dataclass(frozen=True, slots=True)
class Wheel(Part):
    """Its size is its radius, and its angle that of its axle."""

    KIND = BodyKind.WHEEL
    SIZE = Span(0.25, 0.75)
    ABOUT = "Drives on the ground, and paddles in water"

    @classmethod
    def grown(cls, slot: int, vertex: int, mount: Point, angle: float, size: float) -> Self:
        return cls(slot, vertex, angle, size, along(mount, angle, TRAVEL))

    @property
    def axle(self) -> float:
        """In radians, the direction from its vertex to the wheel."""
        return self.angle

    def pose_at_rest(self, tilt: float) -> tuple[complex, float]:
        return complex(*self.centre) * cmath.rect(1, tilt), 0.3  # so that no spoke stands upright

    def fixed_mass(self, mount: Point) -> MassProperties:
        return MassProperties(STRUT_SHARE * self._tyre_mass(), *mount, 0.0)

    def moving_mass(self, chassis_mass: float) -> MassProperties:
        mass = self._tyre_mass() + AXLE_SHARE * chassis_mass
        return MassProperties(mass, *self.centre, 0.6 * mass * self.size**2)

    def trace_body(self, colour: Colour) -> TraceBody:
        return TraceBody(self.KIND, self.slot, (), self.size, colour)

    def _tyre_mass(self) -> float:
        return 2.0 + TYRE_DENSITY * math.pi * self.size**2
