"""Which shapes collide, and the labels by which callbacks tell them apart."""

import pymunk

TRACK_TYPE = 0  # the ground and its obstacles
ROOF_TYPE = 1
PANEL_TYPE = 2
TYRE_TYPE = 3
LOAD_TYPE = 4

_TYRES = 0b10
PANEL_FILTER = pymunk.ShapeFilter(group=1)
TYRE_FILTER = pymunk.ShapeFilter(group=1, categories=_TYRES)
# Wheels are at the sides of a car, so they pass a load as they pass the chassis.
LOAD_FILTER = pymunk.ShapeFilter(mask=pymunk.ShapeFilter.ALL_MASKS() ^ _TYRES)
# A bridge's planks overlap each other and the banks that they hang from.
GROUND_FILTER = pymunk.ShapeFilter(group=2)
