"""Points in the plane, in metres, with y up."""

import math
from collections.abc import Sequence
from itertools import pairwise

Point = tuple[float, float]


def turn(a: Point, b: Point, c: Point) -> float:
    """Positive where the path a, b, c bends left."""
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])


def rest_height(line: Sequence[Point], x: float, half_width: float, rounding: float) -> float:
    """Lower a level bar with round ends onto a line: the height of its middle when it touches.

    The bar reaches `half_width` either side of `x`, and is `rounding` thick all round.
    """
    highest = -math.inf
    for (x0, y0), (x1, y1) in pairwise(line):
        contacts = [(x0, y0), (x1, y1)]
        if x0 != x1:
            slope = (y1 - y0) / (x1 - x0)
            uphill = math.copysign(half_width, slope) + rounding * slope / math.hypot(1, slope)
            if min(x0, x1) < x + uphill < max(x0, x1):
                contacts.append((x + uphill, y0 + slope * (x + uphill - x0)))
        for at, y in contacts:
            beyond = max(abs(at - x) - half_width, 0.0)
            if beyond <= rounding + 1e-9:
                highest = max(highest, y + math.sqrt(max(rounding**2 - beyond**2, 0.0)))
    return highest


def box(half_width: float, half_height: float) -> tuple[Point, ...]:
    """Its corners, anticlockwise around the origin."""
    signs = (1, -1), (1, 1), (-1, 1), (-1, -1)
    return tuple((across * half_width, up * half_height) for across, up in signs)
