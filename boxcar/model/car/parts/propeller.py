"""A propeller, which pushes on air or water with half of the engine."""

import math
from dataclasses import dataclass
from typing import Self

from boxcar.model.car.mass import MassProperties
from boxcar.model.car.parts.part import Disc, Part, along, level_angle, level_gene
from boxcar.model.car.span import Span
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, TraceBody

SHAFT = 0.3  # m from its vertex to its blades
GEARBOX_MASS = 22.0  # kg, at its vertex
BLADE_MASS = 8.0  # kg for each metre of its radius
BLADE_THICKNESS = 0.05  # m either side


@dataclass(frozen=True, slots=True)
class Propeller(Part):
    """Its size is its radius, and its angle the way that it pushes the car."""

    KIND = BodyKind.PROPELLER
    SIZE = Span(0.3, 0.9)
    ABOUT = "Pushes without grip. It is heavy, takes half the engine and breaks at a touch"

    @classmethod
    def grown(cls, slot: int, vertex: int, mount: Point, angle: float, size: float) -> Self:
        """It pulls from a vertex in front, and pushes from one behind."""
        is_in_front = mount[0] * math.cos(angle) + mount[1] * math.sin(angle) >= 0
        return cls(slot, vertex, angle, size, along(mount, angle, SHAFT if is_in_front else -SHAFT))

    @classmethod
    def angle_from(cls, gene: float, spoke_angle: float) -> float:
        return level_angle(gene, math.pi)

    @classmethod
    def gene_for(cls, angle: float, spoke_angle: float) -> float:
        return level_gene(angle, math.pi)

    @property
    def tips(self) -> tuple[Point, ...]:
        across = self.angle + math.pi / 2
        return along(self.centre, across, -self.size), along(self.centre, across, self.size)

    @property
    def discs(self) -> list[Disc]:
        return [(x, y, BLADE_THICKNESS) for x, y in self.tips]

    def fixed_mass(self, mount: Point) -> MassProperties:
        return MassProperties(GEARBOX_MASS + BLADE_MASS * self.size, *mount, self.size**2)

    def trace_body(self, colour: Colour) -> TraceBody:
        return TraceBody(
            self.KIND, self.slot, self.around_centre(self.tips), BLADE_THICKNESS, colour
        )
