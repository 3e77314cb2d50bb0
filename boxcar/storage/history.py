"""A run's generations: an append-only log on disk, with just their figures held in memory."""

import os
import zlib
from array import array
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import ValidationError

from boxcar.errors import BoxCarError
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.search.layout import Floats
from boxcar.storage.documents import Document
from boxcar.storage.files import explained, write_atomic

LOG, TABLE = "generations.jsonl", "history.csv"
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
)


class Mark(NamedTuple):
    """How much of the log a checkpoint vouches for."""

    size: int = 0
    crc: int = 0


class Line(Document):
    generation: Generation


class Log(NamedTuple):
    folder: Path
    size: int  # of the part that is on disk
    unwritten: tuple[bytes, ...]

    def read(self) -> Iterator[Generation]:
        return map(_parse, chain(_lines(self.folder, self.size), self.unwritten))

    def family_lines(self, *cars: int | None) -> list[list[Individual]]:
        """For each id, from its earliest ancestor to itself; empty if it was never logged."""
        known: dict[int | None, Individual] = {
            car.id: car
            for generation in self.read()
            for car in (generation.best, *generation.ancestors)
        }
        lines = []
        for who in cars:
            line = []
            while car := known.get(who):
                line.append(car)
                who = car.parent
            lines.append(line[::-1])
        return lines


class History:
    """One thread may append while another reads the generations that `len` counts."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written = Mark()
        self._unwritten: dict[int, bytes] = {}
        self._offsets = array("q", [0])
        self._figures = array("d")

    @classmethod
    def read(cls, folder: Path, mark: Mark) -> "History":
        """Anything past `mark` was written after the checkpoint, and is left out."""
        history, crc = cls(folder), 0
        for line in _lines(folder, mark.size):
            crc = zlib.crc32(line, crc)
            history._index(_parse(line), len(line))
        history._written = Mark(history._offsets[-1], crc)
        if history._written != mark:
            raise BoxCarError(f"{LOG} is damaged or cut off")
        return history

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, number: int) -> Generation:
        if line := self._unwritten.get(number):
            return _parse(line)
        with explained("read", self._folder / LOG), (self._folder / LOG).open("rb") as log:
            log.seek(self._offsets[number])
            return _parse(log.readline())

    def __iter__(self) -> Iterator[Generation]:
        return self.so_far().read()

    def so_far(self) -> "Log":
        """What there is now, in a form that another process can read."""
        count, unwritten = len(self), dict(self._unwritten)
        return Log(self._folder, self._offsets[min([count, *unwritten])], tuple(unwritten.values()))

    def column(self, name: str) -> Floats:
        step = len(COLUMNS)
        return np.array(self._figures[COLUMNS.index(name) : len(self) * step : step])

    def append(self, generation: Generation) -> None:
        line = Line(generation=generation).model_dump_json().encode() + b"\n"
        self._unwritten[len(self)] = line
        self._index(generation, len(line))

    def flush(self) -> Mark:
        data, path = b"".join(self._unwritten.values()), self._folder / LOG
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

    def write_table(self) -> None:
        rows = np.array(self._figures).reshape(-1, len(COLUMNS)).tolist()
        text = ",".join(COLUMNS) + "\n" + "".join(_row_format() % tuple(row) for row in rows)
        write_atomic(self._folder / TABLE, text.encode())

    def _index(self, g: Generation, size: int) -> None:
        best, champion = g.outcome, g.champion_outcome
        self._figures.extend((g.number, g.drives, best.distance, best.time, g.median_distance))
        self._figures.extend((g.diversity, g.finishers, g.faults, champion.distance, champion.time))
        self._figures.append(g.simulated_seconds)
        self._offsets.append(self._offsets[-1] + size)


@cache
def _row_format() -> str:
    counts = ("generation", "drives", "finishers", "faults")
    return ",".join("%d" if name in counts else "%.3f" for name in COLUMNS) + "\n"


def _lines(folder: Path, size: int) -> Iterator[bytes]:
    if size:
        with explained("read", folder / LOG), (folder / LOG).open("rb") as log:
            while size > 0 and (line := log.readline(size)):
                size -= len(line)
                yield line


def _parse(line: bytes) -> Generation:
    try:
        return Line.model_validate_json(line).generation
    except ValidationError:
        raise BoxCarError(f"{LOG} is damaged or cut off") from None
