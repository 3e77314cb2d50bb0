"""The word that names an expedition."""

import re
import unicodedata
from datetime import date

from boxcar.errors import BoxCarError
from boxcar.model.text import require_word

MAX_WORD_LENGTH = 40
DATE = re.compile(r"\d{4}-\d\d-\d\d")
DIRECTION_MARKS = re.compile("[\u200e\u200f\u061c]")  # copied unseen with right-to-left words


def parse_word(value: object) -> str:
    """Letter case and spacing make no difference, and `today` stands for the date."""
    if isinstance(value, bool | list | dict):
        raise BoxCarError("an expedition is one word")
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
