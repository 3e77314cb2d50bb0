"""Splits CSV text into the rows that a spreadsheet would show, and loses none to a stray quote."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boxcar.errors import BoxCarError

SEPARATORS = "\t;,|"
SAMPLE_LINES = 200
MOST_COLUMNS = 1000
MOST_STRAY_QUOTES = 100  # each may cost a reading of the rest of the file
# Excel obeys this first line, and does not show it.
SEPARATOR_LINE = re.compile(r"\Asep=.\n", re.IGNORECASE)


class SheetRow(NamedTuple):
    number: int  # from 1, counting blank rows; a cell of several lines is in one row
    cells: list[str]  # without the blank ones at the end
    width: int  # with them

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def sheet_rows(text: str, key_cell: re.Pattern[str]) -> Iterator[SheetRow]:
    """The rows that are not blank.

    `key_cell` matches the whole of a cell that most rows have. It shows which separator is in
    use, and where quotes have taken several rows into one cell. That raises BoxCarError.
    """
    text = SEPARATOR_LINE.sub("", re.sub(r"\r\n?", "\n", text))
    csv.field_size_limit(max(len(text) + 1, csv.field_size_limit()))
    lines = [f"{line}\n" for line in text.split("\n")]
    sample = [line for line in lines if line.strip()][:SAMPLE_LINES]
    separator = max(SEPARATORS, key=lambda candidate: _fit(sample, candidate, key_cell))
    for number, record in enumerate(_records(lines, separator), start=1):
        cells = [cell.strip() for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise BoxCarError(f"row {number} has over {MOST_COLUMNS:,} columns")
        if any(_holds_rows(cell, separator, key_cell) for cell in cells):
            raise BoxCarError(
                f'row {number} opens a quote (") that takes in the rows below it; remove the quote'
            )
        if cells:
            yield SheetRow(number, cells, len(record))


def _fit(lines: Sequence[str], separator: str, key_cell: re.Pattern[str]) -> tuple[int, int]:
    """How many lines a separator parts a key cell from, and how many it splits at all."""
    rows = [_cells_of_line(line, separator) for line in lines]
    split = [cells for cells in rows if len(cells) > 1]
    with_key = sum(any(key_cell.fullmatch(cell.strip()) for cell in cells) for cells in split)
    return with_key, len(split)


def _records(lines: Sequence[str], separator: str) -> Iterator[list[str]]:
    """A quoted cell may run over several lines, but only if its quote is properly closed."""
    start = 0
    stray_quotes = 0
    while start < len(lines):
        rest = (lines[at] for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield next(reader)
            start += reader.line_num
        except csv.Error:
            if reader.line_num > 1:
                stray_quotes += 1
            if stray_quotes > MOST_STRAY_QUOTES:
                raise BoxCarError(
                    f'over {MOST_STRAY_QUOTES} rows open a quote (") and do not close it; '
                    "remove those quotes"
                ) from None
            yield _cells_of_line(lines[start], separator)
            start += 1


def _cells_of_line(line: str, separator: str) -> list[str]:
    """One line by itself. A quote that it leaves open is dropped."""
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    if cells and cells[-1].endswith("\n"):  # only an open quote keeps the line's end
        return cells[:-1] + cells[-1].split(separator)
    return cells


def _holds_rows(cell: str, separator: str, key_cell: re.Pattern[str]) -> bool:
    """Two stray quotes make valid CSV, with whole rows inside one cell."""
    if "\n" not in cell:
        return False
    for line in cell.split("\n"):
        # In a sentence, a space follows the comma.
        parts = re.split(rf"{re.escape(separator)}(?=\S)", line)
        if len(parts) > 1 and any(map(key_cell.fullmatch, parts)):
            return True
    return False
