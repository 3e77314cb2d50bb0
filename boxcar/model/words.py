"""Cars and genes in plain words."""

import colorsys
import math
import zlib
from functools import lru_cache

from boxcar.model.design import Design, develop
from boxcar.model.genome import TUNING, Genome, Plan
from boxcar.model.mass import total_mass
from boxcar.model.paint import main_colour

MAX_NAME_LENGTH = 80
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
    hue = colorsys.rgb_to_hsv(*main_colour(genome, develop(genome.plan, genome.code)))[0]
    colour = HUES[round(hue * len(HUES)) % len(HUES)]
    return f"{colour} {ANIMALS[zlib.crc32(genome.code) % len(ANIMALS)]}"


def one_line(text: str) -> str:
    """Users' text without the control characters that could steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text).strip()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def mutations(plan: Plan, genes: tuple[int, ...]) -> list[str]:
    """Such as "length of spokes 1, 4", a phrase for each trait that changed."""
    phrases = []
    kinds = (
        ("wheel", plan.wheels, ("place", "axle", "size")),
        ("spoke", plan.spokes, ("angle", "length")),
    )
    for noun, group, names in kinds:
        for name, positions in zip(names, group.indices.T.tolist(), strict=True):
            parts = [str(part) for part, gene in enumerate(positions, 1) if gene in genes]
            if len(parts) == group.count > 1:
                phrases.append(f"{name} of every {noun}")
            elif parts:
                phrases.append(f"{name} of {noun}{'s' * (len(parts) > 1)} {', '.join(parts)}")
    return phrases + [
        TUNING[gene - plan.tuning_start] for gene in genes if gene >= plan.tuning_start
    ]


def traits(design: Design) -> list[tuple[str, str]]:
    left, bottom, right, top = design.bounds
    across = [f"{2 * wheel.radius:.1f}" for wheel in design.wheels]
    spokes = [math.hypot(*vertex) for vertex in design.vertices]
    springs = "soft" if design.spring_frequency < 1.45 else "firm"
    springs = "stiff" if design.spring_frequency > 2.1 else springs
    return [
        ("Size", f"{right - left:.1f} by {top - bottom:.1f} m"),
        ("Spokes", f"{min(spokes):.2f} to {max(spokes):.2f} m"),
        ("Wheels", f"{', '.join(across)} m across" if across else "none"),
        ("Weight", f"{total_mass(design):.0f} kg, panels {design.density:.0f} kg/m²"),
        ("Springs", f"{springs}, {design.spring_frequency:.1f} Hz"),
        ("Gearing", f"tops out at {design.top_speed * 3.6:.0f} km/h"),
    ]
