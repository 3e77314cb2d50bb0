"""How each kind of part is picked up, turned and sized on the garage's board.

Points are the car's own, in metres.
"""

import math
from typing import NamedTuple

from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.car.parts.part import Part, along
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.car.parts.wing import Wing
from boxcar.model.geometry import Point

ARROW = 0.9  # m from a propeller's vertex to the handle that aims it
# Metres either side of its line, within which it is picked up.
BLADE_REACH = 0.18
WING_REACH = 0.35
OUTLINE_GAP = 0.06  # m
OUTLINE_STEPS = 24  # in half a turn


class Grips(NamedTuple):
    turn: Point  # in the part's own direction from its vertex
    size: Point  # as far from the part's centre as its size


def grips_of(part: Part, mount: Point) -> Grips:
    """`mount` is its vertex."""
    if isinstance(part, Wing):
        back, front = part.tips
        return Grips(turn=front, size=back)
    if isinstance(part, Propeller):
        return Grips(turn=along(mount, part.angle, ARROW), size=part.tips[1])
    if isinstance(part, Balloon):
        return Grips(turn=part.knot, size=along(part.centre, part.angle, part.size))
    return Grips(turn=part.centre, size=along(part.centre, part.angle, part.size))


def swings_when_dragged(part: Part) -> bool:
    """Otherwise it keeps its angle as it goes from one vertex to another."""
    return not isinstance(part, Wing | Propeller | Balloon)


def covers(part: Part, point: Point) -> bool:
    start, end, reach = _capsule(part)
    span = end - start
    offset = complex(*point) - start
    share = min(max((offset / span).real, 0), 1) if span else 0
    return abs(offset - share * span) < reach


def outline_of(part: Part) -> list[Point]:
    start, end, reach = _capsule(part)
    heading = math.atan2((end - start).imag, (end - start).real)
    outline = []
    for cap, facing in ((end, heading), (start, heading + math.pi)):
        for step in range(OUTLINE_STEPS + 1):
            angle = facing + math.pi * (step / OUTLINE_STEPS - 0.5)
            outline.append(along((cap.real, cap.imag), angle, reach + OUTLINE_GAP))
    return outline


def _capsule(part: Part) -> tuple[complex, complex, float]:
    """The ends of a line, and how far around it the part reaches."""
    if isinstance(part, Wing | Propeller):
        start, end = part.tips
        return complex(*start), complex(*end), WING_REACH if isinstance(part, Wing) else BLADE_REACH
    return complex(*part.centre), complex(*part.centre), part.radius
