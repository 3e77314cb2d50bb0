"""Every kind of part."""

from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.wheel import Wheel

PART_KINDS: tuple[type[Part], ...] = (Wheel,)
