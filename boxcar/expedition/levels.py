"""The unending sequence of levels that a word stands for. It is the same for everybody."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from boxcar.expedition.level_kinds import LEVEL_KINDS, SIMPLE_KINDS
from boxcar.model.rules import Rules
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.training.settings import Settings
from boxcar.training.stage import Stage

# Each of the first levels teaches one thing, at this difficulty.
FIRST_KINDS = {
    "rough": 0.5,
    "tunnel": 1.1,
    "stairs": 0.72,
    "crate": 0.4,
    "jumps": 1.2,
    "hills": 1.25,
}
FIRST_LENGTH = 40.0  # m, so that the first level is soon over
FIRST_SHARE = 0.85  # of its kind's ceiling, that a level's difficulty starts from
RAMP_LEVELS = 8.0  # in which about two thirds of the rest is made up
ADJECTIVES = (
    "Amber", "Broken", "Crooked", "Distant", "Echo", "Foggy", "Golden", "Hidden", "Iron", "Jolly",
    "Lonely", "Mossy", "Narrow", "Old", "Proud", "Quiet", "Rusty", "Silver", "Thunder", "Upper",
    "Velvet", "Wild", "Windy", "Badger's", "Miller's", "Rook's", "Tinker's", "Sleepy", "Last",
)  # fmt: skip


@dataclass(frozen=True)
class Level:
    number: int  # from 1
    name: str
    kind: str
    demand: str
    needs: str  # the sort of car
    recipe: Recipe
    rules: Rules

    @property
    def track(self) -> Track:
        return generate(self.recipe)

    def stage(self, settings: Settings) -> Stage:
        return Stage(replace(settings, rules=self.rules), (self.track,))

    def __str__(self) -> str:
        return f"Level {self.number}: {self.name}"


def new_level(word: str, number: int) -> Level:
    """From today's table. An expedition stores each level, and never asks for it again."""
    name = next(islice(_kind_names(word), number - 1, None))
    kind = LEVEL_KINDS[name]
    share = 1 - (1 - FIRST_SHARE) * math.exp((1 - number) / RAMP_LEVELS)
    difficulty = FIRST_KINDS[name] if number <= len(FIRST_KINDS) else round(kind.ceiling * share, 2)
    length = FIRST_LENGTH if number == 1 else kind.length
    adjective = ADJECTIVES[(zlib.crc32(word.encode()) + 11 * number) % len(ADJECTIVES)]
    return Level(
        number=number,
        name=f"{adjective} {kind.noun}",
        kind=name,
        demand=kind.demand,
        needs=kind.needs,
        recipe=Recipe(kind.family, f"{word}/{number}", float(length), difficulty),
        rules=kind.rules,
    )


def _kind_names(word: str) -> Iterator[str]:
    """The first kinds, then the other simple ones, and then all of them again and again."""
    yield from FIRST_KINDS
    random = Random(f"expedition:{word}")
    last = list(FIRST_KINDS)[-1]
    waiting = _shuffled([name for name in SIMPLE_KINDS if name not in FIRST_KINDS], random)
    while True:
        fitting = [name for name in waiting if LEVEL_KINDS[name].needs != LEVEL_KINDS[last].needs]
        if fitting:
            last = fitting[0]
            waiting.remove(last)
            yield last
        else:
            waiting += _shuffled([name for name in LEVEL_KINDS if name not in waiting], random)


def _shuffled(names: list[str], random: Random) -> list[str]:
    """Python promises the same numbers in every version for random(), but not for shuffle()."""
    return sorted(names, key=lambda _: random.random())
