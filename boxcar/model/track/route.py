"""Turns a route on the Earth into a track. Only distances and heights are kept."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError
from boxcar.model.text import counted
from boxcar.model.track.track import Track

EARTH_RADIUS = 6_371_000.0  # m
LEAST_MOVE = 2.0  # m; a receiver that stands still wanders by about this much
LONGEST_JOIN = 50.0  # m between two segments that counts as part of the way


class Fix(NamedTuple):
    latitude: float  # degrees
    longitude: float
    elevation: float | None  # m


def route_track(name: str, segments: Sequence[Sequence[Fix]]) -> Track:
    """Its notes say what had to be mended. Raises BoxCarError if too little is left."""
    segments = [segment for segment in segments if segment]
    fixes = [fix for segment in segments for fix in segment]
    for fix in fixes:
        if not (abs(fix.latitude) <= 90 and abs(fix.longitude) <= 360):
            raise BoxCarError(f"{fix.latitude:g}, {fix.longitude:g} is no latitude and longitude")
    stretches = _joined([_moving(segment) for segment in segments])
    kept = [fix for stretch in stretches for fix in stretch]
    if len(kept) - len(stretches) < 1:
        raise BoxCarError(f"the route has no two points that are {LEAST_MOVE:g} m apart")
    # Each stretch goes on from where the last ended, so that a pause leaves no cliff.
    steps = np.concatenate([_steps(stretch) for stretch in stretches])
    if all(fix.elevation is None for fix in kept):
        raise BoxCarError("the route has no elevations; export it again with them")
    remarks = {
        "{} recorded while standing still {} left out": len(fixes) - len(kept),
        "{} without an elevation {} given one from the neighbours": sum(
            f.elevation is None for f in kept
        ),
    }
    notes = [
        text.format(counted(n, "point"), "was" if n == 1 else "were")
        for text, n in remarks.items()
        if n
    ]
    if len(segments) > 1:
        jumps = f", leaving out {counted(len(stretches) - 1, 'jump')}" * (len(stretches) > 1)
        notes.append(f"{len(segments)} segments were joined end to end{jumps}")
    return replace(Track.of(name, np.vstack([(0, 0), steps.cumsum(axis=0)])), notes=tuple(notes))


def _metres_between(one: Fix, other: Fix) -> float:
    """The haversine formula."""
    a, b, turn = map(math.radians, (one.latitude, other.latitude, other.longitude - one.longitude))
    chord = math.sin((b - a) / 2) ** 2 + math.cos(a) * math.cos(b) * math.sin(turn / 2) ** 2
    return 2 * EARTH_RADIUS * math.asin(math.sqrt(min(chord, 1)))


def _moving(segment: Sequence[Fix]) -> list[Fix]:
    kept = [segment[0]]
    for fix in segment[1:]:
        if _metres_between(kept[-1], fix) >= LEAST_MOVE:
            kept.append(fix)
        elif kept[-1].elevation is None:
            kept[-1] = kept[-1]._replace(elevation=fix.elevation)
    return kept


def _joined(segments: list[list[Fix]]) -> list[list[Fix]]:
    stretches = segments[:1]
    for segment in segments[1:]:
        jump = _metres_between(stretches[-1][-1], segment[0])
        if jump > LONGEST_JOIN:
            stretches.append(segment)
        else:
            stretches[-1] += segment[jump < LEAST_MOVE :]
    return stretches


def _steps(stretch: list[Fix]) -> Floats:
    """From each fix to the next, along and up."""
    along = np.cumsum([0, *map(_metres_between, stretch, stretch[1:])])
    heights = np.array([fix.elevation for fix in stretch], float)
    known = np.isfinite(heights)
    heights = np.interp(along, along[known], heights[known]) if known.any() else 0 * along
    return np.diff(np.column_stack([along, heights]), axis=0)
