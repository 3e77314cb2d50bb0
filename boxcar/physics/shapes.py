"""Makes a shape from the outline that a trace gives a body."""

from collections.abc import Sequence

import pymunk

from boxcar.model.geometry import Point


def shape_for(body: pymunk.Body, corners: Sequence[Point], radius: float) -> pymunk.Shape:
    """With no corners a disc, with two a bar, and otherwise a polygon; all rounded by `radius`."""
    if not corners:
        return pymunk.Circle(body, radius)
    if len(corners) == 2:
        return pymunk.Segment(body, corners[0], corners[1], radius)
    return pymunk.Poly(body, corners, radius=radius)
