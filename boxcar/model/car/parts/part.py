"""What every kind of part has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from boxcar.model.car.mass import MassProperties
from boxcar.model.car.span import Span
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, TraceBody


@dataclass(frozen=True, slots=True)
class Part(ABC):
    """Something on a vertex of the chassis, with an inherited place, angle and size.

    A new kind subclasses this, `physics.parts.fitted_part.FittedPart` and
    `render.parts.painter.Painter`, and is listed in the catalogue beside each. Points are in
    metres from the hub, with the car level and at rest.
    """

    KIND: ClassVar[BodyKind]  # its value is the part's name for users
    SIZE: ClassVar[Span]  # m

    slot: int
    vertex: int
    angle: float  # rad, anticlockwise from forwards
    size: float  # m
    centre: Point

    @classmethod
    @abstractmethod
    def grown(cls, slot: int, vertex: int, mount: Point, angle: float, size: float) -> Self:
        """On the vertex at `mount`."""

    @property
    def radius(self) -> float:
        """Of a disc around its centre that covers it."""
        return self.size

    @abstractmethod
    def fixed_mass(self, mount: Point) -> MassProperties:
        """What it adds to the chassis's own rigid body."""

    @abstractmethod
    def moving_mass(self, chassis_mass: float) -> MassProperties:
        """Of the body that it has beside the chassis."""

    @abstractmethod
    def trace_body(self, colour: Colour) -> TraceBody: ...

    @classmethod
    @abstractmethod
    def describe(cls, parts: Sequence[Self]) -> str:
        """The sizes of a car's parts of this kind, such as "0.8, 1.2 m across"."""
