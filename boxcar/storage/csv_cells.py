"""Splits text into rows of cells and reads their numbers, however a spreadsheet wrote them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from boxcar.errors import BoxCarError

SEPARATORS = ("\t", ";", ",", "|", " ")
SAMPLE_LINES = 60
NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?")
# A spreadsheet's #N/A, or the ######## of a narrow column, stands for a value that is lost.
LOST_VALUE = re.compile(r"\s*#([A-Z/0]+[!?]?([,;\t]|$)|#{2,}\s*[,;\t|]|#{2,}\s+[-\d.,]+\s*$)")
MINUS = str.maketrans("−–", "--")
THOUSANDS_GAP = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")


class Row(NamedTuple):
    line: int
    cells: list[str]
    commented: bool = False

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def numbers(self) -> int:
        return sum(NUMBER.fullmatch(cell) is not None for cell in self.cells)


class Table(NamedTuple):
    separator: str
    rows: list[Row]


def split_table(text: str, most_rows: int) -> Table:
    """Without blank rows. Comments are kept only near the top, where one may be the header."""
    lines = list(islice(_numbered_lines(text), most_rows + SAMPLE_LINES))
    uncommented = ((number, line) for number, line in lines if not _is_comment(line))
    sample = list(islice(uncommented, SAMPLE_LINES))
    separator = max(SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    return Table(separator, list(_split(lines, separator)))


def decimal_mark(rows: Iterable[Row], columns: Sequence[int], separator: str) -> str:
    """The file's decimal mark; the other one may group thousands. Refuses if it cannot tell."""
    doubtful = None
    for row in rows:
        for cell in map(row.cell, columns):
            marks = re.findall("[.,]", cell)
            if not marks or not NUMBER.fullmatch(cell):
                continue
            if not _is_grouped(cell, marks[-1]):
                return str(marks[-1])
            # Where commas separate the cells, the locale's decimal mark is the point.
            if marks[-1] == "," or separator != ",":
                doubtful = doubtful or (row.line, cell)
    if doubtful:
        line, cell = doubtful
        raise BoxCarError(
            f"line {line}: {cell} could be a decimal or thousands; "
            "save the numbers without thousands separators, or with four decimals"
        )
    return "."


def number_in(row: Row, column: int, decimal: str) -> float:
    cell = row.cell(column)
    if not cell:
        raise BoxCarError(f"line {row.line}: a value is missing")
    whole, mark, fraction = cell.partition(decimal)
    grouping = "," if decimal == "." else "."
    if grouping in whole and _is_grouped(whole, grouping):
        whole = whole.replace(grouping, "")
    digits = whole + fraction
    has_stray_mark = "," in digits or "." in digits
    if has_stray_mark or not NUMBER.fullmatch(cell):
        raise BoxCarError(f"line {row.line}: {cell!r:.40} is not a number such as 12{decimal}5")
    value = float(f"{whole}.{fraction}" if mark else whole)
    if abs(value) >= 1e12:
        raise BoxCarError(f"line {row.line}: {cell:.40} is too large")
    return value


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), start=1):
        is_blank = not line.strip(' \t;,|"')
        is_late_comment = number > SAMPLE_LINES and _is_comment(line)
        if not (is_blank or is_late_comment):
            yield number, line


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#") and not LOST_VALUE.match(line)


def _split(lines: list[tuple[int, str]], separator: str) -> Iterator[Row]:
    for number, line in lines:
        commented = _is_comment(line)
        if commented:
            line = line.lstrip().lstrip("#")
        cells = line.split(None if separator == " " else separator)
        if '"' in line:
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            except csv.Error as error:
                raise BoxCarError(f"line {number}: {error}") from None
        yield Row(number, [_tidy(cell) for cell in cells], commented)


def _tidy(cell: str) -> str:
    cell = cell.strip()
    return cell if NUMBER.fullmatch(cell) else THOUSANDS_GAP.sub("", cell).translate(MINUS)


def _fit(lines: list[tuple[int, str]], separator: str) -> tuple[int, int]:
    """How many lines a separator splits into numbers, and how many it splits at all."""
    rows = list(_split(lines, separator))
    with_numbers = sum(row.numbers >= 2 for row in rows)
    split = sum(len(row.cells) >= 2 for row in rows)
    return with_numbers, split


def _is_grouped(digits: str, mark: str) -> bool:
    """Whether the mark could be grouping thousands, as in 1,234,567."""
    return re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+", digits) is not None
