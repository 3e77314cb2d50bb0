"""A trace as it is stored in a champion file."""

import base64
import math
import zlib
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError
from boxcar.model.car.body_plan import EXTRA_SLOTS, MAX_SLOTS, SPOKES
from boxcar.model.car.design import develop
from boxcar.model.car.genome import Genome
from boxcar.model.cargo import LOADS
from boxcar.model.rules import MAX_TIME_LIMIT
from boxcar.model.trace import (
    AFTERMATH_FRAMES,
    FRAME_RATE,
    BodyKind,
    Motion,
    Trace,
    TraceBody,
)
from boxcar.storage.documents import Document, from_base64, inflate

POSE_STEPS = 1000  # poses are kept to the millimetre and the milliradian
MAX_BODIES = 2 + MAX_SLOTS + EXTRA_SLOTS + SPOKES
MAX_FRAMES = int(MAX_TIME_LIMIT * FRAME_RATE) + AFTERMATH_FRAMES + 1
MAX_OBSTACLE_POSES = 8_000_000
PARTS = {BodyKind.PANEL: SPOKES, BodyKind.LOAD: len(LOADS)}


class TraceDocument(Document):
    frames: int = Field(ge=1, le=MAX_FRAMES)
    bodies: list[TraceBody] = Field(min_length=1, max_length=MAX_BODIES)
    breaks: dict[int, int]
    poses: str
    # Each one's part, first frame and number of frames.
    motions: list[tuple[int, int, Annotated[int, Field(ge=1)]]] = []  # noqa: RUF012
    obstacle_poses: str = ""

    @classmethod
    def of(cls, trace: Trace) -> Self:
        moved = np.concatenate([np.empty((0, 3)), *(motion.poses for motion in trace.motions)])
        if len(moved) > MAX_OBSTACLE_POSES:
            raise BoxCarError("this replay moves too many obstacles to save; use a shorter track")
        return cls(
            frames=len(trace.poses),
            bodies=list(trace.bodies),
            breaks=trace.breaks,
            poses=_packed(trace.poses),
            motions=[(part, first, len(poses)) for part, first, poses in trace.motions],
            obstacle_poses=_packed(moved[:, None]) if trace.motions else "",
        )

    def trace(self, genome: Genome, longest: float) -> Trace:
        """Raises BoxCarError unless it shows this car, for a drive of `longest` seconds."""
        counts = [count for _, _, count in self.motions]
        is_too_long = self.frames > (longest + 1) * FRAME_RATE + AFTERMATH_FRAMES
        if not self._shows(genome) or is_too_long or sum(counts) > MAX_OBSTACLE_POSES:
            raise BoxCarError("damaged: the replay does not belong to this car and result")
        moved = _unpacked(self.obstacle_poses, sum(counts), 1)[:, 0] if counts else np.empty(0)
        pieces = np.split(moved, np.cumsum(counts))
        motions = tuple(
            Motion(part, first_frame, piece)
            for (part, first_frame, _), piece in zip(self.motions, pieces, strict=False)
        )
        poses = _unpacked(self.poses, self.frames, len(self.bodies))
        return Trace(tuple(self.bodies), poses, self.breaks, motions)

    def _shows(self, genome: Genome) -> bool:
        """Whether its bodies are the car's own, and then panels or a load."""
        own = [body.id for body in develop(genome.plan, genome.code).trace_bodies(genome.colours)]
        listed = [body.id for body in self.bodies]
        others = listed[len(own) :]
        return (
            listed[: len(own)] == own
            and all(0 <= part < PARTS.get(kind, 0) for kind, part in others)
            and all(0 < at < len(listed) for at in self.breaks)
        )


def _packed(poses: Floats) -> str:
    changes = np.empty(poses.shape, "<i4")
    for body in range(poses.shape[1]):  # one at a time, as a long drive has millions of poses
        steps = np.rint(poses[:, body] * POSE_STEPS).astype(np.int64)
        changes[:, body] = np.diff(steps, axis=0, prepend=0)
    # Byte planes of one coordinate after another: long runs of like bytes compress well.
    planes = changes[..., None].view(np.uint8).T.tobytes()
    return base64.b64encode(zlib.compress(planes)).decode()


def _unpacked(text: str, frames: int, bodies: int) -> Floats:
    shape = 4, 3, bodies, frames
    planes = inflate(from_base64(text), math.prod(shape))
    if len(planes) != math.prod(shape):
        raise BoxCarError("damaged: the replay is cut off")
    changes = np.frombuffer(planes, np.uint8).reshape(shape).T.copy().view("<i4")[..., 0]
    poses = changes.astype(np.float64)  # whole numbers, which add up exactly
    np.cumsum(poses, axis=0, out=poses)
    poses /= POSE_STEPS
    return poses
