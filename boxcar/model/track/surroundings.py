"""The water, the wind and the height of the air at any place along a track."""

import math
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from boxcar.model.fluids import NEARBY
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water, Wind, zone_at

CELL = 4.0  # m of track that share one skyline


class Place(NamedTuple):
    """A stretch along which nothing changes."""

    left: float
    right: float
    wind: float  # m/s
    level: float  # m, of the water's surface; minus infinity where there is none
    skyline: float  # m, the highest ground or water nearby, from which the air thins


class Surroundings:
    def __init__(self, track: Track) -> None:
        self._waters = [zone for zone in track.zones if isinstance(zone, Water)]
        self._winds = [zone for zone in track.zones if isinstance(zone, Wind)]
        self._edges = sorted({x for zone in track.zones for x in (zone.left, zone.right)})
        self._xs = np.maximum.accumulate(track.points[:, 0])
        self._ys = track.points[:, 1]
        self._places: dict[tuple[float, int], Place] = {}

    def at(self, x: float) -> Place:
        key = x // CELL, bisect_right(self._edges, x)
        if key not in self._places:
            self._places[key] = self._find(x, *key)
        return self._places[key]

    def _find(self, x: float, cell: float, edges_passed: int) -> Place:
        left = cell * CELL
        right = (cell + 1) * CELL
        skyline = self._highest_ground(left - NEARBY, right + NEARBY)
        if edges_passed > 0:
            left = max(left, self._edges[edges_passed - 1])
        if edges_passed < len(self._edges):
            right = min(right, self._edges[edges_passed])
        water = zone_at(self._waters, x)
        wind = zone_at(self._winds, x)
        level = water.level if water else -math.inf
        return Place(left, right, wind.speed if wind else 0.0, level, max(skyline, level))

    def _highest_ground(self, left: float, right: float) -> float:
        """A gap counts as a straight line from lip to lip."""
        first, last = self._xs.searchsorted([left, right])
        at_ends = np.interp([left, right], self._xs, self._ys).max()
        return float(self._ys[first:last].max(initial=at_ends))


@lru_cache(maxsize=32)
def surroundings_of(track: Track) -> Surroundings:
    return Surroundings(track)
