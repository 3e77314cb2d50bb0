"""The terrain families that call for more than wheels."""

import math

from boxcar.model.track.terrain_pen import TerrainPen
from boxcar.model.track.zones import STRONGEST_WIND, Water, Wind

WATER_DEPTH = 5.0  # m; more than any car can wade
SCREE_GRIP = 0.2
RUNWAY_SLOPE = 0.12


def lake(pen: TerrainPen, end: float) -> None:
    for _ in pen.until(end - 18):
        pen.line(pen.between(1, 3))
        _water(pen, min(pen.between(18, 26), end - pen.x - 18), pen.ramped(0.45, 0.65))
        _rocks(pen, pen.x + 6, pen.ramped(0.4, 0.55))
    _finish(pen, end)
    pen.zones.append(Wind(0, end, -2 * pen.difficulty))


def chasm(pen: TerrainPen, end: float) -> None:
    for _ in pen.until(end - 19):
        share = min(1.0, (end - pen.x) / 85)
        _flight(pen, runway=share * pen.between(30, 34), width=share * pen.between(34, 38))
        pen.line(share * 12)
    _finish(pen, end)


def cliff(pen: TerrainPen, end: float) -> None:
    for _ in pen.until(end - 14):
        pen.line(pen.between(0.5, 1.5))
        # Loose scree that steepens into a wall, so that a little more lift gets a little further.
        for angle in (0.35, 0.55, 0.7, 0.85, 1.0, 1.15):
            pen.line(1.7 * math.cos(angle), 1.7 * math.sin(angle), SCREE_GRIP)
        pen.line(0.3, pen.ramped(1.2, 7) * pen.between(0.9, 1.1), SCREE_GRIP)
        pen.line(pen.between(7, 9))
    _finish(pen, end)


def gale(pen: TerrainPen, end: float) -> None:
    for count in pen.until(end):
        left = pen.x
        for _ in pen.until(left + pen.between(12, 18)):
            width = pen.between(5, 8)
            pen.curve(width, pen.ramped(0.35, 0.55) * width * pen.between(0.7, 1))
            pen.curve(pen.between(4, 6), -pen.between(0.8, 1.6))
        is_lull = count % 3 == 2
        speed = pen.ramped(4, 6) if is_lull else -pen.ramped(13, 19) * pen.between(0.85, 1)
        pen.zones.append(Wind(left, pen.x, max(speed, -STRONGEST_WIND)))


def triathlon(pen: TerrainPen, end: float) -> None:
    for _ in pen.until(end - 19):
        share = min(1.0, (end - pen.x) / 100)
        _rocks(pen, pen.x + share * 8, pen.ramped(0.25, 0.25))
        _water(pen, share * pen.between(14, 17), pen.ramped(0.3, 0.3))
        _flight(pen, runway=share * pen.between(30, 33), width=share * pen.between(21, 23))
        pen.line(share * 12)
    _finish(pen, end)


def _water(pen: TerrainPen, width: float, steepness: float) -> None:
    """Down a slipway, across deep water and up a beach of this slope."""
    left = pen.x
    level = pen.y - 0.5
    pen.line(4, -1.3)
    pen.line(2, 1.3 - WATER_DEPTH)
    pen.line(max(width, 0.5))
    pen.line(2, WATER_DEPTH - 2.2)
    pen.line(2.2 / max(steepness, 0.2), 2.2)
    pen.zones.append(Water(left, pen.x, level))


def _flight(pen: TerrainPen, runway: float, width: float) -> None:
    """A runway and a gap, with a headwind that helps a wing and holds a balloon back."""
    left = pen.x
    pen.curve(runway, -RUNWAY_SLOPE * runway)
    pen.gap(max(width * pen.difficulty, 1.0), -7.0)
    # The far side is too steep to climb, but whatever hits it higher has got further.
    pen.line(3.5, 4.0, SCREE_GRIP)
    pen.zones.append(Wind(left, pen.x, -pen.ramped(5, 5)))


def _rocks(pen: TerrainPen, end: float, roughness: float) -> None:
    for count in pen.until(end):
        pen.tile(1.5, (-1) ** count * roughness * pen.between(0.5, 1))


def _finish(pen: TerrainPen, end: float) -> None:
    pen.line(max(end - pen.x, 1))
