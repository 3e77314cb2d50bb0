"""A flat plate that lifts when air meets it at an angle."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from boxcar.model.car.mass import MassProperties
from boxcar.model.car.parts.part import Disc, Part, along, level_angle, level_gene
from boxcar.model.car.span import Span
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, TraceBody

SPAN = 7.0  # m, across the car
THICKNESS = 0.1  # m either side, as for a panel's frame
DENSITY = 0.9  # kg/m² of its surface


@dataclass(frozen=True, slots=True)
class Wing(Part):
    """Its size is half its chord, and a positive angle lifts its front edge."""

    KIND = BodyKind.WING
    SIZE = Span(0.4, 1.2)
    ABOUT = "Lifts at speed. It drags, catches the wind and needs a run-up"

    @classmethod
    def grown(cls, slot: int, vertex: int, mount: Point, angle: float, size: float) -> Self:
        return cls(slot, vertex, angle, size, mount)

    @classmethod
    def angle_from(cls, gene: float, spoke_angle: float) -> float:
        return level_angle(gene, math.pi / 2)

    @classmethod
    def gene_for(cls, angle: float, spoke_angle: float) -> float:
        return level_gene(angle, math.pi / 2)

    @property
    def area(self) -> float:
        """In m², seen from above."""
        return 2 * self.size * SPAN

    @property
    def tips(self) -> tuple[Point, ...]:
        return along(self.centre, self.angle, -self.size), along(self.centre, self.angle, self.size)

    @property
    def discs(self) -> list[Disc]:
        return [(x, y, THICKNESS) for x, y in self.tips]

    def fixed_mass(self, mount: Point) -> MassProperties:
        mass = DENSITY * self.area
        return MassProperties(mass, *self.centre, mass * self.size**2 / 3)

    def trace_body(self, colour: Colour) -> TraceBody:
        return TraceBody(self.KIND, self.slot, self.around_centre(self.tips), THICKNESS, colour)

    @classmethod
    def describe(cls, parts: Sequence[Self]) -> str:
        return ", ".join(f"{2 * wing.size:.1f}" for wing in parts) + " m long"
