"""A track in a pymunk space, with a map of where a drive must take extra care."""

import atexit
import gc
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from boxcar.arrays import Floats, Ints, Mask
from boxcar.model.car.design import SKIN
from boxcar.model.track.track import RUN_UP, Track
from boxcar.physics.collisions import PART_FILTER, ROOF_TYPE, TRACK_TYPE
from boxcar.physics.engine import CRASH_ITERATIONS, ContactImpulses, new_space
from boxcar.physics.ground_segments import THICKEST, Outline, exact_atan2

CELL = 2.0  # m
LONGEST_MOVE = 0.28  # m in one step
CRAMPED_MOVE = 0.2
WALL_SLOPE = 2.0
WALL_HEIGHT = 1.5  # m
# An endless track is built in stretches, always some way ahead of the car.
FIRST_STRETCH = 600.0  # m
NEXT_STRETCH = 200.0
BUILT_AHEAD = 20.0
KEPT_SEGMENTS = 40_000


class Survey(NamedTuple):
    move: float  # m that anything may move into it in one step
    rise: float  # rad, of its steepest way up
    dip: float  # rad, of its roofs' steepest way down
    has_roof: bool
    is_cramped: bool  # by a crevice or an overhang, in which a car could get wedged


class Ground:
    """It is reused for car after car, one at a time."""

    def __init__(self, track: Track) -> None:
        self.space = new_space()
        self.impulses = ContactImpulses(self.space)
        self._outlines = [Outline(*track.surface(), TRACK_TYPE)]
        self._outlines += [
            Outline(loop, np.ones(len(loop) - 1), ROOF_TYPE) for loop in track.roof_outlines()
        ]
        self.segment_count = 0
        self.has_grown = False
        self._built_to = -math.inf
        self._build_to(FIRST_STRETCH if track.is_endless else math.inf)
        self._left = track.start - RUN_UP
        self._cells = int((track.length - self._left) / CELL) + 20
        starts = np.concatenate([outline.points[:-1] for outline in self._outlines])
        ends = np.concatenate([outline.points[1:] for outline in self._outlines])
        radii = np.concatenate([outline.radii for outline in self._outlines])
        run, rise = (ends - starts).T
        is_ground = np.arange(len(run)) < len(self._outlines[0].radii)
        overhangs = self._least(np.where(is_ground, run, 0), 0.0, starts, ends) < 0
        cramped = overhangs | self._crevices(starts, ends, track)
        # A roof that sinks meets a car as ground that rises does. Its loop runs from right to left.
        roof_slopes = exact_atan2(rise, abs(run)) * (run <= 0)
        slopes = np.where(is_ground, exact_atan2(rise, run), roof_slopes)
        slopes[~is_ground & (run == 0)] = math.pi / 2
        rises = -self._least(np.where(is_ground, -slopes, 0), 0.0, starts, ends)
        dips = -self._least(np.where(~is_ground, -slopes, 0), 0.0, starts, ends)
        self._rises: list[float] = rises.tolist()
        self._dips: list[float] = dips.tolist()
        self._roofed = (self._least(np.where(is_ground, 0, -1.0), 0.0, starts, ends) < 0).tobytes()
        longest = np.where(cramped, CRAMPED_MOVE, LONGEST_MOVE)
        moves = np.minimum(SKIN + self._least(radii, THICKEST, starts, ends), longest)
        self._moves: list[float] = moves.tolist()
        self._cramped = cramped.tobytes()
        self._surveys: dict[tuple[float, float], Survey] = {}
        self.has_new_roof_contact = False
        self.roof_contacts = 0
        self.iterations = self.space.iterations  # of the solver; asking pymunk takes longer
        if track.roofs:
            self.space.on_collision(ROOF_TYPE, begin=self._touch_roof, separate=self._leave_roof)

    def survey(self, left: float, right: float) -> Survey:
        """Of the ground between two values of x."""
        while right + BUILT_AHEAD > self._built_to:
            self._build_to(self._built_to + NEXT_STRETCH)
            self.has_grown = True
        span = (left - self._left) // CELL, (right - self._left) // CELL
        if span not in self._surveys:
            cells = slice(max(int(span[0]), 0), max(int(span[1]) + 1, 0))
            self._surveys[span] = Survey(
                move=min(self._moves[cells], default=LONGEST_MOVE),
                rise=max(self._rises[cells], default=0.0),
                dip=max(self._dips[cells], default=0.0),
                has_roof=any(self._roofed[cells]),
                is_cramped=any(self._cramped[cells]),
            )
        return self._surveys[span]

    def set_iterations(self, iterations: int) -> None:
        self.space.iterations = self.iterations = iterations

    def touches_disc(self, x: float, y: float, radius: float) -> bool:
        """Whether the ground, a roof or an obstacle in play does. The car's own shapes do not."""
        if self.space.point_query_nearest((x, y), radius, PART_FILTER):
            return True
        return any(roof.buries(x, y) for roof in self._outlines[1:])

    def buries(self, x: float, y: float) -> bool:
        return any(outline.buries(x, y) for outline in self._outlines)

    def _touch_roof(self, *_collision: object) -> None:
        if not self.roof_contacts:
            self.has_new_roof_contact = True
            self.set_iterations(CRASH_ITERATIONS)  # in time for this very step
        self.roof_contacts += 1

    def _leave_roof(self, *_collision: object) -> None:
        self.roof_contacts -= 1

    def _build_to(self, right: float) -> None:
        segments = []
        for outline in self._outlines:
            segments += outline.segments(self.space.static_body, self._built_to, right)
        self._built_to = right
        # Coarse to fine: added from left to right, pymunk's search tree would be one long branch.
        order = sorted(range(len(segments)), key=lambda index: -_power_of_two_in(index + 1))
        self.space.add(*(segments[index] for index in order))
        self.segment_count += len(segments)

    def _cell_of(self, x: Floats) -> Ints:
        return ((x - self._left) / CELL).astype(np.int64).clip(0, self._cells - 1)

    def _least(self, values: Floats, most: float, starts: Floats, ends: Floats) -> Floats:
        """For each cell, the least value of any segment that crosses it."""
        least = np.full(self._cells, most)
        first, last = np.sort([self._cell_of(starts[:, 0]), self._cell_of(ends[:, 0])], axis=0)
        np.minimum.at(least, first, values)
        for index in np.flatnonzero((last > first) & (values < most)):
            cells = least[first[index] : last[index] + 1]
            np.minimum(cells, values[index], out=cells)
        return least

    def _crevices(self, starts: Floats, ends: Floats, track: Track) -> Mask:
        """Cells with a wall going down and a wall going up close by."""
        run, rise = (ends - starts).T
        banks = [x for pit in track.bridged_pits for x in (pit.left, pit.right)]
        rise[np.isin(starts[:, 0], banks) & (run == 0)] = 0  # no car gets down there
        feet = self._cell_of(np.where(rise < 0, ends[:, 0], starts[:, 0]))
        near = []
        for height in (rise, -rise):
            walls = np.bincount(feet, height * (height > WALL_SLOPE * abs(run)), self._cells)
            near.append(np.convolve(walls > WALL_HEIGHT, np.ones(5), "same") > 0)
        both: Mask = near[0] & near[1]
        return both


def _power_of_two_in(number: int) -> int:
    """The largest that divides it: 4 for 12."""
    return number & -number


def _cache_size(ground: Ground) -> int:
    """Capped, so that a few of even the longest tracks are kept."""
    return min(ground.segment_count + 400, KEPT_SEGMENTS // 4)


_idle = LRUCache[tuple[Track, bool], Ground](KEPT_SEGMENTS, _cache_size)
_idle_lock = threading.Lock()


@atexit.register
def _free_spaces() -> None:
    """pymunk crashes if one of its objects is freed late in the interpreter's shutdown."""
    if _idle:
        _idle.clear()
        gc.collect()


@contextmanager
def borrow_ground(track: Track, breakable: bool) -> Iterator[Ground]:
    """Building the ground costs as much as a drive, so the latest ones are kept.

    A drive that raises leaves its car behind, so then the ground is not taken back.
    """
    with _idle_lock:
        ground = _idle.pop((track, breakable), None)
    ground = ground or Ground(track)
    yield ground
    if not ground.has_grown:  # the order of its segments would change the next drive
        with _idle_lock:
            _idle[track, breakable] = ground


def prepare_ground(track: Track, breakable: bool) -> None:
    """Build it ahead of a drive, on any thread."""
    with borrow_ground(track, breakable):
        pass
