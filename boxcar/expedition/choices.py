"""What a player can choose on an expedition. Its progress keeps a log of them."""

from dataclasses import dataclass
from enum import StrEnum


class Action(StrEnum):
    LEAVE = "leave"  # the level, unbeaten
    RETURN = "return"  # to an earlier level
    ENTER = "enter"  # the level's winner enters the levels to come
    REST = "rest"  # it stays out of them


@dataclass(frozen=True)
class Choice:
    action: Action
    level: int
    generation: int | None  # the first that it bore on; None where that was not recorded
