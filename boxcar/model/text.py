"""Makes users' text safe to show, and counts things in words."""

from collections import Counter
from collections.abc import Iterable

from boxcar.errors import BoxCarError

MAX_NAME_LENGTH = 80
JOINERS = "\u200c\u200d"


def one_line(text: str) -> str:
    """Users' text without the control characters that could steer a terminal."""
    return "".join(char if is_visible(char) else " " for char in text).strip()


def is_visible(text: str) -> bool:
    """Whether it all prints. Joiners count: Persian, Hindi and emoji are spelt with them."""
    return all(char.isprintable() or char in JOINERS for char in text)


def require_word(what: str, word: str, longest: int) -> None:
    """Raises BoxCarError, with the cause, unless it can stand in a recipe."""
    if not 0 < len(word) <= longest:
        raise BoxCarError(f"{what} is a word of up to {longest} characters, not {len(word):,}")
    if "," in word:
        raise BoxCarError(f"{what} is a word without commas")
    if hidden := [char for char in word if not is_visible(char)]:
        raise BoxCarError(f"{what} cannot hold the hidden character U+{ord(hidden[0]):04X}")


def plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {plural(noun, count)}"


def made_unique(names: Iterable[str]) -> list[str]:
    """The second of a name gets a 2 after it, and so on."""
    names = list(names)
    taken = set(names)
    copies = Counter[str]()
    unique = []
    for name in names:
        copies[name] += 1
        if copies[name] == 1:
            unique.append(name)
            continue
        while f"{name} {copies[name]}" in taken:
            copies[name] += 1
        numbered = f"{name} {copies[name]}"
        taken.add(numbered)
        unique.append(numbered)
    return unique
