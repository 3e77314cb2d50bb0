"""A line with solid ground on its right, as pymunk segments."""

import math
from bisect import bisect_left, bisect_right
from itertools import pairwise

import numpy as np
import pymunk

from boxcar.arrays import Floats
from boxcar.physics.collisions import GROUND_FILTER

THICKEST = 0.25  # m, the radius of a segment where its corners allow
MOST_ROUNDING = 0.1  # m that the segments' round ends may shave off a corner

# numpy's own versions round differently on processors with AVX-512, which changes drives.
exact_atan2 = np.vectorize(math.atan2, otypes=[float])
_tan = np.vectorize(math.tan, otypes=[float])
_cos = np.vectorize(math.cos, otypes=[float])


class Outline:
    """pymunk has no continuous collision, so the segments are fat and set below the line.

    Their tops lie on it, and a car may sink by their radius and still be pushed back out.
    """

    def __init__(self, points: Floats, grip: Floats, collision_type: int) -> None:
        self.points = points
        self._grip = grip
        self._collision_type = collision_type
        steps = np.diff(points, axis=0)
        lengths = np.hypot(*steps.T)
        self._along = steps / lengths[:, None]
        before = self._along[:-1]
        after = self._along[1:]
        sines = before[:, 1] * after[:, 0] - before[:, 0] * after[:, 1]
        cosines = (before * after).sum(axis=1)
        right_turn = exact_atan2(sines, cosines)
        half_turn = np.pad(np.clip(right_turn, 0, 3.14), 1) / 2
        # At a crest, both segments stop this many radii short, where they meet.
        self._trim = _tan(half_turn)
        crowding = 1.05 * (self._trim[:-1] + self._trim[1:]) / lengths
        rounding = (1 / _cos(np.maximum(half_turn[:-1], half_turn[1:])) - 1) / MOST_ROUNDING
        self.radii = 1 / np.maximum(crowding, rounding).clip(1 / THICKEST)
        # In a hollow they run on instead, or a sharp corner could slip down the crack between.
        hollow = np.pad(np.clip(-right_turn, 0, np.pi), 1)
        self._overrun = _tan(np.minimum(hollow, np.pi / 2) / 2)
        self._is_notch = hollow > np.pi / 2
        self._rightmost_so_far = np.maximum.accumulate(points[:, 0])
        self._leftmost_to_come = np.minimum.accumulate(points[::-1, 0])[::-1]

    def segments(self, body: pymunk.Body, left: float, right: float) -> list[pymunk.Segment]:
        """Those that begin from `left` up to `right`."""
        chosen = (self.points[:-1, 0] >= left) & (self.points[:-1, 0] < right)
        along = self._along
        trim = (self._trim - self._overrun)[:, None]
        radii = self.radii[:, None]
        down = along[:, ::-1] * (1, -1)
        starts = self.points[:-1] + radii * (down + along * trim[:-1])
        ends = self.points[1:] + radii * (down - along * trim[1:])
        # A neighbour switches a round end off. In a notch, the ends are what closes the crack.
        joined = ~self._is_notch[:, None]
        previous = starts - np.concatenate([along[:1], along[:-1]]) * joined[:-1]
        following = ends + np.concatenate([along[1:], along[-1:]]) * joined[1:]
        segments = []
        rows = np.stack([starts, ends, previous, following], axis=1)[chosen].tolist()
        for (start, end, before, after), radius, grip in zip(
            rows, self.radii[chosen].tolist(), self._grip[chosen].tolist(), strict=True
        ):
            segment = pymunk.Segment(body, start, end, radius)
            segment.set_neighbors(before, after)  # or cars snag on flat joints
            segment.friction = grip
            segment.filter = GROUND_FILTER
            if self._collision_type:
                segment.collision_type = self._collision_type
            segments.append(segment)
        return segments

    def buries(self, x: float, y: float) -> bool:
        """Whether more stretches pass above the point going right than going left."""
        first = max(bisect_left(self._rightmost_so_far, x) - 1, 0)
        last = bisect_right(self._leftmost_to_come, x)
        winding = 0
        for (x0, y0), (x1, y1) in pairwise(self.points[first : last + 1].tolist()):
            if (x0 <= x) != (x1 <= x) and y0 + (y1 - y0) * (x - x0) / (x1 - x0) > y:
                winding += 1 if x1 > x0 else -1
        return winding > 0
