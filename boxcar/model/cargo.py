"""The loads that a car may have to carry."""

import math
from typing import NamedTuple

from boxcar.model.geometry import Point, box


class Load(NamedTuple):
    """A box with rounded corners, or with no width and height a disc."""

    about: str
    mass: float  # kg
    half_width: float  # m, inside the rounding
    half_height: float
    rounding: float
    friction: float
    hardest_jolt: float = math.inf  # m/s that its speed may change by in one frame

    @property
    def moment(self) -> float:
        return self.mass * ((self.half_width**2 + self.half_height**2) / 3 + self.rounding**2 / 2)

    @property
    def corners(self) -> tuple[Point, ...]:
        return box(self.half_width, self.half_height) if self.half_width else ()


LOADS = {
    "crate": Load(
        "A crate, which slides and tips",
        mass=30,
        half_width=0.25,
        half_height=0.25,
        rounding=0.03,
        friction=1.5,
    ),
    "barrel": Load(
        "A barrel, which rolls", mass=30, half_width=0, half_height=0, rounding=0.32, friction=0.8
    ),
    "eggs": Load(
        "A box of eggs, which also breaks on a hard jolt",
        mass=20,
        half_width=0.28,
        half_height=0.17,
        rounding=0.03,
        friction=1.5,
        hardest_jolt=3.0,
    ),
}
