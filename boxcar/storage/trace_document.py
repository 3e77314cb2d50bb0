"""A trace as it is stored in a champion file."""

import base64
import math
import zlib
from typing import Self

import numpy as np
from pydantic import Field

from boxcar.errors import BoxCarError
from boxcar.model.car.design import develop
from boxcar.model.car.genome import MAX_SLOTS, SPOKES, Genome
from boxcar.model.rules import MAX_TIME_LIMIT
from boxcar.model.trace import FRAME_RATE, BodyKind, Trace, TraceBody, car_bodies
from boxcar.storage.documents import Document, from_base64, inflate

POSE_STEPS = 1000  # poses are kept to the millimetre and the milliradian
MAX_BODIES = 2 + MAX_SLOTS + SPOKES
MAX_FRAMES = int(MAX_TIME_LIMIT * FRAME_RATE) + 1


class TraceDocument(Document):
    frames: int = Field(ge=1, le=MAX_FRAMES)
    bodies: list[TraceBody] = Field(min_length=1, max_length=MAX_BODIES)
    breaks: dict[int, int]
    poses: str

    @classmethod
    def of(cls, trace: Trace) -> Self:
        steps = np.rint(trace.poses * POSE_STEPS).astype(np.int64)
        changes = np.diff(steps, axis=0, prepend=0).astype("<i4")
        # Byte planes of one coordinate after another: long runs of like bytes compress well.
        planes = changes[..., None].view(np.uint8).T.tobytes()
        poses = base64.b64encode(zlib.compress(planes)).decode()
        return cls(frames=len(steps), bodies=list(trace.bodies), breaks=trace.breaks, poses=poses)

    def trace(self, genome: Genome, longest: float) -> Trace:
        """Raises BoxCarError unless it shows this car, for no more than `longest` seconds."""
        shape = 4, 3, len(self.bodies), self.frames
        own = [body.id for body in car_bodies(develop(genome.plan, genome.code), genome.colours)]
        listed = [body.id for body in self.bodies]
        fits = listed[: len(own)] == own and all(0 < at < len(listed) for at in self.breaks)
        fits &= all(kind is BodyKind.PANEL and 0 <= n < SPOKES for kind, n in listed[len(own) :])
        if not fits or self.frames > longest * FRAME_RATE + FRAME_RATE:
            raise BoxCarError("damaged: the replay does not belong to this car and result")
        planes = inflate(from_base64(self.poses), math.prod(shape))
        if len(planes) != math.prod(shape):
            raise BoxCarError("damaged: the replay is cut off")
        changes = np.frombuffer(planes, np.uint8).reshape(shape).T.copy().view("<i4")[..., 0]
        return Trace(
            tuple(self.bodies), changes.cumsum(axis=0, dtype=np.int64) / POSE_STEPS, self.breaks
        )
