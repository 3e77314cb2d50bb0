"""The terrain families. Each draws a stretch of ground that gets harder along its length."""

import math
from collections.abc import Callable
from typing import NamedTuple

from boxcar.model.track.machine_families import chasm, cliff, gale, lake, triathlon
from boxcar.model.track.terrain_pen import Region, TerrainPen

Draw = Callable[[TerrainPen, float], None]
REGION_LENGTH = 20.0  # m of one kind of ground on the endless track, at least


def classic(pen: TerrainPen, end: float) -> None:
    trend = 0.0
    for _ in pen.until(end):
        roughness = pen.ramped(0.8, 1.05)
        # Leaning against the recent slope keeps steep tiles from stacking into a wall.
        angle = pen.between(-roughness, roughness) - 0.4 * trend
        angle = min(max(angle, -roughness), roughness)
        trend = 0.6 * trend + angle
        pen.tile(1.5, angle)


def hills(pen: TerrainPen, end: float) -> None:
    for count in pen.until(end):
        width = pen.between(7, 14)
        steepest = pen.ramped(0.85, 1.45) * pen.between(0.75, 1)
        direction = 1 if count % 2 == 0 else -1
        pen.curve(width, direction * steepest * width * 2 / math.pi)


def peak(pen: TerrainPen, end: float) -> None:
    for count in pen.until(end):
        eased = min(1.0, (count + 1) / 4)
        slope = eased * pen.ramped(0.52, 0.79)
        wobble = pen.ramped(1, 1) * pen.between(-0.1, 0.1)
        pen.tile(2.0, slope + wobble)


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
        width = 0.5 + pen.ramped(7, 17) * pen.between(0.85, 1)
        drop = pen.between(0.8, 1.4)
        pen.gap(width, -drop)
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


def bridges(pen: TerrainPen, end: float) -> None:
    for count in pen.until(end - 16):
        pen.line(pen.between(3, 5))
        if count % 3 == 2:
            length = pen.between(8, 10)
            pen.place("seesaw", length, ahead=length / 2)
            pen.line(length + 3)
        span = pen.between(8, 10.5)
        sag = span * pen.ramped(0.255, 0.4) * pen.between(0.9, 1)
        pen.place("bridge", sag, ahead=span / 2)
        pen.gap(span, pen.ramped(0.85, 2.15) * pen.between(0.6, 1))
        # A step on the far bank has to be climbed with the rear wheels still on the planks.
        pen.line(0.4)
        pen.line(0, pen.ramped(0.5, 1.15) * pen.between(0.85, 1))
        pen.line(2.5)
        pen.curve(pen.between(7, 9), -pen.ramped(1.15, 2.6))
    pen.line(max(end - pen.x, 1))


def junkyard(pen: TerrainPen, end: float) -> None:
    for count in pen.until(end - 10):
        pen.line(pen.between(2, 4))
        kind = ("crate", "log", "boulder")[count % 3]
        size = pen.ramped(1.0, 1.65)
        at = 0.0
        for _ in range(2):
            width = max(size * pen.between(0.75, 1), 0.5)
            pen.place(kind, width, ahead=at + width / 2)
            at += width + pen.between(0.05, 0.5)
        if kind == "crate":
            pen.place(kind, 0.6 * width, ahead=at - width)
        pen.line(at + pen.between(0.5, 1.5))
        # A kerb stops whatever is pushed, so that in the end it has to be climbed.
        pen.line(0.3, pen.ramped(0.35, 0.6))
        pen.line(pen.between(2, 3))
        pen.line(2.5, -pen.ramped(0.35, 0.6))
    pen.line(max(end - pen.x, 1))


def endless(pen: TerrainPen, end: float) -> None:
    """Other families in turn, each as a share of the difficulty at which no car passes it."""
    ceilings: dict[Draw, float] = {classic: 1.75, hills: 2.0, rubble: 2.2, stairs: 2.15, ice: 1.5}
    difficulty = pen.difficulty
    order: list[Draw] = []
    pen.length = math.inf  # so that `ramped` no longer depends on where the track is cut
    for _ in pen.until(end):
        if not order:
            order = sorted(ceilings, key=lambda _: pen.between(0, 1))  # shuffled
        leg = order.pop()
        pen.regions.append(Region(pen.x, leg.__name__))
        for _ in pen.until(pen.x + REGION_LENGTH):
            # Quickly up to what a young population manages, and from there very slowly.
            share = min(0.74 - 0.44 * math.exp(-pen.x / 30) + pen.x / 3500, 2.0)
            pen.difficulty = difficulty * ceilings[leg] * share
            leg(pen, pen.x + 12)
        pen.line(3)


class Family(NamedTuple):
    draw: Draw
    length: float  # m, unless a recipe sets another
    about: str
    needs: str = "none"  # the parts that a run on it gets, unless it is told otherwise


FAMILIES = {
    "classic": Family(classic, length=200, about="Rough tiles that reward a long, stable car"),
    "hills": Family(hills, length=250, about="Steep rolling hills that reward momentum"),
    "peak": Family(peak, length=150, about="One long climb that rewards grip and low gearing"),
    "stairs": Family(stairs, length=150, about="Flights of steps that reward big wheels"),
    "jumps": Family(jumps, length=250, about="Ramps and gaps that reward speed and level flight"),
    "rubble": Family(rubble, length=150, about="Boulders that reward clearance and soft springs"),
    "tunnel": Family(tunnel, length=200, about="A sinking roof that rewards a low car"),
    "ice": Family(ice, length=250, about="Slippery slopes that reward a good run-up"),
    "speedway": Family(speedway, length=500, about="Open road that rewards high gearing"),
    "gauntlet": Family(gauntlet, length=400, about="The nine families above in a row"),
    "bridges": Family(
        bridges, length=160, about="Sagging bridges and see-saws that reward reach and grip"
    ),
    "junkyard": Family(
        junkyard, length=120, about="Loose crates, logs and boulders to push or climb"
    ),
    "endless": Family(endless, length=2000, about="Ever harder ground that nobody finishes"),
    "lake": Family(lake, 80, "Deep water that takes a boat", needs="float,propeller"),
    "chasm": Family(chasm, 85, "A runway and a gap that take an aeroplane", needs="propeller,wing"),
    "cliff": Family(cliff, 50, "Sheer walls that take an airship", needs="propeller,balloon"),
    "gale": Family(
        gale, 90, "Hills into gusts that reward a low, heavy car", needs="propeller,wing"
    ),
    "triathlon": Family(triathlon, 100, "Land, water and air, for one machine", needs="all"),
}
