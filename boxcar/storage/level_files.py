"""The winners of an expedition's levels, and the player's own finishes, in its run's folder."""

from contextlib import suppress
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion
from boxcar.model.expedition.progress import ExpeditionProgress
from boxcar.storage.champion_file import is_unedited, save_champion
from boxcar.storage.files import explained, free_path, is_present

LEVELS = "levels"


def is_expedition(run: Path) -> bool:
    return is_present(run / LEVELS)


def winner_path(run: Path, level: int) -> Path:
    return run / LEVELS / f"level-{level:03}.json"


def players_finish_path(run: Path, level: int) -> Path:
    """That this file exists is the level's third star, so no checkpoint has to keep it."""
    return run / LEVELS / f"level-{level:03}-player.json"


def keep_winner(run: Path, level: int, champion: Champion) -> None:
    """A file that the user has edited is kept beside it."""
    path, is_ours = winner_path(run, level), False
    with suppress(BoxCarError):
        is_ours = is_unedited(path)
    if is_present(path) and not is_ours:
        with explained("rename", path):
            path.rename(free_path(path.parent, f"{path.stem} as found", ".json"))
    save_champion(champion, path)


def stars_of(run: Path, progress: ExpeditionProgress, level: int) -> tuple[bool, bool, bool]:
    """Cleared; cleared on 38 of 40 fresh starts; driven to the finish by the player."""
    winner = progress.winners.get(level)
    is_dependable = winner is not None and winner.is_dependable
    return winner is not None, is_dependable, is_present(players_finish_path(run, level))
