"""Turns a route on the Earth into a track. Only distances and heights are kept."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats, Mask
from boxcar.errors import BoxCarError
from boxcar.model.text import counted
from boxcar.model.track import route_heights, route_positions
from boxcar.model.track.route_positions import LEAST_MOVE, Way
from boxcar.model.track.track import Track

MOST_JUMPS = 5_000


class Fix(NamedTuple):
    """NaN stands for whatever the file does not give."""

    latitude: float  # degrees
    longitude: float  # degrees
    elevation: float  # m
    time: float = math.nan  # s since any one moment


@dataclass
class Repairs:
    """A count of all that was mended, for the track's note."""

    wrong_positions: int = 0
    still_points: int = 0
    segments: int = 1
    jumps: int = 0
    jumped_metres: float = 0.0
    missing_heights: int = 0
    wrong_heights: int = 0
    height_jumps: int = 0
    is_smoothed: bool = False

    def notes(self) -> tuple[str, ...]:
        """One note, or none if nothing was mended."""
        done = []
        if self.wrong_positions:
            done.append(f"left out {counted(self.wrong_positions, 'stray or missing position')}")
        if self.still_points:
            done.append(f"left out {counted(self.still_points, 'point')} that hardly moved")
        if self.segments > 1:
            done.append(f"joined {self.segments} segments")
        if self.jumps:
            done.append(f"took out {counted(self.jumps, 'jump')} ({self.jumped_metres:,.0f} m)")
        if self.missing_heights:
            done.append(f"filled in {counted(self.missing_heights, 'missing height')}")
        if self.wrong_heights:
            done.append(f"replaced {counted(self.wrong_heights, 'impossible height')}")
        if self.height_jumps:
            done.append(f"took out {counted(self.height_jumps, 'jump')} in height")
        if self.is_smoothed:
            done.append("smoothed the heights")
        if not done:
            return ()
        note = f"BoxCar {', '.join(done)}"
        if self.wrong_heights or self.height_jumps or self.is_smoothed:
            note += "; `boxcar track --raw-heights` keeps the file's heights"
        return (note,)


def route_track(
    name: str,
    segments: Sequence[Sequence[Fix]],
    *,
    is_planned: bool = False,
    raw_heights: bool = False,
) -> Track:
    """The ground along a route, without a receiver's errors. Its note says what was mended.

    A route that `is_planned` has no stray points, and no jumps within a segment. With
    `raw_heights`, only positions are mended. Raises BoxCarError if too little is left.
    """
    repairs = Repairs()
    way = _located(segments, repairs)
    way = _without_standing(way, repairs)
    if not is_planned:
        way = _without_strays(way, repairs)

    is_jump = route_positions.gaps_between_segments(way)
    if not is_planned:
        is_jump |= route_positions.jumps(way)
    if is_jump.all():
        raise BoxCarError("the route's points are all in different segments, far apart")
    repairs.jumps = int(is_jump.sum())
    if repairs.jumps > MOST_JUMPS:
        raise BoxCarError(f"the route has over {MOST_JUMPS:,} jumps; export a part of it")
    repairs.jumped_metres = float(way.steps[is_jump].sum())

    along = np.append(0, np.cumsum(np.where(is_jump, 0, way.steps)))
    profile = np.column_stack([along, way.heights])
    stretches = np.split(profile, np.flatnonzero(is_jump) + 1)
    return _track_along(name, stretches, raw_heights, repairs)


def profile_track(name: str, profile: Floats, *, raw_heights: bool = False) -> Track:
    """As `route_track`, from rows of a measured distance, which never falls, and a height."""
    is_moving = np.append(True, np.diff(profile[:, 0]) > 0)
    if is_moving.sum() < 2:
        raise BoxCarError("the route's distance never changes")
    repairs = Repairs(still_points=int((~is_moving).sum()))
    return _track_along(name, [profile[is_moving]], raw_heights, repairs)


def _located(segments: Sequence[Sequence[Fix]], repairs: Repairs) -> Way:
    """The fixes that have a position on the Earth."""
    segments = [segment for segment in segments if segment]
    fixes = np.array([fix for segment in segments for fix in segment], float).reshape(-1, 4)
    lengths = [len(segment) for segment in segments]
    segment_numbers = np.repeat(np.arange(len(segments), dtype=float), lengths)
    latitudes, longitudes, heights, times = fixes.T

    is_off_earth = (np.abs(latitudes) > 90) | (np.abs(longitudes) > 360)
    kept = ~(is_off_earth | np.isnan(latitudes) | np.isnan(longitudes))
    if is_off_earth.any() and is_off_earth.sum() >= kept.sum():
        latitude, longitude = fixes[is_off_earth.argmax(), :2]
        raise BoxCarError(f"{latitude:g}, {longitude:g} is no latitude and longitude")
    kept &= ~_false_origins(latitudes, longitudes)
    if not kept.any():
        raise BoxCarError("none of the route's points has a latitude and a longitude")

    repairs.segments = len(segments)
    repairs.wrong_positions += int((~kept).sum())
    places = route_positions.places_on_earth(latitudes[kept], longitudes[kept])
    return Way(places, heights[kept], times[kept], segment_numbers[kept])


def _false_origins(latitudes: Floats, longitudes: Floats) -> Mask:
    """A receiver that is lost writes 0, 0. A made-up route may really begin there."""
    degrees_away = np.hypot(latitudes, longitudes)
    is_origin: Mask = degrees_away == 0
    passes_nearby = (degrees_away[~is_origin] < 1).any()
    return np.zeros_like(is_origin) if passes_nearby else is_origin


def _without_standing(way: Way, repairs: Repairs) -> Way:
    is_moving = route_positions.moving(way)
    # A point without a height takes one that was recorded on the same spot.
    spot_of_point = np.cumsum(is_moving) - 1
    has_height = np.isfinite(way.heights)
    spots, firsts = np.unique(spot_of_point[has_height], return_index=True)
    heights = np.full(is_moving.sum(), np.nan)
    heights[spots] = way.heights[has_height][firsts]

    moved = replace(way.only(is_moving), heights=heights)
    moved = moved.only(~route_positions.wandering(moved))
    if len(moved) < 2:
        raise BoxCarError(f"the route has no two points that are {LEAST_MOVE:g} m apart")
    repairs.still_points += len(way) - len(moved)
    return moved


def _without_strays(way: Way, repairs: Repairs) -> Way:
    is_stray = route_positions.strays(way)
    if not is_stray.any():
        return way
    repairs.wrong_positions += int(is_stray.sum())
    # The points either side of a stray may be on one spot.
    return _without_standing(way.only(~is_stray), repairs)


def _track_along(name: str, stretches: list[Floats], raw_heights: bool, repairs: Repairs) -> Track:
    """Each stretch goes on from where the last ended, so that a jump leaves no cliff."""
    stretches = [stretch for stretch in stretches if len(stretch) > 1]
    all_heights = np.concatenate(stretches)[:, 1]
    if not np.isfinite(all_heights).any():
        raise BoxCarError("the route has no elevations; export it again with them")
    if not raw_heights and not route_heights.is_on_land(all_heights).any():
        raise BoxCarError(
            f"the route has no elevations between {route_heights.LOWEST_LAND:,g} and "
            f"{route_heights.HIGHEST_LAND:,g} m; check their unit, or use --raw-heights"
        )
    repairs.missing_heights = int((~np.isfinite(all_heights)).sum())

    steps = [np.zeros((1, 2))]
    for stretch in stretches:
        along, heights = stretch.T
        if raw_heights:
            heights = route_heights.filled_in(along, heights, np.isfinite(heights))
        else:
            mended = route_heights.mended(along, heights)
            heights = mended.heights
            repairs.wrong_heights += mended.wrong
            repairs.height_jumps += mended.jumps
            repairs.is_smoothed |= mended.is_smoothed
        steps.append(np.diff(np.column_stack([along, heights]), axis=0))
    track = Track.of(name, np.concatenate(steps).cumsum(axis=0))
    return replace(track, notes=repairs.notes())
