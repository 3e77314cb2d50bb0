"""Makes sense of a form's table: its headings, its names and its codes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from statistics import mode
from string import ascii_uppercase

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion
from boxcar.model.text import MAX_NAME_LENGTH, made_unique, one_line
from boxcar.storage.boxcar2d_code import is_boxcar2d
from boxcar.storage.lookup import car_from_code
from boxcar.storage.name_columns import NOT_A_NAME, Column, folded, plain_name_columns, role_of
from boxcar.storage.share_code import MOST_CODES_TRIED, unwrap
from boxcar.storage.sheet_rows import SheetRow, sheet_rows

MOST_ENTRIES = 10_000
TOO_MANY = f"a tournament takes at most {MOST_ENTRIES:,} entries"
MOST_TITLE_ROWS = 100
MOST_COLUMNS_LISTED = 40
CODE_START = re.compile(r"boxcar\d{1,4}:", re.IGNORECASE)
BARE_CODE = re.compile(rf"{CODE_START.pattern}[a-z0-9+-]+", re.IGNORECASE)


class TooManyEntriesError(BoxCarError):
    """Leaving some out would be unfair, so this stops the tournament."""


class NameColumnError(BoxCarError):
    """The user must say which column holds the names."""


class EntryTable:
    """Raises BoxCarError if the text cannot be read, holds no code, or leaves the names in doubt.

    `name_headings` are the user's choice of the columns to join into a name.
    """

    def __init__(self, text: str, name_headings: Sequence[str] = ()) -> None:
        most_rows = MOST_ENTRIES + MOST_TITLE_ROWS
        rows = list(islice(sheet_rows(text, BARE_CODE), most_rows + 1))
        if len(rows) > most_rows:
            raise TooManyEntriesError(TOO_MANY)
        self._code_column = _code_column(rows)
        self.header = _header(rows, self._code_column, name_headings)
        last_skipped = self.header.number if self.header else 0
        self.rows = [row for row in rows if row.number > last_skipped]
        if not self.rows:
            raise BoxCarError("the table holds no car code")
        self._width = self.header.width if self.header else mode(row.width for row in self.rows)
        self._columns = self._other_columns()
        self._names = self._name_columns(name_headings)

    @property
    def name_headings(self) -> list[str]:
        """Of the columns that the names come from. There are none if the table has no names."""
        return list(self._names)

    def name_in(self, row: SheetRow) -> str:
        cells = [row.cell(column.position) for column in self._names.values()]
        name = one_line(" ".join(cell for cell in cells if not _holds_a_code(cell)))
        return " ".join(name.split())[:MAX_NAME_LENGTH]

    def columns_in(self, row: SheetRow) -> dict[str, str]:
        """Every cell but the code's, by its heading."""
        return {heading: row.cell(column.position) for heading, column in self._columns.items()}

    def car_in(self, row: SheetRow) -> Champion:
        """Raises BoxCarError with the cause if the row does not give one car."""
        found = [at for at, cell in enumerate(row.cells) if _holds_a_code(cell)]
        if self._code_column in found or not found:
            return _only_car(row.cell(self._code_column))
        if found[0] > self._code_column and row.width > self._width:
            raise BoxCarError(
                "this row has too many cells; put quotes around any text that holds the separator"
            )
        return _only_car(row.cell(found[0]))

    def _other_columns(self) -> dict[str, Column]:
        """Each under a heading of its own. One with no heading goes by its letter."""
        headings = self.header or SheetRow(number=0, cells=[], width=0)
        columns = []
        for index in range(max(len(row.cells) for row in (headings, *self.rows))):
            cells = [row.cell(index) for row in self.rows]
            heading = " ".join(one_line(headings.cell(index)).split())
            if index != self._code_column and (heading or any(cells)):
                words = ["" if CODE_START.search(cell) else cell for cell in cells]
                columns.append(Column(index, heading, words))
        labels = (column.heading or f"column {_letters(column.position)}" for column in columns)
        return dict(zip(made_unique(labels), columns, strict=True))

    def _name_columns(self, wanted: Sequence[str]) -> dict[str, Column]:
        if wanted:
            return {heading: self._columns[heading] for heading in map(self._heading_for, wanted)}
        found = plain_name_columns(list(self._columns.values()))
        if found is None:
            raise NameColumnError(
                "which column holds the names? Choose with --name-column, "
                f"twice to join two: {self._listed_columns()}"
            )
        headings = {column.position: heading for heading, column in self._columns.items()}
        return {headings[column.position]: column for column in found}

    def _heading_for(self, wanted: str) -> str:
        if wanted in self._columns:
            return wanted
        for heading in self._columns:
            if folded(heading) == folded(wanted):
                return heading
        for heading, column in self._columns.items():
            if _letters(column.position) == wanted.upper():
                return heading
        raise NameColumnError(
            f'--name-column "{one_line(wanted):.80}" is not among the columns: '
            f"{self._listed_columns()}"
        )

    def _listed_columns(self) -> str:
        listed = []
        for heading, column in islice(self._columns.items(), MOST_COLUMNS_LISTED):
            shown = heading if column.heading else one_line(next(iter(column.answers), ""))
            listed.append(f'{_letters(column.position)} "{shown:.80}"')
        if len(self._columns) > MOST_COLUMNS_LISTED:
            listed.append("and more")
        return ", ".join(listed) or "there are only codes"


def _holds_a_code(cell: str) -> bool:
    """Whole or damaged."""
    unwrapped = unwrap(cell)
    return bool(CODE_START.search(unwrapped)) or is_boxcar2d(unwrapped)


def _code_column(rows: Sequence[SheetRow]) -> int:
    """The one that holds the most codes."""
    columns = []
    for row in rows:
        columns += [at for at, cell in enumerate(row.cells) if _holds_a_code(cell)]
    if not columns:
        raise BoxCarError("the table holds no car code")
    return mode(columns)


def _only_car(cell: str) -> Champion:
    car = car_from_code(cell)
    if car is None:
        raise BoxCarError("there is no share code in this row")
    for later in islice(CODE_START.finditer(cell), 1, MOST_CODES_TRIED):
        other = _whole_car(cell[later.start() :])
        if other and other.genome != car.genome:
            raise BoxCarError("one cell holds the codes of several cars; keep one to a row")
    return car


def _whole_car(text: str) -> Champion | None:
    with suppress(BoxCarError):
        return car_from_code(text)
    return None


def _holds_a_car(row: SheetRow) -> bool:
    return any(_whole_car(cell) for cell in row.cells)


def _header(
    rows: Sequence[SheetRow], code_column: int, name_headings: Sequence[str]
) -> SheetRow | None:
    """The row most like headings, down to the first with a car.

    A row with no sign of being headings is an entrant's, so that it is listed and not lost.
    """
    top = rows[:MOST_TITLE_ROWS]
    first_car = next(filter(_holds_a_car, top), top[-1])
    wanted = set(map(folded, name_headings))

    def signs(row: SheetRow) -> int:
        filled = [cell for cell in row.cells if cell]
        if len(filled) == 1 and len(first_car.cells) > 1:
            return 0  # a title
        if BARE_CODE.match(row.cell(code_column)):
            return 0
        known = sum(role_of(cell) is not None or folded(cell) in wanted for cell in filled)
        if row is first_car:
            return known if _shows_an_example(row.cell(code_column)) else 0
        if row.cell(code_column) and not _holds_a_code(row.cell(code_column)):
            return known + _words_above_figures(row, first_car)
        return known

    best = max((row for row in top if row.number <= first_car.number), key=signs)
    return best if signs(best) else None


def _shows_an_example(heading: str) -> bool:
    """As in "Your code, such as boxcar2:..."."""
    words = CODE_START.split(heading)[0]
    return bool(re.search(r"\b(e\.g|example|such as|like)\b", words, re.IGNORECASE))


def _words_above_figures(upper: SheetRow, lower: SheetRow) -> int:
    """Headings in any language are words, even above dates, marks and addresses."""
    count = 0
    for above, below in zip(upper.cells, lower.cells, strict=False):
        if above and NOT_A_NAME.fullmatch(below) and not NOT_A_NAME.fullmatch(above):
            count += 1
    return count


def _letters(index: int) -> str:
    """A spreadsheet's name for a column: A to Z, then AA."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]
