"""What makes the cars of a crowd recede."""

from functools import lru_cache

from boxcar.model.colour import Colour
from boxcar.render.theme import mix

HAZE = 0.15  # how much of the horizon's colour they take on


@lru_cache(maxsize=256)
def hazy(colour: Colour, haze: Colour) -> Colour:
    return mix(colour, haze, HAZE)


def strut_width(scale: float) -> int:
    """In pixels, at this many pixels to a metre."""
    return max(2, round(0.09 * scale))
