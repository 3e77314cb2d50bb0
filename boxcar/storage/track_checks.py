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
    points, where = np.array(ground.points, float).reshape(-1, 2), ground.where
    if len(points) < 2:
        return
    positions = np.arange(len(points))
    if points[-1, 0] < points[0, 0]:
        points, positions = points[::-1], positions[::-1]
    if (crossing := _first_crossing(points)) is not None:
        raise BoxCarError(
            f"{where(positions[crossing])}: the ground crosses itself here; "
            "list the points in order along the track"
        )
    foot = int(points[:, 0].argmax())
    rise = points[points[:, 0] == points[foot, 0], 1].max() - points[foot, 1]
    if rise > HIGHEST_LAST_WALL:
        raise BoxCarError(
            f"{where(positions[foot + 1])}: a {rise:g} m wall stands on the finish line, so no car "
            "can cross it; end the track before the wall, or go on beyond it"
        )
    order = np.argsort(points[:, 0], kind="stable")
    for roof in roofs:
        xs, ys = np.array(roof.points, float).reshape(-1, 2).T
        if len(xs) and (ys < np.interp(xs, *points[order].T)).all():
            raise BoxCarError(f"{roof.where(0)}: this roof is below the ground; raise it")


def _first_crossing(points: Floats) -> int | None:
    """The end of the first stretch that goes back far and across another, or across the ends."""
    xs = points[:, 0]
    # The run-up and the run-out are ground too.
    run_up, run_out = (xs.min() - 1, points[0, 1]), (xs.max() + 1, points[-1, 1])
    starts, ends = np.vstack([run_up, points]), np.vstack([points, run_out])
    far_back = (np.maximum.accumulate(xs) - xs > LARGEST_LOOP).nonzero()[0]
    suspects = np.union1d(far_back, far_back + 1)[: MOST_COMPARISONS // len(points)]
    for index in suspects.tolist():
        a, b = starts[index], ends[index]
        straddles = _side(a, b, starts) * _side(a, b, ends) < 0
        if (straddles & (_side(starts, ends, a) * _side(starts, ends, b) < 0)).any():
            return int(min(index, len(points) - 1))
    return None


def _side(start: Floats, end: Floats, point: Floats) -> Floats:
    along, to = (end - start).T, (point - start).T
    side: Floats = along[0] * to[1] - along[1] * to[0]
    return side
