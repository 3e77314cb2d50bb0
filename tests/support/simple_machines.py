"""Machines on a light and symmetric chassis, simple enough for theory."""

import math

from boxcar.model.car.design import Design
from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.car.parts.float import Float
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.car.parts.wing import Wing

RIM = ((1.2, 0), (0.4, 0.3), (0, 0.4), (-0.4, 0.3), (-1.2, 0), (-0.4, -0.2), (0, -0.2), (0.4, -0.2))
NOSE, TOP, TAIL, KEEL = 0, 2, 4, 6
UP, DOWN = math.pi / 2, -math.pi / 2


def machine(*parts, gearing=12.0):
    """Each part is its kind, vertex, angle and size."""
    grown = (
        kind.grown(slot, vertex, RIM[vertex], angle, size)
        for slot, (kind, vertex, angle, size) in enumerate(parts)
    )
    return Design(RIM, tuple(grown), spring_frequency=2.0, density=2.0, gearing=gearing)


def wheels(size=0.4):
    return (Wheel, NOSE, DOWN, size), (Wheel, TAIL, DOWN, size)


def floats(size=0.6):
    return (Float, NOSE, DOWN, size), (Float, TAIL, DOWN, size)


def balloons(count, size=1.2):
    return [(Balloon, TOP, UP, size)] * count


def propeller(size=0.5, vertex=TOP, angle=0.0):
    return Propeller, vertex, angle, size


def wings():
    """The front one is set higher, so that the machine holds its angle to the air."""
    return (Wing, 1, 0.06, 1.0), (Wing, TAIL, 0.0, 1.0)
