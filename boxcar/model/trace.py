"""The recording of a drive. Everything on screen is drawn from one."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point

FRAME_RATE = 25
AFTERMATH_FRAMES = 4 * FRAME_RATE
"""How long a recording may go on after its drive has ended, to show what came of it."""
DEBRIS_FRAMES = 3 * FRAME_RATE
"""How long a torn-off part stays in the world."""


class BodyKind(StrEnum):
    CHASSIS = "chassis"
    WHEEL = "wheel"
    FLOAT = "float"
    PROPELLER = "propeller"
    WING = "wing"
    BALLOON = "balloon"
    PANEL = "panel"  # listed only where panels can be torn off
    LOAD = "load"  # its part is its place in `LOADS`
    PLANK = "plank"
    SEESAW = "seesaw"
    LOG = "log"
    CRATE = "crate"
    BOULDER = "boulder"


BodyId = tuple[BodyKind, int]


@dataclass(frozen=True, slots=True)
class TraceBody:
    """One moving thing: a polygon with corners rounded by `radius`, or without corners a disc."""

    kind: BodyKind
    part: int  # which one of its kind: a part's slot, or a panel's number
    corners: tuple[Point, ...]  # m, around the body's own origin
    radius: float  # m
    colour: Colour

    @property
    def id(self) -> BodyId:
        return self.kind, self.part


class Frame(NamedTuple):
    """The bodies of a trace at one moment."""

    bodies: tuple[TraceBody, ...]
    poses: Floats  # (bodies, 3)
    lost: Collection[int] = ()  # positions in `bodies` of those that have been torn off

    def intact(self, kind: BodyKind) -> list[tuple[TraceBody, list[float]]]:
        """Each body of this kind that is not lost, with its x, y and angle."""
        return [
            (body, pose)
            for at, (body, pose) in enumerate(zip(self.bodies, self.poses.tolist(), strict=True))
            if body.kind is kind and at not in self.lost
        ]


class Motion(NamedTuple):
    """A stretch of time in which one body of the track's obstacles was in play."""

    part: int  # that of its shape, among the track's `assemblies`
    first_frame: int
    poses: Floats  # (frames, 3)


@dataclass(frozen=True, eq=False)
class Trace:
    bodies: tuple[TraceBody, ...]
    poses: Floats
    """Shape (frames, bodies, 3): each body's x and y in metres, and its angle in radians."""
    breaks: dict[int, int] = field(default_factory=dict)
    """By position in `bodies`, the frame at which each lost body was torn off or dropped."""
    motions: tuple[Motion, ...] = ()
    """In order of time. An obstacle stays as it was last left, and at first as the track has it."""

    def __repr__(self) -> str:
        return f"<Trace: {len(self.poses):,} frames of {len(self.bodies)} bodies>"

    def obstacle_pose(self, part: int, time: float) -> Floats | None:
        """None if it has not moved yet."""
        frame = time * FRAME_RATE
        for motion in reversed(self._motions_of.get(part, ())):
            if motion.first_frame <= frame:
                return _between(motion.poses, frame - motion.first_frame)
        return None

    @cached_property
    def _motions_of(self) -> dict[int, list[Motion]]:
        by_part: dict[int, list[Motion]] = {}
        for motion in self.motions:
            by_part.setdefault(motion.part, []).append(motion)
        return by_part

    def positions(self, kind: BodyKind) -> list[int]:
        return [at for at, body in enumerate(self.bodies) if body.kind is kind]

    def frame_at(self, time: float) -> Frame:
        lost = [at for at, frame in self.breaks.items() if frame <= time * FRAME_RATE]
        return Frame(self.bodies, self.at(time), lost)

    @property
    def duration(self) -> float:
        return (len(self.poses) - 1) / FRAME_RATE

    def at(self, time: float) -> Floats:
        """Poses between frames, shape (bodies, 3). Times outside the drive give its ends."""
        return _between(self.poses, time * FRAME_RATE)

    def hub_at(self, time: float) -> Point:
        """In the latest whole frame, which is much quicker than `at`."""
        frame = min(int(time * FRAME_RATE), len(self.poses) - 1)
        return self.poses.item(frame, 0, 0), self.poses.item(frame, 0, 1)

    def speed_at(self, time: float) -> float:
        moved = self.at(time)[0, :2] - self.at(time - 0.2)[0, :2]
        return float(np.hypot(*moved)) / 0.2


def _between(poses: Floats, position: float) -> Floats:
    last = len(poses) - 1
    position = min(max(position, 0.0), last)
    frame = int(position)
    before = poses[frame]
    after = poses[min(frame + 1, last)]
    between: Floats = before + (after - before) * (position - frame)
    return between
