"""The terrain families. Each draws a stretch of ground that gets harder along its length."""

import math
from collections.abc import Callable
from typing import NamedTuple

from boxcar.model.track.terrain_pen import TerrainPen


def classic(pen: TerrainPen, end: float) -> None:
    trend = 0.0
    for _ in pen.until(end):
        roughness = pen.ramped(0.8, 1.05)
        # Leaning against the recent slope keeps steep tiles from stacking into a wall.
        angle = min(max(pen.between(-roughness, roughness) - 0.4 * trend, -roughness), roughness)
        trend = 0.6 * trend + angle
        pen.tile(1.5, angle)


def hills(pen: TerrainPen, end: float) -> None:
    for count in pen.until(end):
        width = pen.between(7, 14)
        steepest = pen.ramped(0.85, 1.45) * pen.between(0.75, 1)
        pen.curve(width, (-1) ** count * steepest * width * 2 / math.pi)


def peak(pen: TerrainPen, end: float) -> None:
    for count in pen.until(end):
        eased = min(1.0, (count + 1) / 4)
        pen.tile(2.0, eased * pen.ramped(0.52, 0.79) + pen.ramped(1, 1) * pen.between(-0.1, 0.1))


def stairs(pen: TerrainPen, end: float) -> None:
    for count in pen.until(end):
        direction = -1 if count % 3 == 2 else 1
        pen.line(pen.between(3, 5))
        for _ in range(int(pen.between(3, 7))):
            pen.line(0, direction * pen.ramped(0.55, 1.1) * pen.between(0.8, 1))
            pen.line(pen.between(1.5, 2.2))


def jumps(pen: TerrainPen, end: float) -> None:
    for _ in pen.until(end - 20):
        pen.line(pen.between(14, 20))
        for angle in (0.08, 0.16, 0.24, 0.32):
            pen.tile(1.5, angle)
        pen.gap(0.5 + pen.ramped(7, 17) * pen.between(0.85, 1), -pen.between(0.8, 1.4))
        pen.line(8, -1.0)
    pen.line(max(end - pen.x, 1))


def rubble(pen: TerrainPen, end: float) -> None:
    for _ in pen.until(end):
        pen.line(pen.between(0.4, 2.0), pen.between(-0.1, 0.1))
        height = pen.ramped(0.65, 1.2) * pen.between(0.3, 1)
        pen.line(pen.between(0.2, 0.5), height)
        pen.line(pen.between(0.4, 0.8), pen.between(-0.08, 0.08))
        pen.line(pen.between(0.2, 0.5), -height)


def tunnel(pen: TerrainPen, end: float) -> None:
    pen.line(4)
    roof = [(pen.x, pen.y + 3.6)]
    for count in pen.until(end - 3):
        pen.tile(2.0, pen.ramped(0.3, 0.42) * pen.between(-1, 1))
        mouth = max(0.0, 1 - count / 5)
        roof.append((pen.x, pen.y + mouth + 0.8 + 1.6 / (1 + pen.ramped(0.5, 3.0))))
    if len(roof) > 1:
        pen.roofs.append(roof)
    pen.line(3)


def ice(pen: TerrainPen, end: float) -> None:
    for _ in pen.until(end):
        grip = 1 / (1 + pen.ramped(6, 12))
        width = pen.between(7, 11)
        rise = pen.ramped(4.4, 8.4) * pen.between(0.8, 1)
        pen.curve(pen.between(7, 11), pen.between(-0.5, 0.5))
        pen.curve(width, rise, grip)
        pen.curve(pen.between(6, 9), -0.6 * rise, grip)


def speedway(pen: TerrainPen, end: float) -> None:
    for _ in pen.until(end):
        pen.curve(pen.between(25, 45), pen.ramped(0.5, 2.0) * pen.between(-1, 1))


def gauntlet(pen: TerrainPen, end: float) -> None:
    legs = (speedway, tunnel, hills, jumps, ice, classic, rubble, stairs, peak)
    pen.difficulty *= 0.75  # one car has to manage them all
    for done, leg in enumerate(legs):
        if pen.x < end:
            leg(pen, pen.x + (end - pen.x) / (len(legs) - done))
            pen.line(4)


class Family(NamedTuple):
    draw: Callable[[TerrainPen, float], None]
    length: float
    about: str


FAMILIES = {
    "classic": Family(classic, 200, "Rough tiles that reward a long, stable car"),
    "hills": Family(hills, 250, "Steep rolling hills that reward momentum"),
    "peak": Family(peak, 150, "One long climb that rewards grip and low gearing"),
    "stairs": Family(stairs, 150, "Flights of steps that reward big wheels"),
    "jumps": Family(jumps, 250, "Ramps and gaps that reward speed and level flight"),
    "rubble": Family(rubble, 150, "Boulders that reward clearance and soft springs"),
    "tunnel": Family(tunnel, 200, "A sinking roof that rewards a low car"),
    "ice": Family(ice, 250, "Slippery slopes that reward a good run-up"),
    "speedway": Family(speedway, 500, "Open road that rewards high gearing"),
    "gauntlet": Family(gauntlet, 400, "Every other family in a row"),
}
