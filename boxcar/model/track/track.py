"""A track: the ground that cars drive on, from left to right."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError, require_between
from boxcar.inline import ShownInline
from boxcar.model.track.obstacles import MAX_OBSTACLES, WIDEST_BRIDGE, Obstacle, require_uncrowded
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.terrain_pen import Region
from boxcar.model.track.zones import Water, Zone, checked_zones, zone_at

MAX_POINTS = 250_000
MAX_EXTENT = 1_000_000.0  # m from the first point, in any direction
MIN_LENGTH = 1.0  # m
MAX_GRIP = 3.0
START_BEHIND = 4.0  # m; more than any car reaches, so none starts inside the ground
RUN_UP = 200.0  # m
RUN_OUT = 5000.0  # m; long enough to catch a car that flies over the finish
PIT_DEPTH = 60.0  # m
ROOF_THICKNESS = 60.0  # m
NARROWEST_BRIDGE = 2.0  # m


class Pit(NamedTuple):
    """A run of neighbouring gaps."""

    left: float
    right: float
    left_y: float
    right_y: float

    @property
    def lip(self) -> float:
        """The height of its lower edge."""
        return min(self.left_y, self.right_y)


@dataclass(frozen=True, eq=False)
class Track(ShownInline):
    """Build one with `Track.of`, which checks and tidies the points."""

    name: str
    points: Floats  # (n, 2), the first at the origin
    grip: Floats  # (n - 1,), the friction of the stretch after each point
    gaps: tuple[int, ...]  # stretches that are missing
    roofs: tuple[Floats, ...]  # undersides, each (m, 2) from left to right
    obstacles: tuple[Obstacle, ...] = ()
    zones: tuple[Zone, ...] = ()
    recipe: Recipe | None = None  # set only by the generator
    regions: tuple[Region, ...] = ()  # likewise, where the scenery changes along the way
    notes: tuple[str, ...] = ()  # what reading it from a file had to change

    @classmethod
    def of(
        cls,
        name: str,
        points: ArrayLike,
        grip: ArrayLike = 1.0,
        gaps: Iterable[int] = (),
        roofs: Sequence[ArrayLike] = (),
        obstacles: Iterable[Obstacle] = (),
        zones: Iterable[Zone] = (),
    ) -> Self:
        """Move the first point to the origin, round to 0.1 mm and drop repeated points."""
        line = _as_line(points)
        undersides = [_as_line(roof) for roof in roofs]
        if len(line) + sum(len(roof) for roof in undersides) > MAX_POINTS:
            raise BoxCarError(f"a track has at most {MAX_POINTS:,} points")
        friction, missing = _per_stretch(len(line) - 1, grip, gaps)
        if line[-1, 0] < line[0, 0]:
            line, friction, missing = line[::-1], friction[::-1], missing[::-1]
        origin = line[0]
        undersides = [_tidy(roof - origin)[0] for roof in undersides]
        things = [
            Obstacle.of(obstacle.kind, float(obstacle.x - origin[0]), obstacle.size)
            for obstacle in obstacles
        ]
        line, kept = _tidy(line - origin)
        if line[:, 0].max() < MIN_LENGTH:
            raise BoxCarError(f"a track must run at least {MIN_LENGTH:g} m from left to right")
        holes = tuple(np.flatnonzero(missing[kept]).tolist())
        if any(line[gap + 1, 0] <= line[gap, 0] for gap in holes):
            raise BoxCarError("a gap must end to the right of where it begins")
        if any(len(roof) < 2 or (np.diff(roof[:, 0]) < 0).any() for roof in undersides):
            raise BoxCarError("a roof needs two or more points, from left to right")
        track = cls(name, points=line, grip=friction[kept], gaps=holes, roofs=tuple(undersides))
        track = track.with_zones(zone.moved(-origin[0], -origin[1]) for zone in zones)
        return track.with_obstacles(things) if things else track

    def with_zones(self, zones: Iterable[Zone]) -> Self:
        """In place of its own. Raises BoxCarError if one is impossible or overlaps its like."""
        return replace(self, zones=checked_zones(zones, self.length), recipe=None, regions=())

    def with_obstacles(self, obstacles: Sequence[Obstacle]) -> Self:
        """In place of its own. Raises BoxCarError if one cannot stand where it is."""
        if len(obstacles) > MAX_OBSTACLES:
            raise BoxCarError(f"a track has at most {MAX_OBSTACLES:,} obstacles")
        require_uncrowded(obstacles)
        bridged = set()
        for obstacle in obstacles:
            why = self.why_not(obstacle)
            pit = self.pit_at(obstacle.x)
            if not why and pit and pit in bridged:
                why = "is over a gap that has a bridge already"
            if why:
                raise BoxCarError(f"the {obstacle.kind} at {obstacle.x:g} m {why}")
            bridged.add(pit)
        return replace(self, obstacles=tuple(obstacles), recipe=None, regions=())

    def why_not(self, obstacle: Obstacle) -> str:
        """What keeps it from standing on this ground, or nothing."""
        left, right = obstacle.x - obstacle.reach, obstacle.x + obstacle.reach
        if not 0 <= left <= right <= self.length:
            return "is not wholly on the track"
        if obstacle.kind == "bridge":
            pit = self.pit_at(obstacle.x)
            if pit is None or not NARROWEST_BRIDGE <= pit.right - pit.left <= WIDEST_BRIDGE:
                return f"needs a gap of {NARROWEST_BRIDGE:g} to {WIDEST_BRIDGE:g} m under it"
        else:
            pit = self._last_pit_before(right)
            if pit and pit.right > left:
                return "is over a gap"
        return ""

    def pit_at(self, x: float) -> Pit | None:
        pit = self._last_pit_before(x)
        return pit if pit and x < pit.right else None

    def _last_pit_before(self, x: float) -> Pit | None:
        """The last one that begins to the left of `x`."""
        count = bisect_left(self.pits, x, key=lambda pit: pit.left)
        return self.pits[count - 1] if count else None

    @property
    def is_endless(self) -> bool:
        return self.family == "endless"

    @property
    def likely_distance(self) -> float:
        """How far a good car gets, for sharing out work."""
        return min(self.length, 400.0) if self.is_endless else self.length

    @cached_property
    def bridged_pits(self) -> set[Pit]:
        bridges = [obstacle for obstacle in self.obstacles if obstacle.kind == "bridge"]
        pits = [self.pit_at(bridge.x) for bridge in bridges]
        return {pit for pit in pits if pit}

    @cached_property
    def open_pits(self) -> list[Pit]:
        """Those with no bridge over them and no water in them."""
        waters = [zone for zone in self.zones if isinstance(zone, Water)]

        def is_flooded(pit: Pit) -> bool:
            middle = (pit.left + pit.right) / 2
            water = zone_at(waters, middle)
            return water is not None and water.level > pit.lip - PIT_DEPTH

        return [pit for pit in self.pits if pit not in self.bridged_pits and not is_flooded(pit)]

    @property
    def family(self) -> str:
        """Empty unless the track was generated."""
        return self.recipe.family if self.recipe else ""

    @property
    def title(self) -> str:
        """How the game names it."""
        return self.recipe.title if self.recipe else self.name

    @property
    def label(self) -> str:
        """How a run's log names it: its recipe, or else its digest."""
        return str(self.recipe or self.digest)

    @cached_property
    def length(self) -> float:
        """Distance is measured horizontally, so this is also where the finish line stands."""
        return float(self.points[:, 0].max())

    @cached_property
    def start(self) -> float:
        """Where the hub stands at the standard start: on the run-up, clear of any overhang."""
        lines = (self.points, *self.roofs)
        leftmost = min(float(line[:, 0].min()) for line in lines)
        return leftmost - START_BEHIND

    @cached_property
    def digest(self) -> str:
        """Equal for tracks that drive the same, whatever their names."""
        digest = hashlib.sha256()
        for array in (self.points, self.grip, np.array(self.gaps, float), *self.roofs):
            digest.update(len(array).to_bytes(4))
            digest.update(array.astype("<f8").tobytes())
        for obstacle in self.obstacles:
            digest.update(f"{obstacle.kind} {obstacle.x} {obstacle.size};".encode())
        for zone in self.zones:
            digest.update(f"{zone.KIND} {astuple(zone)};".encode())
        return digest.hexdigest()[:16]

    @cached_property
    def pits(self) -> list[Pit]:
        """From left to right."""
        pits = []
        for first, last in self._gap_runs():
            left, left_y = self.points[first].tolist()
            right, right_y = self.points[last].tolist()
            pits.append(Pit(left, right, left_y, right_y))
        return sorted(pits)

    def surface(self) -> tuple[Floats, Floats]:
        """The ground as one unbroken line, with run-up, pits and run-out; and its grip."""
        run_up = np.array([[self.start - RUN_UP, 0.0]])
        points = [run_up]
        grip = [np.ones(1)]
        done = 0
        for first, last in self._gap_runs():
            left, left_y = self.points[first]
            right, right_y = self.points[last]
            depth = min(left_y, right_y) - PIT_DEPTH
            floor = np.array([[left, depth], [right, depth]])
            points += [self.points[done : first + 1], floor]
            grip += [self.grip[done:first], np.ones(3)]  # a pit has two walls and a floor
            done = last
        run_out = np.array([[self.length + RUN_OUT, self.points[-1, 1]]])
        points += [self.points[done:], run_out]
        grip += [self.grip[done:], np.ones(1)]
        return np.concatenate(points), np.concatenate(grip)

    def roof_outlines(self) -> list[Floats]:
        """Each roof as a closed loop with the rock on its right, like the ground."""
        loops = []
        for roof in self.roofs:
            top = roof[:, 1].max() + ROOF_THICKNESS
            corners = [[roof[0, 0], top], [roof[-1, 0], top]]
            loops.append(np.concatenate([corners, roof[::-1], corners[:1]]))
        return loops

    def _gap_runs(self) -> list[tuple[int, int]]:
        """The points at which each run of neighbouring gaps begins and ends."""
        gaps = set(self.gaps)
        firsts = [gap for gap in self.gaps if gap - 1 not in gaps]
        lasts = [gap + 1 for gap in self.gaps if gap + 1 not in gaps]
        return list(zip(firsts, lasts, strict=True))

    def __repr__(self) -> str:
        return f"<Track {self.name!r}: {self.length:,.0f} m>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Track) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


def _as_line(points: ArrayLike) -> Floats:
    try:
        line = np.array(points, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise BoxCarError("a track's points must be pairs of numbers") from None
    if line.ndim != 2 or line.shape[1] != 2 or len(line) < 2:
        raise BoxCarError("a track needs two or more points, each an x and a y")
    if not (np.abs(line) < 1e12).all():
        raise BoxCarError("a track's points must be finite numbers below 1e12")
    return line


def _per_stretch(count: int, grip: ArrayLike, gaps: Iterable[int]) -> tuple[Floats, Floats]:
    """For each of `count` stretches, its grip, and 1 if it is a gap or else 0."""
    try:
        friction = np.array(grip, dtype=float)
    except (TypeError, ValueError):
        raise BoxCarError(f"grip must be a number or a list of them, not {grip!r:.40}") from None
    if friction.shape not in ((), (count,)):
        raise BoxCarError(f"grip needs one value for each of the track's {count} stretches")
    for extreme in (friction.min(), friction.max()):
        require_between("grip", extreme, 0, MAX_GRIP)
    missing = np.zeros(count)
    for gap in gaps:
        if not 0 <= gap < count:
            raise BoxCarError(f"gap {gap} is not one of the track's {count} stretches")
        missing[gap] = 1
    return np.broadcast_to(friction, count), missing


def _tidy(line: Floats) -> tuple[Floats, list[int]]:
    """The rounded line without repeats, and which of its stretches were kept."""
    if np.abs(line).max() > MAX_EXTENT:
        raise BoxCarError(f"a track must stay within {MAX_EXTENT / 1000:,g} km of its first point")
    line = line.round(4) + 0.0  # adding zero turns -0.0 into 0.0, which hashes differently
    kept = np.flatnonzero(np.diff(line, axis=0).any(axis=1))
    return line[np.concatenate([[0], kept + 1])], kept.tolist()
