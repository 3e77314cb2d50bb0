"""The recording of a drive. Everything on screen is drawn from one."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from boxcar.arrays import Floats

FRAME_RATE = 25
DEBRIS_FRAMES = 3 * FRAME_RATE
"""How long a torn-off part stays in the world."""


class Pedal(IntEnum):
    """What the driver does during one frame. Evolved cars only ever use the throttle."""

    THROTTLE = 0
    COAST = 1
    BRAKE = 2
    REVERSE = 3


@dataclass(frozen=True, eq=False)
class Trace:
    poses: Floats
    """Shape (frames, bodies, 3): x, y and angle of the chassis, each wheel and, under
    breakable rules, each panel."""
    breaks: dict[int, int] = field(default_factory=dict)
    """For each body that was torn off, the frame at which it went."""

    @property
    def duration(self) -> float:
        return (len(self.poses) - 1) / FRAME_RATE

    def at(self, time: float) -> Floats:
        """Poses between frames, shape (bodies, 3). Times outside the drive give its ends."""
        last = len(self.poses) - 1
        position = min(max(time * FRAME_RATE, 0.0), last)
        frame = int(position)
        before, after = self.poses[frame], self.poses[min(frame + 1, last)]
        poses: Floats = before + (after - before) * (position - frame)
        return poses

    def speed_at(self, time: float) -> float:
        moved = self.at(time)[0, :2] - self.at(time - 0.2)[0, :2]
        return float(np.hypot(*moved)) / 0.2
