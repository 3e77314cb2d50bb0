"""A run's generations: an append-only log on disk, with just their figures held in memory."""

import codecs
import math
import os
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import ValidationError

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.storage.documents import Document
from boxcar.storage.files import explained, is_present, read_text
from boxcar.storage.version2.run import without_overflowed_scores

LOG = "generations.jsonl"
TABLE = "history.csv"
COLUMNS = (
    "generation",
    "drives",
    "best_distance",
    "best_time",
    "median_distance",
    "diversity",
    "finishers",
    "faults",
    "champion_distance",
    "champion_time",
    "simulated_seconds",
    "best_score",
    "mean_score",
    "score_spread",
)
SCORE_COLUMNS = 3  # the last ones, which release 1.0.0 did not record
LOST = -1  # in place of an offset
Figures = tuple[float, ...]  # one for each column
NameTracks = Callable[[Generation], Generation]  # upgrades a generation whose line names none


class Mark(NamedTuple):
    """How much of the log a checkpoint vouches for."""

    size: int = 0
    crc: int = 0


class LogLine(Document):
    generation: Generation


class Log(NamedTuple):
    folder: Path
    size: int  # of the part that is on disk
    unwritten: tuple[bytes, ...]

    def family_lines(self, *cars: int | None) -> list[list[Individual]]:
        """For each id, from its earliest logged ancestor to itself; empty if it is not logged."""
        known: dict[int | None, Individual] = {}
        for text in chain(_lines(self.folder, self.size), self.unwritten):
            if generation := _parse(text):
                known |= {car.id: car for car in (generation.best, *generation.ancestors)}
        lines = []
        for who in cars:
            line: dict[int, Individual] = {}
            while (car := known.get(who)) and car.id not in line:
                line[car.id] = car
                who = car.parent
            lines.append(list(line.values())[::-1])
        return lines


class History:
    """One thread may append while another reads the generations that `len` counts.

    A generation whose line is damaged is `lost`: it is counted, but cannot be read.
    """

    def __init__(self, folder: Path) -> None:
        self.lost: list[int] = []
        self.altered = False  # whether the log differs from what was written, in any way
        self._folder = folder
        self._name_tracks: NameTracks | None = None
        self._written = Mark()
        self._unwritten: dict[int, bytes] = {}
        self._offsets = array("q")
        self._end = 0  # the offset of the next line
        self._figures = array("d")

    @classmethod
    def read(cls, folder: Path, mark: Mark, count: int, name_tracks: NameTracks) -> "History":
        """The first `count` generations. Later ones were written after the checkpoint."""
        history = cls(folder)
        history._name_tracks = name_tracks
        crc = offset = 0
        found: dict[int, tuple[int, Figures]] = {}
        for line in _lines(folder, None if is_present(folder / LOG) else 0):
            generation = _parse(line)
            at = offset
            offset += len(line)
            if generation and 0 <= generation.number < count:
                crc = zlib.crc32(_as_written(line), crc)
                found[generation.number] = at, _figures(generation)
                history._end = offset
        history.lost = [number for number in range(count) if number not in found]
        history.altered = crc != mark.crc
        if count - 1 in history.lost:
            history._end = offset  # so that what is left of its line stays for a repair
        spare = _table_rows(folder) if history.lost else {}
        for number in range(count):
            blank = number, *[math.nan] * (len(COLUMNS) - 1)
            at, figures = found.get(number, (LOST, spare.get(number, blank)))
            history._offsets.append(at)
            history._figures.extend(figures)
        history._written = Mark(history._end, mark.crc)
        return history

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, number: int) -> Generation:
        """Raises BoxCarError if it is lost."""
        line = self._unwritten.get(number, b"")
        if not line and self._offsets[number] != LOST:
            with explained("read", self._folder / LOG), (self._folder / LOG).open("rb") as log:
                log.seek(self._offsets[number])
                line = log.readline()
        if generation := _parse(line):
            if self._name_tracks and not generation.tracks:
                return self._name_tracks(generation)
            return generation
        raise BoxCarError(f"generation {number} is damaged in {self._folder / LOG}")

    def __iter__(self) -> Iterator[Generation]:
        return map(self.__getitem__, self.kept(range(len(self))))

    def kept(self, numbers: Iterable[int]) -> Iterator[int]:
        """Those of the numbers that are not lost."""
        return (number for number in numbers if self._offsets[number] != LOST)

    def latest(self) -> Generation | None:
        number = next(self.kept(reversed(range(len(self)))), None)
        return None if number is None else self[number]

    def so_far(self) -> Log:
        """What there is now, in a form that another process can read."""
        unwritten = tuple(self._unwritten.values())
        return Log(self._folder, self._written.size, unwritten)

    def column(self, name: str) -> Floats:
        """Where a generation's figures are lost, those of its neighbours stand in."""
        step = len(COLUMNS)
        values = np.array(self._figures[COLUMNS.index(name) : len(self) * step : step])
        known = np.flatnonzero(~np.isnan(values))
        if len(known) == 0:
            return np.zeros(len(values))
        if len(known) < len(values):
            values = np.interp(np.arange(len(values)), known, values[known])
        return values

    @property
    def has_scores(self) -> bool:
        return bool(self._figures) and not math.isnan(self._figures[len(self) * len(COLUMNS) - 1])

    def append(self, generation: Generation) -> None:
        line = LogLine(generation=generation).model_dump_json().encode() + b"\n"
        self._unwritten[len(self)] = line
        self._figures.extend(_figures(generation))
        self._offsets.append(self._end)
        self._end += len(line)

    def mend(self) -> None:
        """Before appending to a log that was read: end a last line that was cut short."""
        path = self._folder / LOG
        if self._end:
            with explained("write", path), path.open("rb+") as log:
                log.seek(self._end - 1)
                if log.read(1) != b"\n":
                    log.write(b"\n")
                    self._end += 1
                    self._written = self._written._replace(size=self._end)

    def flush(self) -> Mark:
        data = b"".join(self._unwritten.values())
        path = self._folder / LOG
        if not data:
            return self._written  # a log with no checkpoint beside it would block the folder
        with explained("write", path), path.open("ab") as log:
            log.truncate(self._written.size)
            log.write(data)
            log.flush()
            os.fsync(log.fileno())
        self._written = Mark(self._written.size + len(data), zlib.crc32(data, self._written.crc))
        self._unwritten = {}
        return self._written

    def table(self) -> bytes:
        """The content of history.csv."""
        rows = np.array(self._figures).reshape(-1, len(COLUMNS))
        whole = rows[~np.isnan(rows[:, :-SCORE_COLUMNS]).any(axis=1)].tolist()
        lines = "".join(_row_format() % tuple(row) for row in whole).replace("nan", "")
        return (",".join(COLUMNS) + "\n" + lines).encode()


def _figures(generation: Generation) -> Figures:
    """In the order of `COLUMNS`."""
    scores = generation.scores or [math.nan] * SCORE_COLUMNS
    return (
        generation.number,
        generation.drives,
        generation.outcome.distance,
        generation.outcome.time,
        generation.median_distance,
        generation.diversity,
        generation.finishers,
        generation.faults,
        generation.champion_outcome.distance,
        generation.champion_outcome.time,
        generation.simulated_seconds,
        *scores,
    )


def _table_rows(folder: Path) -> dict[int, Figures]:
    """What history.csv still says, by generation."""
    rows = {}
    with suppress(BoxCarError):
        for line in read_text(folder / TABLE).splitlines():
            with suppress(ValueError, OverflowError):
                row = [float(cell) for cell in line.rstrip(",").split(",")]
                if len(COLUMNS) - len(row) in (0, SCORE_COLUMNS) and all(map(math.isfinite, row)):
                    rows[int(row[0])] = (*row, *[math.nan] * (len(COLUMNS) - len(row)))
    return rows


@cache
def _row_format() -> str:
    return ",".join(_cell_format(name) for name in COLUMNS) + "\n"


def _cell_format(column: str) -> str:
    if column in ("generation", "drives", "finishers", "faults"):
        return "%d"
    return "%.7g" if "score" in column else "%.3f"


def _lines(folder: Path, size: int | None) -> Iterator[bytes]:
    """Those that begin in the first `size` bytes, or all."""
    left = math.inf if size is None else size
    if left:
        with explained("read", folder / LOG), (folder / LOG).open("rb") as log:
            while left > 0 and (line := log.readline()):
                left -= len(line)
                yield line


def _as_written(line: bytes) -> bytes:
    """Without the byte-order mark and the line ends that an editor or git may have added."""
    return line.removeprefix(codecs.BOM_UTF8).rstrip() + b"\n"


def _parse(line: bytes) -> Generation | None:
    try:
        return LogLine.model_validate_json(without_overflowed_scores(_as_written(line))).generation
    except ValidationError:
        return None
