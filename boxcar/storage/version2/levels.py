"""The levels that a word gave in release 2.0.0. Never change them: stored runs rest on this."""

import math
import zlib
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple


class Kind(NamedTuple):
    noun: str
    demand: str
    needs: str
    family: str
    length: float
    ceiling: float
    gravity: float = 9.81
    breakable: bool = False
    cargo: str | None = None


SIMPLE = {
    "rough": Kind(
        noun="Trail",
        demand="Cross the rough ground",
        needs="climber",
        family="classic",
        length=70.0,
        ceiling=1.25,
    ),
    "tunnel": Kind(
        noun="Tunnel",
        demand="Stay low to get under the roof",
        needs="low",
        family="tunnel",
        length=110.0,
        ceiling=1.72,
    ),
    "stairs": Kind(
        noun="Steps",
        demand="Climb the stairs",
        needs="climber",
        family="stairs",
        length=55.0,
        ceiling=1.14,
    ),
    "crate": Kind(
        noun="Delivery",
        demand="Deliver the crate",
        needs="carrier",
        family="classic",
        length=70.0,
        ceiling=0.7,
        cargo="crate",
    ),
    "jumps": Kind(
        noun="Leap",
        demand="Go fast enough to clear the gaps",
        needs="fast",
        family="jumps",
        length=150.0,
        ceiling=1.6,
    ),
    "hills": Kind(
        noun="Hills",
        demand="Keep enough speed for the hills",
        needs="strong",
        family="hills",
        length=110.0,
        ceiling=1.38,
    ),
    "rubble": Kind(
        noun="Scree",
        demand="Get over the rocks",
        needs="climber",
        family="rubble",
        length=55.0,
        ceiling=1.16,
    ),
    "ice": Kind(
        noun="Glacier",
        demand="Take a run at the ice",
        needs="fast",
        family="ice",
        length=120.0,
        ceiling=1.22,
    ),
    "peak": Kind(
        noun="Summit",
        demand="Grip all the way to the top",
        needs="strong",
        family="peak",
        length=70.0,
        ceiling=1.125,
    ),
    "bridges": Kind(
        noun="Gorge",
        demand="Climb out of the sagging bridges",
        needs="strong",
        family="bridges",
        length=80.0,
        ceiling=0.9,
    ),
    "junkyard": Kind(
        noun="Yard",
        demand="Push through the junk, or climb it",
        needs="climber",
        family="junkyard",
        length=60.0,
        ceiling=0.97,
    ),
    "barrel": Kind(
        noun="Brewery",
        demand="Keep the barrel from rolling off",
        needs="carrier",
        family="hills",
        length=90.0,
        ceiling=0.74,
        cargo="barrel",
    ),
    "eggs": Kind(
        noun="Farm",
        demand="Deliver the eggs unbroken",
        needs="carrier",
        family="classic",
        length=70.0,
        ceiling=0.41,
        cargo="eggs",
    ),
    "mars": Kind(
        noun="Crater",
        demand="Stay upright in the weak gravity of Mars",
        needs="low",
        family="hills",
        length=90.0,
        ceiling=1.25,
        gravity=3.71,
    ),
    "heavy": Kind(
        noun="Giant",
        demand="Climb under twice the gravity",
        needs="strong",
        family="hills",
        length=90.0,
        ceiling=1.09,
        gravity=18.0,
    ),
    "breakable": Kind(
        noun="Drop",
        demand="Land gently, or lose your wheels",
        needs="fast",
        family="jumps",
        length=150.0,
        ceiling=1.43,
        breakable=True,
    ),
}
COMBINED = {
    "crate stairs": Kind(
        noun="Removal",
        demand="Carry the crate up the stairs",
        needs="carrier",
        family="stairs",
        length=50.0,
        ceiling=0.72,
        cargo="crate",
    ),
    "crate tunnel": Kind(
        noun="Mine",
        demand="Carry the crate under the roof",
        needs="low",
        family="tunnel",
        length=90.0,
        ceiling=0.57,
        cargo="crate",
    ),
    "barrel jumps": Kind(
        noun="Airlift",
        demand="Fly the barrel over the gaps",
        needs="fast",
        family="jumps",
        length=120.0,
        ceiling=0.9,
        cargo="barrel",
    ),
    "eggs bridges": Kind(
        noun="Crossing",
        demand="Get the eggs over the bridges",
        needs="carrier",
        family="bridges",
        length=70.0,
        ceiling=0.39,
        cargo="eggs",
    ),
    "crate mars": Kind(
        noun="Outpost",
        demand="Deliver the crate on Mars",
        needs="carrier",
        family="ice",
        length=80.0,
        ceiling=1.05,
        gravity=3.71,
        cargo="crate",
    ),
    "heavy rubble": Kind(
        noun="Quarry",
        demand="Break nothing under twice the gravity",
        needs="climber",
        family="rubble",
        length=55.0,
        ceiling=0.91,
        gravity=18.0,
        breakable=True,
    ),
}
KINDS = SIMPLE | COMBINED
FIRST = {"rough": 0.5, "tunnel": 1.1, "stairs": 0.72, "crate": 0.4, "jumps": 1.2, "hills": 1.25}
ADJECTIVES = (
    "Amber", "Broken", "Crooked", "Distant", "Echo", "Foggy", "Golden", "Hidden", "Iron", "Jolly",
    "Lonely", "Mossy", "Narrow", "Old", "Proud", "Quiet", "Rusty", "Silver", "Thunder", "Upper",
    "Velvet", "Wild", "Windy", "Badger's", "Miller's", "Rook's", "Tinker's", "Sleepy", "Last",
)  # fmt: skip


def first_levels(word: str, count: int) -> Iterator[dict[str, Any]]:
    """As the fields of stored levels."""
    for number, name in zip(range(1, count + 1), _kind_names(word), strict=False):
        kind = KINDS[name]
        share = 1 - (1 - 0.85) * math.exp((1 - number) / 8.0)
        difficulty = FIRST[name] if number <= len(FIRST) else round(kind.ceiling * share, 2)
        adjective = ADJECTIVES[(zlib.crc32(word.encode()) + 11 * number) % len(ADJECTIVES)]
        yield {
            "number": number,
            "name": f"{adjective} {kind.noun}",
            "kind": name,
            "demand": kind.demand,
            "needs": kind.needs,
            "recipe": {
                "family": kind.family,
                "seed": f"{word}/{number}",
                "length": 40.0 if number == 1 else kind.length,
                "difficulty": difficulty,
            },
            "rules": {
                "gravity": kind.gravity,
                "time_limit": None,
                "breakable": kind.breakable,
                "cargo": kind.cargo,
            },
        }


def _kind_names(word: str) -> Iterator[str]:
    yield from FIRST
    random = Random(f"expedition:{word}")
    last = "hills"
    waiting = sorted((name for name in SIMPLE if name not in FIRST), key=lambda _: random.random())
    while True:
        fitting = [name for name in waiting if KINDS[name].needs != KINDS[last].needs]
        if fitting:
            last = fitting[0]
            waiting.remove(last)
            yield last
        else:
            others = [name for name in KINDS if name not in waiting]
            waiting += sorted(others, key=lambda _: random.random())
