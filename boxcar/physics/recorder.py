"""Keeps the poses of a simulation's bodies, frame by frame."""

from array import array
from collections import ChainMap
from collections.abc import Sequence

import numpy as np

from boxcar.model.car.genome import MAX_SLOTS, SPOKES
from boxcar.model.colour import Colour
from boxcar.model.trace import Motion, Trace, car_bodies
from boxcar.physics.simulation import Simulation

UNPAINTED = [(128, 128, 128)] * (SPOKES + MAX_SLOTS)


class Recorder:
    """It captures the first frame when it is made. Call `capture` after each step."""

    def __init__(self, simulation: Simulation, colours: Sequence[Colour] = UNPAINTED) -> None:
        car, attachments = simulation.car, simulation.attachments
        others = (body for attachment in attachments for body in attachment.describe(colours))
        self._described = (*car_bodies(car.design, colours), *others)
        self._ids = [body.id for body in self._described]
        self._bodies = ChainMap(car.bodies, *(attachment.bodies for attachment in attachments))
        self._simulation, self._frames = simulation, 0
        self._poses, self._breaks = array("d"), dict[int, int]()
        self._motions: list[tuple[int, int, array[float]]] = []
        self._moving: dict[int, array[float]] = {}
        self.capture()

    def capture(self) -> None:
        for body in map(self._bodies.__getitem__, self._ids):
            self._poses.extend((*body.position, body.angle))
        moving = {}
        for attachment in self._simulation.attachments:
            for lost in attachment.lost:
                self._breaks.setdefault(self._ids.index(lost), self._frames)
            for part, body in attachment.in_play.items():
                moving[part] = self._moving.get(part) or self._begin_motion(part)
                moving[part].extend((*body.position, body.angle))
        self._moving, self._frames = moving, self._frames + 1

    def trace(self) -> Trace:
        """The drive so far, without any frames in which a fault made a pose NaN."""
        poses = np.array(self._poses).reshape(-1, len(self._ids), 3)
        sound = poses[np.isfinite(poses).all(axis=(1, 2))]
        motions = (
            Motion(part, first, np.nan_to_num(values, posinf=0, neginf=0).reshape(-1, 3))
            for part, first, values in self._motions
        )
        return Trace(self._described, sound, dict(sorted(self._breaks.items())), tuple(motions))

    def _begin_motion(self, part: int) -> "array[float]":
        self._motions.append((part, self._frames, array("d")))
        return self._motions[-1][2]
