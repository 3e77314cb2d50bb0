"""Reads what a driver can sense from a simulation's bodies."""

import cmath
import math
from functools import lru_cache

import numpy as np
import pymunk

from boxcar.arrays import Floats
from boxcar.model.observation import AHEAD, DEEPEST, Observation
from boxcar.model.track.track import Track
from boxcar.physics.car import Car
from boxcar.physics.engine import motion, pose, touches

OFFSETS = np.array(AHEAD)


class Sensors:
    """Make it before the first step, so that it sees where the load began."""

    def __init__(self, car: Car, load: pymunk.Body | None, track: Track) -> None:
        self._car, self._load, self._track = car, load, track
        self._loaded_at = complex(*(load.position - car.chassis.position)) if load else 0j

    def observe(self, time: float) -> Observation:
        x, y, speed, climb, spin = motion(self._car.chassis)
        angle, load = self._car.chassis.angle, (0.0, 0.0, 0.0)
        if self._load:
            load_x, load_y, load_angle = pose(self._load)
            shift = complex(load_x - x, load_y - y) * cmath.rect(1, -angle) - self._loaded_at
            load = shift.real, shift.imag, math.remainder(load_angle - angle, math.tau)
        heights = (np.interp(OFFSETS + x, *_ground_line(self._track)) - y).tolist()
        if not -DEEPEST < min(heights) <= max(heights) < DEEPEST:
            heights = np.clip(heights, -DEEPEST, DEEPEST).tolist()
        contact = tuple(
            [
                touches(each.body) and each.tyre not in self._car.torn_off
                for each in self._car.wheels
            ]
        )
        return Observation(
            time,
            x,
            math.remainder(angle, math.tau),
            spin,
            speed,
            climb,
            contact,
            tuple(heights),
            load,
        )


@lru_cache(maxsize=16)
def _ground_line(track: Track) -> tuple[Floats, Floats]:
    """An overhang reads as a wall."""
    xs, ys = track.surface()[0].T
    return np.maximum.accumulate(xs), ys.copy()
