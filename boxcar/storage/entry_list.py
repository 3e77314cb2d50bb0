"""Reads a tournament's entries: cars, codes, folders of them, or a form's table."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion
from boxcar.model.text import one_line
from boxcar.storage.entry_table import (
    CODE_START,
    MOST_ENTRIES,
    TOO_MANY,
    EntryTable,
    NameColumnError,
    TooManyEntriesError,
)
from boxcar.storage.files import about, is_present, newest_first, read_text
from boxcar.storage.lookup import find_car
from boxcar.storage.saves_folder import RUN_CHAMPION


@dataclass(frozen=True)
class Entry:
    """A car to drive, or the cause why there is none."""

    name: str
    car: Champion | None = None
    cause: str = ""
    file: str | None = None  # that it was read from
    row: int | None = None  # in a table, as a spreadsheet numbers it
    columns: dict[str, str] = field(default_factory=dict)  # that row's cells, but for the code

    @property
    def place(self) -> str:
        """Where to look for it."""
        if self.row is None:
            return self.name
        return f"{self.file} row {self.row} ({self.name:.40})"


@dataclass
class EntryList:
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for each table, where its names came from


def read_entries(specs: Sequence[str], name_headings: Sequence[str] = ()) -> EntryList:
    """An entry for every car and every row of a table, good or bad, in the order given.

    `name_headings` choose the columns of each table to join into a name. Raises BoxCarError
    for too many entries, and for a table in `specs` whose names are in doubt.
    """
    found = EntryList()
    for spec in specs:
        for entry in _entries_of(spec, name_headings, found.notes):
            found.entries.append(entry)
            if len(found.entries) > MOST_ENTRIES:
                raise TooManyEntriesError(TOO_MANY)
    return found


def _entries_of(
    spec: str, name_headings: Sequence[str], notes: list[str], is_in_a_folder: bool = False
) -> Iterator[Entry]:
    path = Path(spec)
    try:
        if _is_folder_of_entries(spec) and not is_in_a_folder:
            inside = sorted(newest_first(path))
            if not inside:
                raise BoxCarError("the folder is empty")
            for item in inside:
                yield from _entries_of(str(item), name_headings, notes, is_in_a_folder=True)
        elif path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise BoxCarError("save this spreadsheet as CSV first")
        elif _is_table(path):
            yield from _table_entries(path, name_headings, notes)
        else:
            car = find_car(spec)
            yield Entry(car.name, car, file=_file_of(spec))
    except TooManyEntriesError:
        raise
    except BoxCarError as error:
        # Anyone may have handed in a folder's files, so none of them stops the tournament.
        if isinstance(error, NameColumnError) and not is_in_a_folder:
            raise
        yield _bad_entry(spec, error)


def _is_folder_of_entries(spec: str) -> bool:
    return os.path.isdir(spec) and not is_present(Path(spec) / RUN_CHAMPION)  # noqa: PTH112


def _bad_entry(spec: str, error: BoxCarError) -> Entry:
    cause = one_line(str(error).removeprefix(f"{spec}: "))
    return Entry(one_line(spec)[:80], cause=cause, file=_file_of(spec))


def _file_of(spec: str) -> str | None:
    return one_line(spec) if is_present(spec) else None


def _is_table(path: Path) -> bool:
    if not os.path.isfile(path) or path.suffix.lower() == ".json":  # noqa: PTH113
        return False
    if path.suffix.lower() in (".csv", ".tsv"):
        return True
    return len(CODE_START.findall(read_text(path))) > 1


def _table_entries(path: Path, name_headings: Sequence[str], notes: list[str]) -> Iterator[Entry]:
    text = read_text(path)
    with about(path):
        table = EntryTable(text, name_headings)
    file = one_line(str(path))
    notes.append(f"in {file}, {_source_of_names(table)}")
    for row in table.rows:
        name = table.name_in(row)
        car = None
        cause = ""
        try:
            car = table.car_in(row)
        except BoxCarError as error:
            cause = one_line(str(error))
        if car and not table.name_headings:
            name = car.name
        name = name or f"Unnamed in row {row.number}"
        yield Entry(name, car, cause, file=file, row=row.number, columns=table.columns_in(row))


def _source_of_names(table: EntryTable) -> str:
    if table.name_headings:
        names = "the names are from " + " and ".join(f'"{each}"' for each in table.name_headings)
    else:
        names = "no column holds names, so each entry is named after its car"
    if table.header and table.header.number > 1:
        return f"the headings are in row {table.header.number}, and {names}"
    return names
