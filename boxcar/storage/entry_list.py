"""Reads a tournament's entries: cars, codes, folders of them, or a form's table."""

import csv
import io
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion
from boxcar.model.text import MAX_NAME_LENGTH, one_line
from boxcar.storage.boxcar2d_code import is_boxcar2d
from boxcar.storage.files import is_present, newest_first, read_text
from boxcar.storage.lookup import car_from_code, find_car
from boxcar.storage.saves_folder import RUN_CHAMPION
from boxcar.storage.share_code import unwrap

MOST_ENTRIES = 10_000
CODE_START = re.compile(r"boxcar\d{1,4}:", re.IGNORECASE)
# What a form may call the column to show, in order of preference.
NAME_HEADINGS = (
    r"^(?!.*(\bcar\b|user|file)).*(name|\bnom\b|\bnombre\b)",
    r"\b(team|student|pupil|player|entrant|group|who)\b(?!.*code)",
    r"name",
    r"mail",
)
NAME_PARTS = re.compile(r"first|last|given|family|sur|vor|nach", re.IGNORECASE)
TIMESTAMP = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b.*")


class BadEntry(NamedTuple):
    entry: str  # where it came from
    cause: str


def read_entries(specs: Sequence[str]) -> tuple[list[Champion], list[BadEntry]]:
    """Cars from a table bear their entrants' names. Only too many of them raise BoxCarError."""
    entries = []
    for entry in (entry for spec in specs for entry in _entries_of(spec)):
        entries.append(entry)
        if len(entries) > MOST_ENTRIES:
            raise BoxCarError(f"a tournament takes at most {MOST_ENTRIES:,} entries")
    cars = [entry for entry in entries if isinstance(entry, Champion)]
    return cars, [entry for entry in entries if isinstance(entry, BadEntry)]


def _entries_of(spec: str, is_in_a_folder: bool = False) -> Iterator[Champion | BadEntry]:
    path = Path(spec)
    try:
        if os.path.isdir(spec) and not is_present(path / RUN_CHAMPION) and not is_in_a_folder:  # noqa: PTH112
            if not (inside := sorted(newest_first(path))):
                raise BoxCarError("the folder is empty")
            yield from (entry for item in inside for entry in _entries_of(str(item), True))
        elif path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise BoxCarError("save this spreadsheet as CSV first")
        elif os.path.isfile(spec) and path.suffix.lower() != ".json" and _is_table(path):  # noqa: PTH113
            yield from _table_entries(path)
        else:
            yield find_car(spec)
    except BoxCarError as error:
        yield BadEntry(one_line(spec)[:80], one_line(str(error).removeprefix(f"{spec}: ")))


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv") or len(CODE_START.findall(read_text(path))) > 1


def _table_entries(path: Path) -> Iterator[Champion | BadEntry]:
    rows = _rows(read_text(path))
    first = next((at for at, (_, row) in enumerate(rows) if any(map(_holds_a_code, row))), None)
    if first is None:
        raise BoxCarError("the table holds no car code")
    code_at = next(at for at, cell in enumerate(rows[first][1]) if _holds_a_code(cell))
    headers = (
        at
        for at in range(first)
        if _name_columns(rows[at][1], code_at) and len(rows[at][1]) > code_at
    )
    header = next(headers, None)
    body = rows[first:] if header is None else rows[header + 1 :]
    name_columns = (
        _guessed_names(rows[first][1], code_at)
        if header is None
        else _name_columns(rows[header][1], code_at)
    )
    for line, row in body:
        name = one_line(" ".join(filter(None, (row[at] for at in name_columns if at < len(row)))))
        code = next((cell for cell in (*row[code_at:], *row) if _holds_a_code(cell)), "")
        try:
            if not (car := car_from_code(code)):
                raise BoxCarError("there is no share code in this row")
            yield replace(car, name=name[:MAX_NAME_LENGTH] or car.name)
        except BoxCarError as error:
            yield BadEntry(
                f"{one_line(path.name)} line {line}" + f" ({name:.40})" * bool(name), str(error)
            )


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each with its line, split at whichever separator parts the codes from the names."""

    def split(separator: str) -> list[tuple[int, list[str]]]:
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        return [
            (reader.line_num, [cell.strip() for cell in row])
            for row in reader
            if "".join(row).strip()
        ]

    def fit(rows: list[tuple[int, list[str]]]) -> int:
        return sum(len(row) > 1 and any(map(CODE_START.match, row)) for _, row in rows)

    csv.field_size_limit(
        max(len(text), csv.field_size_limit())
    )  # a code that carries its own track is long
    try:
        return max(
            map(split, "\t;,|"), key=lambda rows: (fit(rows), sum(len(row) > 1 for _, row in rows))
        )
    except csv.Error as error:
        raise BoxCarError(f"this table cannot be read ({error})") from None


def _holds_a_code(cell: str) -> bool:
    return bool(CODE_START.search(cell)) or is_boxcar2d(unwrap(cell))


def _name_columns(headings: Sequence[str], code_at: int) -> list[int]:
    for pattern in NAME_HEADINGS:
        found = [
            at
            for at, heading in enumerate(headings)
            if at != code_at and re.search(pattern, heading.replace("_", " "), re.I)
        ]
        if found:
            return [at for at in found if NAME_PARTS.search(headings[at])] or found[-1:]
    return []


def _guessed_names(row: Sequence[str], code_at: int) -> list[int]:
    """Without a heading that says so, the name is the only other text in the row."""
    texts = [
        at
        for at, cell in enumerate(row)
        if at != code_at and cell and not (TIMESTAMP.match(cell) or cell.isdigit())
    ]
    if len(texts) > 1:
        raise BoxCarError("which column holds the names? Give it the heading Name")
    return texts
