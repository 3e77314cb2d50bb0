"""Makes users' text safe to show, and counts things in words."""

from collections import Counter
from collections.abc import Iterable

MAX_NAME_LENGTH = 80


def one_line(text: str) -> str:
    """Users' text without the control characters that could steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text).strip()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def made_unique(names: Iterable[str]) -> list[str]:
    """The second of a name gets a 2 after it, and so on."""
    names, unique = list(names), list[str]()
    taken, copies = set(names), Counter[str]()
    for name in names:
        copy, copies[name] = name, copies[name] + 1
        while copies[name] > 1 and (copy := f"{name} {copies[name]}") in taken:
            copies[name] += 1
        taken.add(copy)
        unique.append(copy)
    return unique
