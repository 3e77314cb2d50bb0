"""The winners of an expedition's levels, and the player's own finishes, in its run's folder."""

from contextlib import suppress
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.expedition.progress import ExpeditionProgress, Winner
from boxcar.physics.replays import recorded
from boxcar.storage.champion_file import is_unedited, load_champion, save_champion
from boxcar.storage.documents import NewerFormatError
from boxcar.storage.files import Stamp, explained, free_path, is_present, stamp_of

LEVELS = "levels"


def is_expedition(run: Path) -> bool:
    return is_present(run / LEVELS)


def winner_path(run: Path, level: int) -> Path:
    return run / LEVELS / f"level-{level:03}.json"


def players_finish_path(run: Path, level: int) -> Path:
    """That this file exists is the level's third star, so no checkpoint has to keep it."""
    return run / LEVELS / f"level-{level:03}-player.json"


class WinnerFiles:
    """Keeps a file for each winner. One that is missing or damaged is made again."""

    def __init__(self, run: Path) -> None:
        self._run = run
        self._seen: dict[int, tuple[Winner, Stamp | None]] = {}  # when each was last in order

    def keep(self, progress: ExpeditionProgress) -> None:
        with explained("write to", self._run):
            (self._run / LEVELS).mkdir(exist_ok=True)
        for level, winner in progress.winners.items():
            path = winner_path(self._run, level)
            if self._seen.get(level) == (winner, stamp_of(path)):
                continue
            if not _holds(path, winner):
                _set_aside_if_edited(path)
                save_champion(recorded(progress.champion_of(winner)), path)
            self._seen[level] = winner, stamp_of(path)


def _holds(path: Path, winner: Winner) -> bool:
    try:
        car = load_champion(path)
    except NewerFormatError:
        raise
    except BoxCarError:
        return False
    is_the_winner = car.genome == winner.genome and car.origin.generation == winner.generation
    return is_the_winner and car.outcome is not None


def _set_aside_if_edited(path: Path) -> None:
    with suppress(BoxCarError):
        if is_unedited(path):
            return
    if is_present(path):
        with explained("rename", path):
            path.rename(free_path(path.parent, f"{path.stem} as found", ".json"))


def stars_of(run: Path, progress: ExpeditionProgress, level: int) -> tuple[bool, bool, bool]:
    """Cleared; cleared on 38 of 40 fresh starts; driven to the finish by the player."""
    winner = progress.winners.get(level)
    is_dependable = winner is not None and winner.is_dependable
    return winner is not None, is_dependable, is_present(players_finish_path(run, level))
