"""Reads what a driver can sense from a simulation's bodies."""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from boxcar.arrays import Floats
from boxcar.model.observation import AHEAD, DEEPEST, Observation
from boxcar.model.trace import BodyKind
from boxcar.model.track.surroundings import surroundings_of
from boxcar.model.track.track import Track
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.engine import motion, pose, touches
from boxcar.physics.parts.wheel import FittedWheel

OFFSETS = np.array(AHEAD)


class Sensors:
    """Make it before the first step, so that it sees where the load began."""

    def __init__(self, car: Car, attachments: Sequence[Attachment], track: Track) -> None:
        self._car = car
        self._track = track
        self._wheels = [part for part in car.parts if isinstance(part, FittedWheel)]
        bodies = (pair for attachment in attachments for pair in attachment.bodies.items())
        self._load = next((body for (kind, _), body in bodies if kind is BodyKind.LOAD), None)
        self._loaded_at = (
            complex(*(self._load.position - car.chassis.position)) if self._load else 0j
        )

    def observe(self, time: float) -> Observation:
        x, y, speed, climb, spin = motion(self._car.chassis)
        angle = self._car.chassis.angle
        load = 0.0, 0.0, 0.0
        if self._load:
            load_x, load_y, load_angle = pose(self._load)
            shift = complex(load_x - x, load_y - y) * cmath.rect(1, -angle) - self._loaded_at
            load = shift.real, shift.imag, math.remainder(load_angle - angle, math.tau)
        heights = (np.interp(OFFSETS + x, *_ground_line(self._track)) - y).tolist()
        if not -DEEPEST < min(heights) <= max(heights) < DEEPEST:
            heights = np.clip(heights, -DEEPEST, DEEPEST).tolist()
        contact = [wheel.is_attached and touches(wheel.body) for wheel in self._wheels]
        wind = 0.0
        water = -DEEPEST
        if self._track.zones and math.isfinite(x):
            place = surroundings_of(self._track).at(x)
            wind = place.wind
            water = min(max(place.level - y, -DEEPEST), DEEPEST)
        return Observation(
            time=time,
            distance=x,
            pitch=math.remainder(angle, math.tau),
            spin=spin,
            speed=speed,
            climb=climb,
            contact=tuple(contact),
            ground=tuple(heights),
            load=load,
            wind=wind,
            water=water,
        )


@lru_cache(maxsize=16)
def _ground_line(track: Track) -> tuple[Floats, Floats]:
    """An overhang reads as a wall."""
    xs, ys = track.surface()[0].T
    return np.maximum.accumulate(xs), ys.copy()
