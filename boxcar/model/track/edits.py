"""Edits to a track, as the editor makes them. Each gives a new, valid track."""

from collections.abc import Sequence

import numpy as np

from boxcar.arrays import Floats, Mask
from boxcar.model.geometry import Point
from boxcar.model.track.track import Track

SPACING = 1.0  # m between the points that a stroke leaves
LEAST_STEP = 0.01  # m


def blank() -> Track:
    return Track.of("My track", [(x, 0) for x in range(0, 41, 4)])


def with_stroke(track: Track, stroke: Sequence[Point]) -> Track:
    """The stroke replaces the ground that it spans, and may lengthen the track."""
    drawn = np.array(sorted(stroke))
    left, right = max(drawn[0, 0], SPACING), drawn[-1, 0]
    if right < left:
        return track
    xs = np.linspace(left, right, 1 + round((right - left) / SPACING))
    before = int((np.maximum.accumulate(track.points[:, 0]) < left - SPACING / 2).sum())
    leftmost = np.minimum.accumulate(track.points[::-1, 0])[::-1]
    after = int((leftmost <= right + SPACING / 2).sum())
    fresh = np.column_stack([xs, np.interp(xs, *drawn.T)])
    return _spliced(track, before, after, fresh)


def with_point_at(track: Track, index: int, point: Point) -> Track:
    """The point stays between its neighbours. The first one is the origin, and stays put."""
    if index == 0:
        return track
    points, (x, y) = track.points.copy(), point
    right = points[index + 1, 0] - LEAST_STEP if index + 1 < len(points) else np.inf
    left = points[index - 1, 0] + (LEAST_STEP if len(points) > 2 else SPACING)
    points[index] = min(max(x, left), right) if left <= right else points[index, 0], y
    return _rebuilt(track, points, track.grip, _gap_mask(track))


def without_point(track: Track, index: int) -> Track:
    rest = np.delete(track.points, index, axis=0)
    if index == 0 or rest[:, 0].max() < SPACING:
        return track
    return _spliced(track, index, index + 1, np.empty((0, 2)))


def with_gap_toggled(track: Track, left: float, right: float) -> Track:
    """Cut the stretches between two values of x, or mend them if they are all cut."""
    starts, ends = track.points[:-1, 0], track.points[1:, 0]
    chosen, gaps = (ends > left) & (starts <= right) & (ends > starts), _gap_mask(track)
    gaps[chosen] = not gaps[chosen].all()
    return _rebuilt(track, track.points, track.grip, gaps)


def _spliced(track: Track, first: int, last: int, fresh: Floats) -> Track:
    """Points first to last give way to fresh ones, joined by plain ground."""
    points = np.concatenate([track.points[:first], fresh, track.points[last:]])
    joins = len(points) - 1 - len(track.grip[: first - 1]) - len(track.grip[last:])
    grip, gaps = (
        np.concatenate([values[: first - 1], np.full(joins, plain), values[last:]])
        for values, plain in ((track.grip, 1.0), (_gap_mask(track), False))
    )
    return _rebuilt(track, points, grip.astype(float), gaps.astype(bool))


def _gap_mask(track: Track) -> Mask:
    return np.isin(np.arange(len(track.grip)), track.gaps)


def _rebuilt(track: Track, points: Floats, grip: Floats, gaps: Mask) -> Track:
    name = f"edited {track.name}" if track.name == str(track.recipe) else track.name
    return Track.of(name, points, grip, np.flatnonzero(gaps).tolist(), track.roofs)
