"""Keeps the poses of a simulation's bodies, frame by frame."""

from array import array
from collections import ChainMap
from collections.abc import Sequence

import numpy as np

from boxcar.model.car.genome import MAX_SLOTS, SPOKES
from boxcar.model.colour import Colour
from boxcar.model.trace import Trace, car_bodies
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
        self._breaks = ChainMap(*(attachment.breaks for attachment in attachments))
        self._poses = array("d")
        self.capture()

    def capture(self) -> None:
        for body in map(self._bodies.__getitem__, self._ids):
            self._poses.extend((*body.position, body.angle))

    def trace(self) -> Trace:
        """The drive so far, without any frames in which a fault made a pose NaN."""
        poses = np.array(self._poses).reshape(-1, len(self._ids), 3)
        breaks = {self._ids.index(body): frame for body, frame in self._breaks.items()}
        return Trace(self._described, poses[np.isfinite(poses).all(axis=(1, 2))], breaks)
