"""What every kind of part has to do in a drive."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import pymunk

from boxcar.model.car.design import Design
from boxcar.model.car.mass import MassProperties
from boxcar.model.car.parts.part import Part
from boxcar.model.trace import BodyId

SpaceItem = pymunk.Body | pymunk.Shape | pymunk.Constraint


class Chassis(NamedTuple):
    """What a part is fitted to."""

    design: Design
    body: pymunk.Body
    properties: MassProperties
    origin: tuple[float, float]  # where its hub stands at the start


class FittedPart(ABC):
    """One part of one car. Its constructor builds it at rest, and adds nothing to a space."""

    STRENGTH: ClassVar[float]  # m/s of a hit that tears it off, under breakable rules

    body: pymunk.Body  # the one whose pose a trace keeps
    shape: pymunk.Shape  # the one that can be hit
    items: list[SpaceItem]  # all that it puts into the space
    longest_move = math.inf  # m in one step, without passing into the ground

    def __init__(self, part: Part, chassis: Chassis) -> None:
        self.part = part
        self.id: BodyId = part.KIND, part.slot
        self.is_attached = True

    @abstractmethod
    def press(self, pedal: int, car_mass: float) -> None:
        """Answer a pedal, until the next call."""

    @abstractmethod
    def slow_down(self, deceleration: float, car_mass: float) -> None:
        """Do its share of braking by this much, in m/s², until the next `press`."""

    @abstractmethod
    def work_in_step(self) -> float:
        """The joules that it took from the engine in the latest step. Negative if it braked."""

    @abstractmethod
    def tear_off(self, space: pymunk.Space) -> None:
        """Leave `body` and `shape` in the space as debris."""

    @abstractmethod
    def is_out_of_place(self) -> bool:
        """Whether the solver has let it stray from its joints, which makes the drive a fault."""
