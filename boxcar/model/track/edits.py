"""Edits to a track, as the editor makes them. Each gives a valid track.

An edit of the ground changes nothing where its `why_not_` function gives a reason.
An obstacle or a zone that cannot be placed raises BoxCarError.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boxcar.arrays import Floats, Mask
from boxcar.errors import BoxCarError, require_between
from boxcar.model.geometry import Point
from boxcar.model.track.obstacles import OBSTACLE_SIZES, Obstacle
from boxcar.model.track.track import MIN_LENGTH, Pit, Track
from boxcar.model.track.zones import Water, Zone

SPACING = 1.0  # m between the points that a stroke leaves
LEAST_STEP = 0.01  # m
MOST_EXAGGERATION = 100
BURIED_WATER = "Water there would lie under the ground; put it in a dip or a gap"


def blank() -> Track:
    return Track.of("My track", [(x, 0) for x in range(0, 41, 4)])


def why_not_draw(stroke: Sequence[Point]) -> str:
    if max(x for x, _ in stroke) < SPACING:
        return f"The start stays level; draw from {SPACING:g} m onwards"
    return ""


def why_not_move(index: int) -> str:
    return "The first point is the start, and stays where it is" if index == 0 else ""


def why_not_erase(track: Track, index: int) -> str:
    if np.delete(track.points[:, 0], index).max() < SPACING:
        return f"A track needs at least {SPACING:g} m of ground"
    return why_not_move(index)


def why_not_cut(track: Track, left: float, right: float) -> str:
    if not _stretches_between(track, left, right).any():
        return "A gap must lie between the start and the flag"
    return ""


def with_stroke(track: Track, stroke: Sequence[Point]) -> Track:
    """The stroke replaces the ground that it spans, and may lengthen the track."""
    if why_not_draw(stroke):
        return track
    drawn = np.array(sorted(stroke))
    left = max(drawn[0, 0], SPACING)
    right = drawn[-1, 0]
    xs = np.linspace(left, right, 1 + round((right - left) / SPACING))
    ys = np.interp(xs, drawn[:, 0], drawn[:, 1])
    # The ground may overhang, so its own x does not always rise.
    rightmost_so_far = np.maximum.accumulate(track.points[:, 0])
    leftmost_to_come = np.minimum.accumulate(track.points[::-1, 0])[::-1]
    first = int((rightmost_so_far < left - SPACING / 2).sum())
    last = int((leftmost_to_come <= right + SPACING / 2).sum())
    return _spliced(track, first, last, np.column_stack([xs, ys]))


def with_point_at(track: Track, index: int, point: Point) -> Track:
    """The point stays between its neighbours. The first one is the origin, and stays put."""
    if why_not_move(index):
        return track
    points = track.points.copy()
    is_last = index + 1 >= len(points)
    right = np.inf if is_last else points[index + 1, 0] - LEAST_STEP
    left = points[index - 1, 0] + (LEAST_STEP if len(points) > 2 else SPACING)
    x, y = point
    has_room = left <= right
    x = min(max(x, left), right) if has_room else points[index, 0]
    points[index] = (x, y)
    return _rebuilt(track, points, track.grip, _gap_mask(track))


def without_point(track: Track, index: int) -> Track:
    if why_not_erase(track, index):
        return track
    return _spliced(track, index, index + 1, np.empty((0, 2)))


def with_gap_toggled(track: Track, left: float, right: float) -> Track:
    """Cut the stretches between two values of x, or mend them if they are all cut."""
    chosen = _stretches_between(track, left, right)
    gaps = _gap_mask(track)
    gaps[chosen] = not gaps[chosen].all()
    return _rebuilt(track, track.points, track.grip, gaps)


def with_obstacle(track: Track, obstacle: Obstacle) -> Track:
    if why := track.why_not(obstacle):
        message = f"The {obstacle.kind} cannot go there: it {why}"
        if obstacle.reach:
            message += f". It needs {round(obstacle.size, 1):g} m of solid ground"
        raise BoxCarError(message)
    return _with_obstacles(track, track, [*track.obstacles, obstacle])


def with_bridge(track: Track, left: float, right: float) -> Track:
    """Over the gap between two values of x, which is cut first if there is none."""
    middle = (left + right) / 2
    cut = track if track.pit_at(middle) else with_gap_toggled(track, left, right)
    pit = cut.pit_at(middle)
    span = pit.right - pit.left if pit else 0
    sag = max(OBSTACLE_SIZES["bridge"].least, span / 10)
    bridge = Obstacle("bridge", round(middle, 4), round(sag, 4))
    return with_obstacle(cut, bridge)


def with_obstacle_at(track: Track, index: int, x: float) -> Track:
    moved = replace(track.obstacles[index], x=round(x, 4))
    return with_obstacle(without_obstacle(track, index), moved)


def without_obstacle(track: Track, index: int) -> Track:
    others = track.obstacles[:index] + track.obstacles[index + 1 :]
    return _with_obstacles(track, track, others)


def with_zone(track: Track, zone: Zone) -> Track:
    """Raises BoxCarError if it overlaps its like, is off the track, or is water that is buried."""
    zoned = track.with_zones([*track.zones, zone])
    if isinstance(zone, Water) and zone.level <= _lowest_ground(track, zone.left, zone.right):
        raise BoxCarError(BURIED_WATER)
    return replace(zoned, name=_edited_name(track))


def without_zone(track: Track, zone: Zone) -> Track:
    others = [other for other in track.zones if other != zone]
    return replace(track.with_zones(others), name=_edited_name(track))


def pool_at(track: Track, point: Point) -> Water:
    """The water that fills a dip up to this point. Raises BoxCarError if there is no such dip."""
    x, level = point
    ground, _ = track.surface()
    xs = np.maximum.accumulate(ground[:, 0])
    if level <= np.interp(x, xs, ground[:, 1]):
        raise BoxCarError(BURIED_WATER)
    dry = np.flatnonzero(ground[:, 1] >= level)
    behind = dry[xs[dry] <= x]
    ahead = dry[xs[dry] > x]
    if not (len(behind) and len(ahead)):
        raise BoxCarError("Water there would spill away; click in a dip, or drag to give it ends")
    left = _shore(ground[behind[-1]], ground[behind[-1] + 1], level)
    right = _shore(ground[ahead[0]], ground[ahead[0] - 1], level)
    return Water(left, right, level)


def _shore(dry: Floats, wet: Floats, level: float) -> float:
    """The x at which the ground between two points meets the water."""
    return float(np.interp(level, [wet[1], dry[1]], [wet[0], dry[0]]))


def _lowest_ground(track: Track, left: float, right: float) -> float:
    ground, _ = track.surface()
    if left >= ground[-1, 0]:
        return float(ground[-1, 1])
    points, _, _ = _clipped(ground, left, right)
    return float(points[:, 1].min())


def _spliced(track: Track, first: int, last: int, fresh: Floats) -> Track:
    """Points first to last give way to fresh ones, joined by plain ground."""
    points = np.concatenate([track.points[:first], fresh, track.points[last:]])
    before = slice(None, first - 1)  # the stretches that stay, on either side
    after = slice(last, None)
    joins = len(points) - 1 - len(track.grip[before]) - len(track.grip[after])
    grip = np.concatenate([track.grip[before], np.ones(joins), track.grip[after]])
    was_gap = _gap_mask(track)
    gaps = np.concatenate([was_gap[before], np.zeros(joins, bool), was_gap[after]])
    return _rebuilt(track, points, grip, gaps)


def _stretches_between(track: Track, left: float, right: float) -> Mask:
    starts = track.points[:-1, 0]
    ends = track.points[1:, 0]
    return (ends > left) & (starts <= right) & (ends > starts)


def _gap_mask(track: Track) -> Mask:
    return np.isin(np.arange(len(track.grip)), track.gaps)


def _rebuilt(track: Track, points: Floats, grip: Floats, gaps: Mask) -> Track:
    """Obstacles and zones stay where they still can."""
    ground = Track.of(track.name, points, grip, np.flatnonzero(gaps).tolist(), track.roofs)
    ground = ground.with_zones(zone for zone in track.zones if zone.left < ground.length)
    return _with_obstacles(track, ground, track.obstacles)


def _with_obstacles(before: Track, ground: Track, obstacles: Sequence[Obstacle]) -> Track:
    """`ground` with those of the obstacles that can stand on it, named after `before`."""
    standing = [obstacle for obstacle in obstacles if not ground.why_not(obstacle)]
    # A bridge is filed under its pit, so that of two over one gap the later stays.
    kept: dict[Pit | int, Obstacle] = {}
    for index, obstacle in enumerate(standing):
        pit = ground.pit_at(obstacle.x)
        kept[pit or index] = obstacle
    return replace(ground.with_obstacles(list(kept.values())), name=_edited_name(before))


def _edited_name(before: Track) -> str:
    is_named_by_recipe = before.name == str(before.recipe)
    return f"edited {before.name}" if is_named_by_recipe else before.name


def cut_out(track: Track, left: float, right: float) -> Track:
    """The stretch between two distances, as a track of its own."""
    latest_left = right - MIN_LENGTH
    is_long_enough = left <= latest_left
    is_within = left >= 0 and latest_left <= track.length - MIN_LENGTH + 1e-4
    if not (is_long_enough and is_within):
        raise BoxCarError(
            f"cannot cut {left:g} to {right:g} m out of a track of {track.length:,.1f} m; "
            f"choose at least {MIN_LENGTH:g} m within it"
        )
    points, first, last = _clipped(track.points, left, right)
    gaps = [gap - first for gap in track.gaps if first < gap < last - 1]
    roofs = []
    for roof in track.roofs:
        if roof[0, 0] < right and roof[-1, 0] > left:
            part, _, _ = _clipped(roof, left, right)
            roofs.append(part)
    ground = Track.of(track.name, points, track.grip[first:last], gaps, roofs)
    ground = ground.with_zones(_zones_from(track, start=points[0], length=ground.length))
    moved = [replace(obstacle, x=round(obstacle.x - left, 4)) for obstacle in track.obstacles]
    return _with_obstacles(track, ground, moved)


def _zones_from(track: Track, start: Floats, length: float) -> list[Zone]:
    """Those on a stretch of this length, measured from its `start`."""
    kept = []
    for zone in track.zones:
        moved = zone.moved(-start[0], -start[1])
        if moved.right < LEAST_STEP or moved.left > length - LEAST_STEP:
            continue
        if isinstance(moved, Water) and moved.left < 0 and moved.level > 0:
            raise BoxCarError(
                f"a track cut at {start[0]:g} m would start under water; cut it before "
                f"{zone.left:.1f} m or after {zone.right:.1f} m"
            )
        kept.append(moved)
    return kept


def exaggerated(track: Track, factor: float) -> Track:
    """With its heights multiplied, and those of its water. Roofs keep their clearance."""
    require_between("exaggerate", factor, 0, MOST_EXAGGERATION)
    xs = np.maximum.accumulate(track.points[:, 0])
    ys = track.points[:, 1]
    roofs = []
    for roof in track.roofs:
        ground_below = np.interp(roof[:, 0], xs, ys)
        raised = roof.copy()
        raised[:, 1] += ground_below * (factor - 1)
        roofs.append(raised)
    zones = [
        replace(zone, level=zone.level * factor) if isinstance(zone, Water) else zone
        for zone in track.zones
    ]
    points = track.points * (1, factor)
    ground = Track.of(track.name, points, track.grip, track.gaps, roofs, zones=zones)
    return _with_obstacles(track, ground, track.obstacles)


def _clipped(line: Floats, left: float, right: float) -> tuple[Floats, int, int]:
    """The part between two values of x, and the range of the stretches that it has."""
    xs = np.maximum.accumulate(line[:, 0])
    left = max(left, xs[0])
    right = min(right, xs[-1])
    first = int(xs.searchsorted(left, "right")) - 1
    last = int(xs.searchsorted(right))
    start = _point_on_stretch(line, first, left)
    end = _point_on_stretch(line, last - 1, right)
    return np.vstack([start, line[first + 1 : last], end]), first, last


def _point_on_stretch(line: Floats, stretch: int, x: float) -> Point:
    xs, ys = line[stretch : stretch + 2].T
    return x, float(np.interp(x, xs, ys))
