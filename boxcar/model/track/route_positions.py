"""Tells which of a route's positions are wrong, and which of its steps were never travelled."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from boxcar.arrays import Floats, Mask
from boxcar.model.track.route_series import excursions, nearby_quantile

EARTH_RADIUS = 6_371_000.0  # m
LEAST_MOVE = 2.0  # m from one point to the next
WANDER_RADIUS = 15.0  # m; a receiver that stands still stays about this near
LEAST_WANDER = 60.0  # m of path within that radius, which no bend of a road has
SHORTEST_JUMP = 50.0  # m
LONG_STEP = 8.0  # times the length that nine steps in ten keep within
MOST_LOST_POINTS = 30  # in a row, that a recording without times may lack and still count
LONGEST_TUNNEL = 1000.0  # m that a recording may lose its signal for and still count
LONGEST_STRAIGHT = 10_000.0  # m, among points that are otherwise close together
FASTEST = 100.0  # m/s
SUDDEN_SPEED = 5.0  # times the speed of the steps around
IN_LINE = math.cos(math.radians(15))


@dataclass(frozen=True)
class Way:
    """A route's points. Step n leads from point n to point n + 1."""

    places: Floats  # (n, 3), m from the centre of the Earth
    heights: Floats  # m, or NaN
    times: Floats  # s, or NaN
    segments: Floats  # the number of the segment that each point is in

    def __len__(self) -> int:
        return len(self.places)

    def only(self, kept: Mask) -> Self:
        return type(self)(
            self.places[kept], self.heights[kept], self.times[kept], self.segments[kept]
        )

    @cached_property
    def steps(self) -> Floats:
        """Their lengths over the Earth's surface, in metres."""
        chords = np.linalg.norm(np.diff(self.places, axis=0), axis=1)
        half_angles: Floats = np.arcsin(np.minimum(chords / (2 * EARTH_RADIUS), 1))
        return 2 * EARTH_RADIUS * half_angles

    @cached_property
    def speeds(self) -> Floats:
        """Of the steps in m/s, or NaN where the clock tells nothing."""
        seconds = np.diff(self.times)
        speeds = self.steps / np.where(seconds > 0, seconds, np.nan)
        believable = speeds < FASTEST
        if believable.mean() < 0.5:
            return np.full(len(speeds), np.nan)
        return speeds

    @cached_property
    def full_step(self) -> float:
        """The length that nine steps in ten keep within."""
        return float(np.quantile(self.steps, 0.9, method="lower"))


def places_on_earth(latitudes: Floats, longitudes: Floats) -> Floats:
    """In space, where neither the poles nor the date line are special."""
    north, east = np.radians(latitudes), np.radians(longitudes)
    x = np.cos(north) * np.cos(east)
    y = np.cos(north) * np.sin(east)
    z = np.sin(north)
    places: Floats = EARTH_RADIUS * np.column_stack([x, y, z])
    return places


def moving(way: Way) -> Mask:
    """The points that are at least LEAST_MOVE from the last such point."""
    kept = np.zeros(len(way), bool)
    last = None
    for index, place in enumerate(way.places.tolist()):
        if last is None or math.dist(last, place) >= LEAST_MOVE:
            kept[index] = True
            last = place
    return kept


def wandering(way: Way) -> Mask:
    """The points of paths that go on for long and get nowhere."""
    places = way.places.tolist()
    along = np.cumsum([0, *way.steps]).tolist()
    found = np.zeros(len(way), bool)
    first = 0
    while first < len(places):
        beyond = first + 1
        while beyond < len(places) and math.dist(places[first], places[beyond]) < WANDER_RADIUS:
            beyond += 1
        if along[beyond - 1] - along[first] > LEAST_WANDER:
            found[first + 1 : beyond] = True
            first = beyond
        else:
            first += 1
    return found


def strays(way: Way) -> Mask:
    """The points that lie far off the way, alone or in a short run."""
    places = way.places.tolist()
    steps = way.steps.tolist()
    is_huge = _huge_steps(way)
    is_between_segments = gaps_between_segments(way)

    def comes_back(away: int, back: int) -> bool:
        if back > away + 1 and (is_between_segments[away] or is_between_segments[back]):
            return False  # a segment may well lie elsewhere
        gap = math.dist(places[away], places[back + 1])
        if gap == 0 and not is_huge[away]:
            return False  # a planned way into a dead end and out again
        travelled_meanwhile = 2 * way.full_step * (back + 1 - away)
        detour = min(steps[away], steps[back])
        return bool(gap < detour / 10 or gap < min(detour, travelled_meanwhile))

    untimed_suspects = _long_steps(way) | is_huge
    suspects = np.where(np.isnan(way.speeds), untimed_suspects, _too_fast(way))
    return excursions(suspects, comes_back)


def jumps(way: Way) -> Mask:
    """The steps that were not travelled: the receiver was paused, or it was lost."""
    is_long = _long_steps(way)
    if _looks_planned(way, is_long):
        is_straight = ~_huge_steps(way)
    else:
        is_straight = np.zeros(len(is_long), bool)
    is_far = way.steps > MOST_LOST_POINTS * np.median(way.steps)
    untimed_jumps = is_long & is_far & ~is_straight

    pace = way.speeds / _nearby_speeds(way)
    keeps_pace = (pace > 1 / 3) & (pace < 2)
    is_travelled = keeps_pace & (is_straight | (way.steps < LONGEST_TUNNEL))
    timed_jumps = _too_fast(way) | (is_long & ~is_travelled)
    return np.where(np.isnan(way.speeds), untimed_jumps, timed_jumps)


def gaps_between_segments(way: Way) -> Mask:
    """The steps from one segment to the next that are too long to be part of the way."""
    is_between: Mask = np.diff(way.segments) != 0
    return is_between & (way.steps > SHORTEST_JUMP)


def _long_steps(way: Way) -> Mask:
    return way.steps > max(SHORTEST_JUMP, LONG_STEP * way.full_step)


def _huge_steps(way: Way) -> Mask:
    return way.steps > max(LONGEST_STRAIGHT, 100 * float(np.median(way.steps)))


def _nearby_speeds(way: Way) -> Floats:
    believable = way.speeds < FASTEST
    if not believable.any():
        return way.speeds
    speeds = np.where(believable, way.speeds, np.median(way.speeds[believable]))
    return nearby_quantile(speeds, 0.75, reach=15)


def _too_fast(way: Way) -> Mask:
    limits = np.minimum(SUDDEN_SPEED * _nearby_speeds(way), FASTEST)
    return (way.steps > SHORTEST_JUMP) & (way.speeds > limits)


def _looks_planned(way: Way, is_long: Mask) -> bool:
    """A receiver spaces its points evenly. A planner does not, and leads into its straights."""
    if way.full_step > 2.5 * np.median(way.steps):
        return True
    headings = np.diff(way.places, axis=0) / np.maximum(way.steps, LEAST_MOVE)[:, None]
    goes_straight_on = (headings[:-1] * headings[1:]).sum(axis=1) > IN_LINE
    at_start = np.append(False, goes_straight_on)
    at_end = np.append(goes_straight_on, False)
    return bool((at_start | at_end)[is_long].all())
