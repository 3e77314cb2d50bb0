"""Finds the columns of a table that hold its entrants' names, where that is plain."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    TEAM = auto()
    ACCOUNT = auto()
    CODE = auto()


# A heading must match whole, so that "Teacher's name" and "Name [Score]" match nothing.
FILLER_WORDS = re.compile(
    r"\b(what|is|are|please|enter|type|write|paste|here|your|you|the|of|s|full|required|optional"
    r"|votre|ton|dein|ihr|tu|complet|completo)\b"
)
PERSON = "(student|pupil|player|entrant|participant|learner|competitor)"
FIRST_AND_LAST = "(first|firstname)(and)?(last|lastname|surname)"
HEADINGS = {
    Role.NAME: (
        rf"{PERSON}|{PERSON}?name\d?|name{PERSON}|who|werbistdu"
        rf"|{FIRST_AND_LAST}(name)?|name{FIRST_AND_LAST}|nameandsurname|vorundnachname"
        "|nom|nometprénom|prénometnom|nombre|nombreyapellidos?|nome|naam|namn|navn|imięinazwisko"
        "|氏名|お?名前|姓名|이름|성명|фио"
    ),
    Role.FIRST_NAME: (
        f"{PERSON}?(first|given|fore)names?|first|vorname|prénom|voornaam|förnamn|imię|имя|名"
    ),
    Role.LAST_NAME: (
        f"{PERSON}?(last|family|second|sur)names?|last|lastinitial|nachname|familienname"
        "|nomdefamille|apellidos?|cognome|sobrenome|achternaam|efternamn|etternavn|nazwisko"
        "|фамилия|姓"
    ),
    Role.TEAM: "(team|group)(name)?|name(team|group)",
    Role.ACCOUNT: "email(address)?|username",
    Role.CODE: r"(share|car|boxcar)*code|.+boxcar\d+|código|codice|kod|コード",
}
# A number, a mark such as "3 / 5", a date or a time, or an email address.
NOT_A_NAME = re.compile(r"[\d\W]+|\d{1,4}[-/.:] ?\d.*|[^\s@]+@[^\s@]+", re.DOTALL)
NO_ANSWER = ("", "anonymous")  # the second is Microsoft Forms' word


class Column(NamedTuple):
    position: int  # from 0
    heading: str  # empty where the table gives none
    cells: list[str]

    @property
    def answers(self) -> list[str]:
        return [cell for cell in self.cells if cell.casefold() not in NO_ANSWER]

    @property
    def is_mostly_answered(self) -> bool:
        return 2 * len(self.answers) >= len(self.cells)

    @property
    def tells_rows_apart(self) -> bool:
        return 2 * len(set(self.answers)) > len(self.cells)

    @property
    def holds_words(self) -> bool:
        return not all(map(NOT_A_NAME.fullmatch, self.answers))


def folded(heading: str) -> str:
    """The same for headings that differ only in case, spacing or how accents are stored."""
    return " ".join(unicodedata.normalize("NFKC", heading).casefold().split())


def role_of(heading: str) -> Role | None:
    words = FILLER_WORDS.sub("", folded(heading).replace("_", " "))
    letters = re.sub(r"\W", "", words)
    return next((role for role in Role if re.fullmatch(HEADINGS[role], letters)), None)


def plain_name_columns(columns: Sequence[Column]) -> list[Column] | None:
    """The columns to join into a name: none if the table has no names, and None if in doubt."""
    answered = [column for column in columns if column.answers]
    worded = [column for column in answered if column.holds_words]
    if not any(column.heading for column in columns):
        if len(worded) > 1:
            return None
        addresses = [column for column in answered if "@" in column.answers[0]]
        return worded or addresses[:1]

    def headed(role: Role | None) -> list[Column]:
        return [column for column in answered if role_of(column.heading) is role]

    names = [column for column in headed(Role.NAME) if column.is_mostly_answered]
    firsts = [column for column in headed(Role.FIRST_NAME) if column.is_mostly_answered]
    lasts = headed(Role.LAST_NAME)
    unknown = [column for column in headed(None) if column.holds_words]
    if firsts and lasts:
        return firsts + lasts if len(firsts) == len(lasts) == 1 else None
    if names:
        if _is_one_person(names[0]) and not lasts:
            # As when a form records the teacher who signed in on the class's computer.
            return _only(names, rivals=unknown + headed(Role.TEAM) + firsts)
        return _whole_name(names, firsts, lasts)
    if firsts or lasts:
        # The other half may be under a heading that is not known.
        return _only(firsts + lasts, rivals=unknown)
    teams = [column for column in headed(Role.TEAM) if column.tells_rows_apart]
    if teams:
        return _only(teams, rivals=unknown)
    accounts = [column for column in headed(Role.ACCOUNT) if column.is_mostly_answered]
    if accounts:
        return _only(accounts[:1], rivals=unknown)
    return None if worded else []


def _is_one_person(names: Column) -> bool:
    return len(names.answers) > 1 and len(set(names.answers)) == 1


def _whole_name(
    names: list[Column], firsts: list[Column], lasts: list[Column]
) -> list[Column] | None:
    """Beside "Surname", "Name" may be the first name; beside "Vorname", the last."""
    name = names[0]
    halves = firsts + lasts
    if len(halves) > 1 or any(other.cells != name.cells for other in names):
        return None
    if halves and not _includes(name, halves[0]):
        return [*firsts, name, *lasts]
    return [name]


def _includes(whole: Column, part: Column) -> bool:
    pairs = zip(whole.cells, part.cells, strict=True)
    return all(folded(piece) in folded(name) for name, piece in pairs)


def _only(found: list[Column], rivals: list[Column]) -> list[Column] | None:
    """The one column found, unless another could as well be the names."""
    if any(rival.tells_rows_apart for rival in rivals):
        return None
    if any(other.cells != found[0].cells for other in found):
        return None
    return found[:1]
