"""Where a designer's new part goes, so that a few of them make a machine that works."""

import math
from collections.abc import Callable
from typing import NamedTuple

from boxcar.model.car import edits
from boxcar.model.car.body_plan import SPOKES
from boxcar.model.car.design import Design, develop
from boxcar.model.car.genome import Genome
from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.car.parts.float import STRUT, Float
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.car.parts.wing import Wing

CLEARANCE = 0.12  # m between a new float and the ground
FRONT_WING_ANGLE = math.radians(6)
REAR_WING_ANGLE = math.radians(2)  # less than the front one's, which keeps a flight steady
PROPELLER_ANGLE = math.radians(10)


class Fitting(NamedTuple):
    vertex: int
    angle: float  # rad, anticlockwise from forwards
    size: float  # m


def with_added_part(genome: Genome, kind: type[Part]) -> tuple[Genome, int]:
    """Needs a free slot, which is returned too."""
    slot = edits.free_slot(genome, kind)
    assert slot is not None
    design = develop(genome.plan, genome.code)
    vertex, angle, size = FITTINGS[kind](design)
    genome = edits.with_new_part(genome, slot, kind, vertex)
    genome = edits.with_part_angle(genome, slot, angle)
    return edits.with_part_size(genome, slot, size), slot


def _wheel(design: Design) -> Fitting:
    """On the lowest bare vertex, along its spoke."""
    vertex = _least_used(design, Wheel, _highest_first(design)[::-1])
    x, y = design.vertices[vertex]
    return Fitting(vertex, math.atan2(y, x), Wheel.SIZE.value(0.5))


def _float(design: Design) -> Fitting:
    """Low at either end, where it keeps the engine dry, and as large as clears the ground."""
    vertex = _least_used(design, Float, _ends_first(design))
    x, y = design.vertices[vertex]
    angle = math.atan2(-1, math.copysign(1, x))
    if not design.wheels:
        return Fitting(vertex, angle, Float.SIZE.high)
    ground = min(wheel.centre[1] - wheel.radius for wheel in design.wheels)
    centre = y + STRUT * math.sin(angle)
    return Fitting(vertex, angle, centre - ground - CLEARANCE)


def _propeller(design: Design) -> Fitting:
    """High up, where it touches nothing."""
    vertex = _least_used(design, Propeller, _highest_first(design))
    return Fitting(vertex, PROPELLER_ANGLE, Propeller.SIZE.value(0.5))


def _wing(design: Design) -> Fitting:
    vertex = _least_used(design, Wing, _ends_first(design))
    x, _ = design.vertices[vertex]
    return Fitting(vertex, FRONT_WING_ANGLE if x > 0 else REAR_WING_ANGLE, Wing.SIZE.high)


def _balloon(design: Design) -> Fitting:
    vertex = _least_used(design, Balloon, _highest_first(design))
    return Fitting(vertex, math.pi / 2, Balloon.SIZE.high)


FITTINGS: dict[type[Part], Callable[[Design], Fitting]] = {
    Wheel: _wheel,
    Float: _float,
    Propeller: _propeller,
    Wing: _wing,
    Balloon: _balloon,
}


def _least_used(design: Design, kind: type[Part], vertices: list[int]) -> int:
    """The first of those that hold the fewest parts of this kind."""
    used = [part.vertex for part in design.parts_of(kind)]
    return min(vertices, key=used.count)


def _highest_first(design: Design) -> list[int]:
    """Of two at about one height, the one nearer the middle comes first."""

    def height(vertex: int) -> float:
        x, y = design.vertices[vertex]
        return y - 0.1 * abs(x)

    return sorted(range(SPOKES), key=height, reverse=True)


def _ends_first(design: Design) -> list[int]:
    """The nose, the tail, and then from the top down."""
    nose = max(range(SPOKES), key=design.vertices.__getitem__)
    tail = min(range(SPOKES), key=design.vertices.__getitem__)
    return [nose, tail, *_highest_first(design)]
