"""Gives every car a name."""

import colorsys
import zlib
from functools import lru_cache

from boxcar.model.car.design import develop
from boxcar.model.car.genome import Genome
from boxcar.model.car.paint import main_colour

HUES = (
    "Scarlet", "Copper", "Golden", "Lime", "Emerald", "Jade",
    "Teal", "Azure", "Indigo", "Violet", "Magenta", "Rose",
)  # fmt: skip
ANIMALS = (
    "Badger", "Beetle", "Bison", "Boar", "Cricket", "Dingo", "Falcon", "Ferret", "Gecko", "Hare",
    "Heron", "Hornet", "Ibex", "Jackal", "Lynx", "Mantis", "Marmot", "Mole", "Moose", "Newt",
    "Otter", "Panther", "Puffin", "Ram", "Rhino", "Scarab", "Stoat", "Tapir", "Viper", "Wombat",
)  # fmt: skip


@lru_cache(maxsize=256)
def nickname(genome: Genome) -> str:
    """A name from the car's colour and genes, the same every time."""
    hue = colorsys.rgb_to_hsv(*main_colour(genome.colours, develop(genome.plan, genome.code)))[0]
    colour = HUES[round(hue * len(HUES)) % len(HUES)]
    return f"{colour} {ANIMALS[zlib.crc32(genome.code) % len(ANIMALS)]}"
