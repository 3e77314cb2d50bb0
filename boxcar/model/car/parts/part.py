"""What every kind of part has to say about itself."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from boxcar.model.car.mass import MassProperties
from boxcar.model.car.span import Span
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, TraceBody

Disc = tuple[float, float, float]  # x, y and radius
TURN = Span(-math.pi, math.pi)  # rad, from the direction of a spoke


@dataclass(frozen=True, slots=True)
class Part(ABC):
    """Something on a vertex of the chassis, with an inherited place, angle and size.

    A new kind subclasses this, `physics.parts.fitted_part.FittedPart` and
    `render.parts.painter.Painter`, and is listed in the catalogue beside each. Points are in
    metres from the hub, with the car level and at rest.
    """

    KIND: ClassVar[BodyKind]  # its value is the part's name for users
    SIZE: ClassVar[Span]  # m
    ABOUT: ClassVar[str]  # what it gives and what it costs, in a player's words

    slot: int
    vertex: int
    angle: float  # rad, anticlockwise from forwards
    size: float  # m
    centre: Point

    @classmethod
    @abstractmethod
    def grown(cls, slot: int, vertex: int, mount: Point, angle: float, size: float) -> Self:
        """On the vertex at `mount`."""

    @classmethod
    def angle_from(cls, gene: float, spoke_angle: float) -> float:
        """By default it turns with its spoke."""
        return spoke_angle + TURN.value(gene)

    @classmethod
    def gene_for(cls, angle: float, spoke_angle: float) -> float:
        """The reverse of `angle_from`."""
        return TURN.gene(math.remainder(angle - spoke_angle, math.tau))

    @property
    def radius(self) -> float:
        """Of a disc around its centre that covers it."""
        return self.size

    @property
    def discs(self) -> list[Disc]:
        """They mark out how far it stands from the car in every direction."""
        return [(*self.centre, self.size)]

    @property
    def tips(self) -> tuple[Point, ...]:
        """The points of it that swing furthest when the car turns."""
        return (self.centre,)

    def around_centre(self, points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple((x - self.centre[0], y - self.centre[1]) for x, y in points)

    def pose_at_rest(self, tilt: float) -> tuple[complex, float]:
        """Its centre from the hub, and the angle that a trace would give it, on a tilted car."""
        return complex(*self.centre) * cmath.rect(1, tilt), tilt

    @abstractmethod
    def fixed_mass(self, mount: Point) -> MassProperties:
        """What it adds to the chassis's own rigid body."""

    def moving_mass(self, chassis_mass: float) -> MassProperties:
        """Of the body that it has beside the chassis. By default it has none."""
        return MassProperties(0.0, *self.centre, 0.0)

    @abstractmethod
    def trace_body(self, colour: Colour) -> TraceBody: ...

    @classmethod
    def describe(cls, parts: Sequence[Self]) -> str:
        """The sizes of a car's parts of this kind, such as "0.8, 1.2 m across"."""
        return ", ".join(f"{2 * part.size:.1f}" for part in parts) + " m across"


def along(start: Point, angle: float, distance: float) -> Point:
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def level_angle(gene: float, most: float) -> float:
    """Level at 0.5, and up to `most` either way. Steps are finest near level, where they matter."""
    offset = 2 * gene - 1
    return most * offset * abs(offset)


def level_gene(angle: float, most: float) -> float:
    """The reverse of `level_angle`, for a thing that is the same after turning by twice `most`."""
    share = math.remainder(angle, 2 * most) / most
    return (1 + math.copysign(math.sqrt(abs(share)), share)) / 2
