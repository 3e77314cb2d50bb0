"""Keeps the poses of a simulation's bodies, frame by frame."""

import math
from collections import ChainMap
from collections.abc import Iterable

import numpy as np

from boxcar.arrays import Floats
from boxcar.model.car.body_plan import EXTRA_SLOTS, MAX_SLOTS, SPOKES
from boxcar.model.car.genome import Genome
from boxcar.model.trace import Motion, Trace
from boxcar.physics.engine import pose
from boxcar.physics.parts.fitted_part import Pose
from boxcar.physics.simulation import Simulation

UNPAINTED = [(128, 128, 128)] * (SPOKES + MAX_SLOTS + EXTRA_SLOTS)


class PoseTable:
    """Grows by a row for each frame. Reading it copies nothing, however long the drive."""

    def __init__(self, bodies: int) -> None:
        self._rows = np.empty((64, 3 * bodies))
        self._count = 0

    def add(self, poses: Iterable[Pose]) -> None:
        """A frame in which a fault made a pose NaN is left out."""
        row = [value for each in poses for value in each]
        if self._count == len(self._rows):
            self._rows = np.concatenate([self._rows, self._rows])
        if math.isfinite(sum(row)):
            self._rows[self._count] = row
            self._count += 1

    @property
    def rows(self) -> Floats:
        return self._rows[: self._count]


class Recorder:
    """It captures the first frame when it is made. Call `capture` after each step."""

    def __init__(self, simulation: Simulation) -> None:
        painted = simulation.spec.car
        colours = painted.colours if isinstance(painted, Genome) else UNPAINTED
        car = simulation.car
        attachments = simulation.attachments
        others = (body for attachment in attachments for body in attachment.describe(colours))
        self._described = (*car.design.trace_bodies(colours), *others)
        self._ids = [body.id for body in self._described]
        self._other_ids = self._ids[1 + len(car.parts) :]
        self._others = ChainMap(*(attachment.bodies for attachment in attachments))
        self._simulation = simulation
        self._frames = 0
        self._poses = PoseTable(len(self._ids))
        self._breaks: dict[int, int] = {}
        self._motions: list[Motion] = []
        self._moving: dict[int, tuple[int, PoseTable]] = {}  # by part, with its place in the above
        self.capture()

    def capture(self) -> None:
        car = self._simulation.car
        parts = [part.pose() for part in car.parts]
        for fitted in car.parts:
            fitted.after_capture()
        others = [pose(self._others[body_id]) for body_id in self._other_ids]
        self._poses.add([pose(car.chassis), *parts, *others])
        moving = {}
        for attachment in self._simulation.attachments:
            for lost in attachment.lost:
                self._breaks.setdefault(self._ids.index(lost), self._frames)
            for part, body in attachment.in_play.items():
                moving[part] = self._moving.get(part) or self._begin_motion(part)
                place, table = moving[part]
                table.add([pose(body)])
                self._motions[place] = Motion(part, self._motions[place].first_frame, table.rows)
        self._moving = moving
        self._frames += 1

    def trace(self) -> Trace:
        """The drive so far."""
        poses = self._poses.rows.reshape(-1, len(self._ids), 3)
        motions = tuple(motion for motion in self._motions if len(motion.poses))
        return Trace(self._described, poses, dict(sorted(self._breaks.items())), motions)

    def _begin_motion(self, part: int) -> tuple[int, PoseTable]:
        table = PoseTable(1)
        self._motions.append(Motion(part, self._frames, table.rows))
        return len(self._motions) - 1, table
