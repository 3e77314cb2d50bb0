"""Which shapes collide, and the labels by which callbacks tell them apart."""

import pymunk

TRACK_TYPE = 0  # the ground and its obstacles
ROOF_TYPE = 1
PANEL_TYPE = 2
PART_TYPE = 3
LOAD_TYPE = 4
FRAGILE_TYPE = 5  # a part that breaks at a touch
DEBRIS_TYPE = 6

_PARTS = 0b10
PANEL_FILTER = pymunk.ShapeFilter(group=1)
PART_FILTER = pymunk.ShapeFilter(group=1, categories=_PARTS)
# Parts are at the sides of a car, so they pass a load as they pass the chassis.
LOAD_FILTER = pymunk.ShapeFilter(mask=pymunk.ShapeFilter.ALL_MASKS() ^ _PARTS)
# A bridge's planks overlap each other and the banks that they hang from.
GROUND_FILTER = pymunk.ShapeFilter(group=2)
