"""What a driver can sense."""

from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats

AHEAD = (0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0)  # m from the hub
DEEPEST = 10.0  # m; ground that is further above or below the hub reads as this


class Observation(NamedTuple):
    """Before one frame. x is forwards, y is up, and a positive angle lifts the nose."""

    time: float  # s
    distance: float  # m, the hub's x
    pitch: float  # rad, from -pi to pi; 0 as the car stood at the start
    spin: float  # rad/s
    speed: float  # m/s forwards
    climb: float  # m/s upwards
    contact: tuple[bool, ...]  # whether each wheel touches anything
    ground: tuple[float, ...]  # m, its height above the hub at each distance in `AHEAD`
    load: tuple[float, float, float]  # m forwards, m up and rad that it has shifted on the car
    wind: float = 0.0  # m/s at the hub; a tailwind is positive
    water: float = -DEEPEST  # m, the height of its surface above the hub

    @property
    def vector(self) -> Floats:
        """Everything from the pitch to the load, flat and in this order."""
        return np.array(self.readings(), float)

    def readings(self) -> tuple[float, ...]:
        motion = self.pitch, self.spin, self.speed, self.climb
        return motion + self.contact + self.ground + self.load
