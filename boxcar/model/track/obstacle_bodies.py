"""A track's obstacles as rigid bodies at rest, for the physics and the renderer alike."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from boxcar.model.geometry import Point, box, rest_height
from boxcar.model.trace import BodyKind, TraceBody
from boxcar.model.track.obstacles import Obstacle
from boxcar.model.track.track import Pit, Track

PLANK_LENGTH, PLANK_RADIUS = 1.6, 0.14  # m
BRIDGE_MASS = 40.0  # kg for each metre of its span
# The solver holds a chain together only if it has few links, sags, and they are slow to turn.
MOST_PLANKS, LEAST_SAG, PLANK_INERTIA = 7, 0.08, 0.5  # of the span; of mass × length²
SEESAW_HEIGHT = 0.13  # of its length, at the pivot
SEESAW_MASS = 14.0  # kg for each metre
SEESAW_BIAS = 0.05  # of its length: its weight is this far towards the end that cars meet first
ROUNDING = 0.05  # m, of the corners of crates and boulders
DENSITY = {"log": 70.0, "crate": 45.0, "boulder": 130.0}  # kg/m²
LIGHTEST = 25.0  # kg; the solver would squash anything lighter under a car
FRICTION = {"bridge": 0.7, "seesaw": 0.9, "log": 0.7, "crate": 0.6, "boulder": 0.9}
BOULDER = (
    (0.5, -1), (0.97, -0.45), (1, 0.25), (0.45, 1),
    (-0.3, 0.95), (-1, 0.35), (-0.92, -0.5), (-0.45, -1),
)  # fmt: skip
OBSTACLE_COLOURS = {
    BodyKind.PLANK: (201, 148, 88),
    BodyKind.SEESAW: (232, 84, 72),
    BodyKind.LOG: (150, 100, 58),
    BodyKind.CRATE: (86, 140, 168),
    BodyKind.BOULDER: (146, 144, 156),
}
Pose = tuple[float, float, float]


class RestingBody(NamedTuple):
    shape: TraceBody  # its part is its position among the track's bodies
    pose: Pose
    mass: float
    moment: float  # kg m²
    friction: float
    centre_of_mass: Point = (0.0, 0.0)


class Assembly(NamedTuple):
    """One obstacle's bodies. A hinge joins each to the next, and those at the ends to the world."""

    left: float
    right: float
    bodies: tuple[RestingBody, ...]
    hinges: tuple[Point, ...] = ()
    obstacle: int = 0  # its position among the track's obstacles


@lru_cache(maxsize=32)
def assemblies(track: Track) -> tuple[Assembly, ...]:
    """From left to right."""
    points, built, count = track.surface()[0], [], 0
    rightmost = np.maximum.accumulate(points[:, 0])
    leftmost = np.minimum.accumulate(points[::-1, 0])[::-1]
    tops: dict[int, list[tuple[list[Point], float]]] = {}  # of loose things, by whole metre
    for index, obstacle in enumerate(track.obstacles):
        left, right = obstacle.x - obstacle.reach, obstacle.x + obstacle.reach
        first, last = (
            max(int(rightmost.searchsorted(left)) - 1, 0),
            int(leftmost.searchsorted(right)),
        )
        ground: list[Point] = points[first : last + 1].tolist()
        if obstacle.kind == "bridge":
            pit = track.pit_at(obstacle.x)
            assert pit
            assembly = _bridge(pit, obstacle.size, count)
        elif obstacle.kind == "seesaw":
            assembly = _seesaw(obstacle, ground, count)
        else:
            metres = range(math.floor(left), math.floor(right) + 1)
            below = [(ground, 0.0), *(top for metre in metres for top in tops.get(metre, ()))]
            assembly, top = _loose(obstacle, below, count)
            for metre in metres:
                tops[metre] = [*tops.get(metre, ())[-8:], top]
        built.append(assembly._replace(obstacle=index))
        count += len(assembly.bodies)
    return tuple(sorted(built, key=lambda assembly: assembly.left))


def _bridge(pit: Pit, sag: float, first_part: int) -> Assembly:
    """Planks of equal mass and equal horizontal reach hang in a parabola, so it is at rest."""
    span, rise = pit.right - pit.left, pit.right_y - pit.left_y
    count = min(max(2, round(span / PLANK_LENGTH)), MOST_PLANKS)
    sag, mass = max(sag, LEAST_SAG * span), BRIDGE_MASS * span / count
    moment = PLANK_INERTIA * mass * (span / count) ** 2
    hinges = tuple(
        (pit.left + span * t, pit.left_y - PLANK_RADIUS + rise * t - 4 * sag * t * (1 - t))
        for t in (index / count for index in range(count + 1))
    )
    planks = []
    for part, ((x0, y0), (x1, y1)) in enumerate(pairwise(hinges), first_part):
        shape = _bar(BodyKind.PLANK, part, math.hypot(x1 - x0, y1 - y0))
        pose = (x0 + x1) / 2, (y0 + y1) / 2, math.atan2(y1 - y0, x1 - x0)
        planks.append(RestingBody(shape, pose, mass, moment, FRICTION["bridge"]))
    return Assembly(pit.left, pit.right, tuple(planks), hinges)


def _seesaw(seesaw: Obstacle, ground: list[Point], part: int) -> Assembly:
    x, half = seesaw.x, seesaw.size / 2
    y = rest_height(ground, x, half, 0.0) + SEESAW_HEIGHT * seesaw.size
    low, high = 0.0, 0.7  # the tilt at which its near end touches the ground, by halving
    for _ in range(20):
        tilt = (low + high) / 2
        along = (half * step / 8 for step in range(1, 9))
        touches = any(
            y - d * math.sin(tilt) < rest_height(ground, x - d * math.cos(tilt), 0, PLANK_RADIUS)
            for d in along
        )
        low, high = (low, tilt) if touches else (tilt, high)
    shape, mass = _bar(BodyKind.SEESAW, part, seesaw.size), SEESAW_MASS * seesaw.size
    body = RestingBody(
        shape,
        (x, y, low),
        mass,
        mass * seesaw.size**2 / 12,
        FRICTION["seesaw"],
        (-SEESAW_BIAS * seesaw.size, 0),
    )
    return Assembly(x - half, x + half, (body,), ((x, y),))


def _loose(
    thing: Obstacle, below: list[tuple[list[Point], float]], part: int
) -> tuple[Assembly, tuple[list[Point], float]]:
    """Lowered onto the lines below it, each with its thickness. Also returns its own top."""
    x, reach, kind = thing.x, thing.reach, BodyKind(thing.kind)
    rounding = reach if kind is BodyKind.LOG else ROUNDING
    half, area = reach - rounding, thing.size**2 * (1 if kind is BodyKind.CRATE else math.pi / 4)
    y = half + max(rest_height(line, x, half, rounding + thickness) for line, thickness in below)
    outline = {BodyKind.LOG: (), BodyKind.CRATE: box(1, 1), BodyKind.BOULDER: BOULDER}[kind]
    corners = tuple((half * across, half * up) for across, up in outline)
    shape = TraceBody(kind, part, corners, rounding, OBSTACLE_COLOURS[kind])
    mass = max(LIGHTEST, DENSITY[thing.kind] * area)
    body = RestingBody(
        shape,
        (x, y, 0.0),
        mass,
        mass * thing.size**2 / (6 if kind is BodyKind.CRATE else 8),
        FRICTION[thing.kind],
    )
    top = [(x - half, y + half), (x + half, y + half)], rounding
    return Assembly(x - reach, x + reach, (body,)), top


def _bar(kind: BodyKind, part: int, length: float) -> TraceBody:
    ends = (-length / 2, 0.0), (length / 2, 0.0)
    return TraceBody(kind, part, ends, PLANK_RADIUS, OBSTACLE_COLOURS[kind])


def obstacle_at(track: Track, point: Point) -> int | None:
    """The position among the track's obstacles of the topmost one at the point."""
    pointed = [
        assembly.obstacle
        for assembly in assemblies(track)
        if assembly.left <= point[0] <= assembly.right
        for shape, (x, y, angle), *_ in assembly.bodies
        if _covers(shape, complex(point[0] - x, point[1] - y) / cmath.rect(1, angle))
    ]
    return max(pointed, default=None)


def _covers(shape: TraceBody, point: complex) -> bool:
    """Whether a point, in the body's own coordinates, is on it or nearly so."""
    xs, ys = zip((0.0, 0.0), *shape.corners, strict=True)
    margin = shape.radius + 0.2
    return bool(abs(point.real) < max(xs) + margin and abs(point.imag) < max(ys) + margin)
