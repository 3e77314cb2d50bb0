"""Ranks saved champions. No stored score is trusted: every car is driven again here."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.text import made_unique
from boxcar.physics.driving import drive
from boxcar.storage.champion_file import load_champion

BATCH = 8
LARGE_BYTES = 200_000


class Placing(NamedTuple):
    path: Path
    name: str
    by: str
    genome: Genome
    outcome: Outcome
    family: str
    track: str
    digest: str
    rules: Rules
    title: str  # the track's, in a player's words


class Board(NamedTuple):
    track: str
    digest: str
    rules: Rules
    placings: list[Placing]  # best first


def batches(paths: list[Path]) -> list[list[Path]]:
    """Large files hold long drives. They go last and alone, so that no other board waits."""
    large = [path for path in paths if _size(path) > LARGE_BYTES]
    small = [path for path in paths if path not in large]
    together = [small[start : start + BATCH] for start in range(0, len(small), BATCH)]
    return together + [[path] for path in sorted(large, key=_size)]


def place(paths: list[Path], only: str | None = None) -> list[Placing | str]:
    """For each file its result, or what is wrong with it. `only` is one track's digest."""
    return [result for path in paths if (result := _place(path, only))]


def boards(placings: Iterable[Placing]) -> list[Board]:
    """One for each track and set of rules. A drive that is saved twice is listed once."""
    found: dict[tuple[str, Rules], Board] = {}
    seen = set()
    for entry in sorted(placings, key=lambda entry: (entry.outcome.rank, entry.path)):
        key = entry.digest, entry.rules
        showing = key, entry.genome.code, entry.outcome
        if showing not in seen:
            seen.add(showing)
            board = found.setdefault(key, Board(entry.track, entry.digest, entry.rules, []))
            board.placings.append(entry)
    by_digest = sorted(found.values(), key=lambda board: board.digest)
    tracks = {board.digest: board.track for board in by_digest}
    names = dict(zip(tracks, made_unique(tracks.values()), strict=True))
    named = (board._replace(track=names[board.digest]) for board in found.values())
    return sorted(named, key=lambda board: (board.track, str(board.rules)))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _place(path: Path, only: str | None) -> Placing | str | None:
    try:
        car = load_champion(path)
    except BoxCarError as error:
        return str(error)
    if only not in (None, car.track.digest):
        return None
    return Placing(
        path=path,
        name=car.name,
        by=car.origin.by,
        genome=car.genome,
        outcome=drive(car.from_standard_start().spec),
        family=car.track.family,
        track=car.track.name,
        digest=car.track.digest,
        rules=car.rules,
        title=car.track.title,
    )
