"""The unending sequence of levels that a word stands for. It is the same for everybody."""

import math
import re
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import islice
from random import Random

from boxcar.model.expedition.level_kinds import LEVEL_KINDS, SIMPLE_KINDS
from boxcar.model.rules import Rules
from boxcar.model.text import require_word
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track

MAX_WORD_LENGTH = 40
DATE = re.compile(r"\d{4}-\d\d-\d\d")
DIRECTION_MARKS = re.compile("[\u200e\u200f\u061c]")  # copied unseen with right-to-left words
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
FIRST_SHARE, RAMP_LEVELS = 0.85, 8.0  # of its ceiling at level 1; how slowly the rest is made up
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
    recipe: Recipe
    rules: Rules

    @property
    def track(self) -> Track:
        return generate(self.recipe)

    def __str__(self) -> str:
        return f"Level {self.number}: {self.name}"


def parse_word(value: object) -> str:
    """Letter case and spacing make no difference, and `today` stands for the date."""
    word = _plain(value)
    require_word("an expedition", word, MAX_WORD_LENGTH)
    return date.today().isoformat() if word == "today" else word


def is_same_word(typed: object, word: str) -> bool:
    """For a run that is resumed: `today` still means the day on which it began."""
    if _plain(typed) == "today":
        return DATE.fullmatch(word) is not None
    return _plain(typed) == word


def _plain(typed: object) -> str:
    text = unicodedata.normalize("NFC", DIRECTION_MARKS.sub("", str(typed)))
    return " ".join(text.casefold().split())


@lru_cache(maxsize=256)
def level_of(word: str, number: int) -> Level:
    name = next(islice(_kind_names(word), number - 1, None))
    kind = LEVEL_KINDS[name]
    share = 1 - (1 - FIRST_SHARE) * math.exp((1 - number) / RAMP_LEVELS)
    difficulty = FIRST_KINDS[name] if number <= len(FIRST_KINDS) else round(kind.ceiling * share, 2)
    length = FIRST_LENGTH if number == 1 else kind.length
    recipe = Recipe(kind.family, f"{word}/{number}", float(length), difficulty)
    adjective = ADJECTIVES[(zlib.crc32(word.encode()) + 11 * number) % len(ADJECTIVES)]
    return Level(number, f"{adjective} {kind.noun}", name, kind.demand, recipe, kind.rules)


def _kind_names(word: str) -> Iterator[str]:
    """The first kinds, then the other simple ones, and then all of them again and again."""
    yield from FIRST_KINDS
    # Python promises the same numbers in every version for random() alone.
    random, last = Random(f"expedition:{word}"), list(FIRST_KINDS)[-1]
    waiting = sorted(
        (k for k in SIMPLE_KINDS if k not in FIRST_KINDS), key=lambda _: random.random()
    )
    while True:
        fitting = [name for name in waiting if LEVEL_KINDS[name].needs != LEVEL_KINDS[last].needs]
        if fitting:
            last = fitting[0]
            waiting.remove(last)
            yield last
        else:
            waiting += sorted(
                (k for k in LEVEL_KINDS if k not in waiting), key=lambda _: random.random()
            )
