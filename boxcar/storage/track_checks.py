"""Refuses shapes in a user's track file that can only be slips, and says where they are."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError
from boxcar.model.geometry import Point

LARGEST_LOOP = 3.0  # m; other games' terrain ties knots of this size, and they do no harm
HIGHEST_LAST_WALL = 1.5  # m
MOST_COMPARISONS = 50_000_000


class Drawn(NamedTuple):
    points: Sequence[Point]
    where: Callable[[int], str]  # such as "line 4", for a point's position


def require_drivable(ground: Drawn, roofs: Sequence[Drawn]) -> None:
    points = np.array(ground.points, float).reshape(-1, 2)
    if len(points) < 2:
        return
    positions = np.arange(len(points))
    if points[-1, 0] < points[0, 0]:
        points, positions = points[::-1], positions[::-1]
    crossing = _first_crossing(points)
    if crossing is not None:
        raise BoxCarError(
            f"{ground.where(positions[crossing])}: the ground crosses itself here; "
            "list the points in order along the track"
        )
    xs, ys = points.T
    foot = int(xs.argmax())
    rise = ys[xs == xs[foot]].max() - ys[foot]
    if rise > HIGHEST_LAST_WALL:
        raise BoxCarError(
            f"{ground.where(positions[foot + 1])}: a {rise:g} m wall stands on the finish line, "
            "so no car can cross it; end the track before the wall, or go on beyond it"
        )
    order = np.argsort(xs, kind="stable")
    for roof in roofs:
        roof_xs, roof_ys = np.array(roof.points, float).reshape(-1, 2).T
        if not len(roof_xs):
            continue
        ground_ys = np.interp(roof_xs, xs[order], ys[order])
        if (roof_ys < ground_ys).all():
            raise BoxCarError(f"{roof.where(0)}: this roof is below the ground; raise it")


def _first_crossing(points: Floats) -> int | None:
    """The end of the first stretch that goes back far and across another, or across the ends."""
    xs = points[:, 0]
    # The run-up and the run-out are ground too.
    run_up = (xs.min() - 1, points[0, 1])
    run_out = (xs.max() + 1, points[-1, 1])
    starts = np.vstack([run_up, points])
    ends = np.vstack([points, run_out])
    far_back = np.flatnonzero(np.maximum.accumulate(xs) - xs > LARGEST_LOOP)
    suspects = np.union1d(far_back, far_back + 1)[: MOST_COMPARISONS // len(points)]
    for index in suspects.tolist():
        start, end = starts[index], ends[index]
        # Two stretches cross if each has its ends on both sides of the other.
        they_straddle_it = _side(start, end, starts) * _side(start, end, ends) < 0
        it_straddles_them = _side(starts, ends, start) * _side(starts, ends, end) < 0
        if (they_straddle_it & it_straddles_them).any():
            return int(min(index, len(points) - 1))
    return None


def _side(start: Floats, end: Floats, point: Floats) -> Floats:
    """Positive if the point is to the left of the line from start to end, and negative if right."""
    along_x, along_y = (end - start).T
    to_x, to_y = (point - start).T
    side: Floats = along_x * to_y - along_y * to_x
    return side
