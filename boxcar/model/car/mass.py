"""How much a design weighs, and where."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from boxcar.model.car.genome import SPOKES
from boxcar.model.geometry import Point

ENGINE_MASS = 48.0  # kg, at the hub
ENGINE_MOMENT = 9.0  # kg m²
TYRE_DENSITY = 10.0  # kg/m²
# The solver only holds joints between bodies of comparable mass. So part of each wheel's
# mass grows with the chassis that it carries, and its strut weighs on the chassis in turn.
AXLE_SHARE = 0.1
STRUT_SHARE = 0.6


class MountedWheel(Protocol):
    @property
    def vertex(self) -> int: ...
    @property
    def radius(self) -> float: ...
    @property
    def centre(self) -> Point: ...


class Build(Protocol):
    """What a `Design` has that bears on its mass."""

    @property
    def vertices(self) -> tuple[Point, ...]: ...
    @property
    def wheels(self) -> tuple[MountedWheel, ...]: ...
    @property
    def density(self) -> float: ...
    def panel(self, index: int) -> tuple[Point, Point, Point]: ...


class MassProperties(NamedTuple):
    mass: float
    x: float
    y: float
    moment: float  # about its own centre


def panel_properties(design: Build, index: int) -> MassProperties:
    _, (ax, ay), (bx, by) = design.panel(index)
    mass = design.density * (ax * by - ay * bx) / 2
    spread = ax * ax + ay * ay + bx * bx + by * by - ax * bx - ay * by
    return MassProperties(mass, (ax + bx) / 3, (ay + by) / 3, mass * spread / 18)


def chassis_properties(design: Build, panels: Iterable[int] = range(SPOKES)) -> MassProperties:
    """The engine, the wheels' struts and the given panels as one rigid body."""
    parts = [MassProperties(ENGINE_MASS, 0.0, 0.0, ENGINE_MOMENT)]
    parts += [panel_properties(design, index) for index in panels]
    parts += [
        MassProperties(STRUT_SHARE * _tyre_mass(wheel), *design.vertices[wheel.vertex], 0.0)
        for wheel in design.wheels
    ]
    mass = sum_x = sum_y = moment = 0.0
    for m, x, y, own in parts:
        mass += m
        sum_x += m * x
        sum_y += m * y
        moment += own + m * (x * x + y * y)
    return MassProperties(mass, sum_x / mass, sum_y / mass, moment - (sum_x**2 + sum_y**2) / mass)


def wheel_properties(wheel: MountedWheel, chassis_mass: float) -> MassProperties:
    mass = _tyre_mass(wheel) + AXLE_SHARE * chassis_mass
    return MassProperties(mass, *wheel.centre, 0.6 * mass * wheel.radius**2)


def total_mass(design: Build) -> float:
    chassis = chassis_properties(design).mass
    return chassis + sum(wheel_properties(wheel, chassis).mass for wheel in design.wheels)


def _tyre_mass(wheel: MountedWheel) -> float:
    return 2.0 + TYRE_DENSITY * math.pi * wheel.radius**2
