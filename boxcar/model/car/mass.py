"""How much a rigid thing weighs, and where."""

from collections.abc import Iterable
from typing import NamedTuple

from boxcar.model.geometry import Point


class MassProperties(NamedTuple):
    mass: float  # kg
    x: float  # m, of its centre
    y: float
    moment: float  # kg m², about its own centre


def triangle_mass(a: Point, b: Point, density: float) -> MassProperties:
    """Of the triangle from the origin to `a` and, anticlockwise, to `b`."""
    ax, ay = a
    bx, by = b
    mass = density * (ax * by - ay * bx) / 2
    spread = ax * ax + ay * ay + bx * bx + by * by - ax * bx - ay * by
    return MassProperties(mass, (ax + bx) / 3, (ay + by) / 3, mass * spread / 18)


def joined(pieces: Iterable[MassProperties]) -> MassProperties:
    """The pieces as one rigid body."""
    mass = sum_x = sum_y = moment = 0.0
    for m, x, y, own_moment in pieces:
        mass += m
        sum_x += m * x
        sum_y += m * y
        moment += own_moment + m * (x * x + y * y)
    return MassProperties(mass, sum_x / mass, sum_y / mass, moment - (sum_x**2 + sum_y**2) / mass)
