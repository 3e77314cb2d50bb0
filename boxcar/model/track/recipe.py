"""The name of a generated track, from which it can be drawn again."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from boxcar.errors import BoxCarError, require_between
from boxcar.model.text import require_word
from boxcar.model.track.families import FAMILIES

DEFAULT_SEED = "1"
MAX_SEED_LENGTH = 60  # characters
MIN_GENERATED_LENGTH = 20.0  # m
MAX_GENERATED_LENGTH = 100_000.0  # m
MAX_DIFFICULTY = 2.0


@dataclass(frozen=True)
class Recipe:
    """Written as `family:seed`, with `,length=300` or `,difficulty=1.2` where they are set."""

    family: str = "classic"
    seed: str = DEFAULT_SEED
    length: float | None = None
    difficulty: float = 1.0

    def __post_init__(self) -> None:
        if self.family not in FAMILIES:
            raise BoxCarError(f"no track family {self.family!r}; choose {', '.join(FAMILIES)}")
        require_word("a track's seed", self.seed, MAX_SEED_LENGTH)
        if self.length is not None:
            require_between("length", self.length, MIN_GENERATED_LENGTH, MAX_GENERATED_LENGTH)
        require_between("difficulty", self.difficulty, 0, MAX_DIFFICULTY)

    @staticmethod
    def names_family(text: str) -> bool:
        head, _, _ = text.partition(",")
        family, _, _ = head.partition(":")
        return family.strip().lower() in FAMILIES

    @classmethod
    def parse(cls, text: str) -> Self:
        head, *options = (part.strip() for part in text.split(","))
        family, _, seed = (part.strip() for part in head.partition(":"))
        numbers = dict(_parse_option(option) for option in options)
        return cls(family.lower(), seed or DEFAULT_SEED, **numbers)

    def shaped(self, length: float | None, difficulty: float | None) -> Self:
        """With whichever of the two is given."""
        return replace(
            self,
            length=self.length if length is None else length,
            difficulty=self.difficulty if difficulty is None else difficulty,
        )

    @property
    def title(self) -> str:
        """In a player's words."""
        notes = []
        if self.seed != DEFAULT_SEED:
            notes.append(f"seed {self.seed}")
        if self.difficulty != 1:
            notes.append(f"difficulty {self.difficulty:g}")
        name = self.family.capitalize()
        return f"{name} ({', '.join(notes)})" if notes else name

    def __str__(self) -> str:
        text = f"{self.family}:{self.seed}"
        if self.length not in (None, FAMILIES[self.family].length):
            text += f",length={self.length}".removesuffix(".0")
        if self.difficulty != 1:
            text += f",difficulty={self.difficulty}".removesuffix(".0")
        return text


def _parse_option(option: str) -> tuple[str, float]:
    """The name and the number in, for example, `length=300`."""
    name, _, value = (part.strip() for part in option.lower().partition("="))
    if name in ("length", "difficulty"):
        with suppress(ValueError):
            return name, float(value)
    raise BoxCarError(f"expected length=N or difficulty=N in a track, not {option!r}")
