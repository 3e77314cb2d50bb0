"""A track's obstacles as rigid bodies at rest, for the physics and the renderer alike."""

import cmath
import math
from collections import defaultdict, deque
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from boxcar.model.geometry import Point, box, rest_height
from boxcar.model.trace import BodyKind, TraceBody
from boxcar.model.track.obstacles import Obstacle
from boxcar.model.track.track import Pit, Track

PLANK_LENGTH = 1.6  # m
PLANK_RADIUS = 0.14  # m
BRIDGE_MASS = 40.0  # kg for each metre of its span
# The solver holds a chain together only if it has few links, sags, and they are slow to turn.
MOST_PLANKS = 7
LEAST_SAG = 0.08  # of the span
PLANK_INERTIA = 0.5  # of mass × length²
SEESAW_HEIGHT = 0.13  # of its length, at the pivot
SEESAW_MASS = 14.0  # kg for each metre
SEESAW_BIAS = 0.05  # of its length: its weight is this far towards the end that cars meet first
ROUNDING = 0.05  # m, of the corners of crates and boulders
DENSITY = {"log": 70.0, "crate": 45.0, "boulder": 130.0}  # kg/m²
LIGHTEST = 25.0  # kg; the solver would squash anything lighter under a car
TOPS_KEPT = 9  # in each metre: the latest loose things, on which another may come to rest
POINTING_MARGIN = 0.2  # m around a body, within which a point counts as on it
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


class Support(NamedTuple):
    """A line that a loose thing may rest on."""

    line: list[Point]
    thickness: float  # m


class RestingBody(NamedTuple):
    shape: TraceBody  # its part is its position among the track's bodies
    pose: Pose
    mass: float  # kg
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
    points, _ = track.surface()
    # The ground may overhang, so its own x does not always rise.
    rightmost_so_far = np.maximum.accumulate(points[:, 0])
    leftmost_to_come = np.minimum.accumulate(points[::-1, 0])[::-1]
    tops: dict[int, deque[Support]] = defaultdict(lambda: deque(maxlen=TOPS_KEPT))  # by metre
    built = []
    next_part = 0
    for index, obstacle in enumerate(track.obstacles):
        left, right = obstacle.x - obstacle.reach, obstacle.x + obstacle.reach
        first = max(int(rightmost_so_far.searchsorted(left)) - 1, 0)
        last = int(leftmost_to_come.searchsorted(right))
        ground: list[Point] = points[first : last + 1].tolist()
        if obstacle.kind == "bridge":
            pit = track.pit_at(obstacle.x)
            assert pit
            assembly = _bridge(pit, obstacle.size, next_part)
        elif obstacle.kind == "seesaw":
            assembly = _seesaw(obstacle, ground, next_part)
        else:
            metres = range(math.floor(left), math.floor(right) + 1)
            below = [Support(ground, thickness=0.0)]
            for metre in metres:
                below += tops[metre]
            assembly, top = _loose(obstacle, below, next_part)
            for metre in metres:
                tops[metre].append(top)
        built.append(assembly._replace(obstacle=index))
        next_part += len(assembly.bodies)
    return tuple(sorted(built, key=lambda assembly: assembly.left))


def _bridge(pit: Pit, sag: float, first_part: int) -> Assembly:
    """Planks of equal mass and equal horizontal reach hang in a parabola, so it is at rest."""
    span = pit.right - pit.left
    rise = pit.right_y - pit.left_y
    count = min(max(2, round(span / PLANK_LENGTH)), MOST_PLANKS)
    sag = max(sag, LEAST_SAG * span)
    mass = BRIDGE_MASS * span / count
    moment = PLANK_INERTIA * mass * (span / count) ** 2
    hinges = []
    for index in range(count + 1):
        share = index / count
        straight_y = pit.left_y - PLANK_RADIUS + rise * share
        dip = 4 * sag * share * (1 - share)
        hinges.append((pit.left + span * share, straight_y - dip))
    planks = []
    for part, (start, end) in enumerate(pairwise(hinges), first_part):
        x0, y0 = start
        x1, y1 = end
        shape = _bar(BodyKind.PLANK, part, length=math.hypot(x1 - x0, y1 - y0))
        angle = math.atan2(y1 - y0, x1 - x0)
        pose = ((x0 + x1) / 2, (y0 + y1) / 2, angle)
        planks.append(RestingBody(shape, pose, mass, moment, friction=FRICTION["bridge"]))
    return Assembly(pit.left, pit.right, bodies=tuple(planks), hinges=tuple(hinges))


def _seesaw(seesaw: Obstacle, ground: list[Point], part: int) -> Assembly:
    x = seesaw.x
    half = seesaw.size / 2
    y = rest_height(ground, x, half, 0.0) + SEESAW_HEIGHT * seesaw.size
    mass = SEESAW_MASS * seesaw.size
    body = RestingBody(
        shape=_bar(BodyKind.SEESAW, part, length=seesaw.size),
        pose=(x, y, _resting_tilt(ground, (x, y), half)),
        mass=mass,
        moment=mass * seesaw.size**2 / 12,
        friction=FRICTION["seesaw"],
        centre_of_mass=(-SEESAW_BIAS * seesaw.size, 0),
    )
    return Assembly(x - half, x + half, bodies=(body,), hinges=((x, y),))


def _resting_tilt(ground: list[Point], pivot: Point, arm: float) -> float:
    """The angle at which a see-saw's near arm comes down on the ground, found by halving."""
    pivot_x, pivot_y = pivot

    def touches(tilt: float) -> bool:
        for step in range(1, 9):
            along = arm * step / 8
            x = pivot_x - along * math.cos(tilt)
            y = pivot_y - along * math.sin(tilt)
            if y < rest_height(ground, x, 0, PLANK_RADIUS):
                return True
        return False

    low, high = 0.0, 0.7  # rad
    for _ in range(20):
        middle = (low + high) / 2
        if touches(middle):
            high = middle
        else:
            low = middle
    return low


def _loose(thing: Obstacle, below: list[Support], part: int) -> tuple[Assembly, Support]:
    """Lowered onto whatever is below it. Also returns its own top."""
    x = thing.x
    kind = BodyKind(thing.kind)
    rounding = thing.reach if kind is BodyKind.LOG else ROUNDING
    half = thing.reach - rounding
    y = half + max(rest_height(line, x, half, rounding + thickness) for line, thickness in below)
    outlines = {BodyKind.LOG: (), BodyKind.CRATE: box(1, 1), BodyKind.BOULDER: BOULDER}
    corners = tuple((half * across, half * up) for across, up in outlines[kind])

    is_square = kind is BodyKind.CRATE  # the others weigh and turn like discs
    area = thing.size**2 * (1 if is_square else math.pi / 4)
    mass = max(LIGHTEST, DENSITY[thing.kind] * area)
    body = RestingBody(
        shape=TraceBody(kind, part, corners, rounding, OBSTACLE_COLOURS[kind]),
        pose=(x, y, 0.0),
        mass=mass,
        moment=mass * thing.size**2 / (6 if is_square else 8),
        friction=FRICTION[thing.kind],
    )
    top = Support([(x - half, y + half), (x + half, y + half)], thickness=rounding)
    return Assembly(x - thing.reach, x + thing.reach, bodies=(body,)), top


def _bar(kind: BodyKind, part: int, length: float) -> TraceBody:
    ends = ((-length / 2, 0.0), (length / 2, 0.0))
    return TraceBody(kind, part, ends, PLANK_RADIUS, OBSTACLE_COLOURS[kind])


def obstacle_at(track: Track, point: Point) -> int | None:
    """The position among the track's obstacles of the topmost one at the point."""
    pointed = []
    for assembly in assemblies(track):
        is_near = assembly.left <= point[0] <= assembly.right
        if is_near and any(_covers(body, point) for body in assembly.bodies):
            pointed.append(assembly.obstacle)
    return max(pointed, default=None)


def _covers(body: RestingBody, point: Point) -> bool:
    """Whether a point is on the body, or nearly so."""
    x, y, angle = body.pose
    # Dividing by a complex number of length 1 turns the offset into the body's own coordinates.
    offset = complex(point[0] - x, point[1] - y) / cmath.rect(1, angle)
    xs, ys = zip((0.0, 0.0), *body.shape.corners, strict=True)  # a log has no corners
    margin = body.shape.radius + POINTING_MARGIN
    return bool(abs(offset.real) < max(xs) + margin and abs(offset.imag) < max(ys) + margin)
