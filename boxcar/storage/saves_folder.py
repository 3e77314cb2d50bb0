"""The replays folder, where champions, runs and tracks are kept, and the shipped champions."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion
from boxcar.model.track.track import Track
from boxcar.storage.champion_file import save_champion
from boxcar.storage.files import is_present, new_file, newest_first
from boxcar.storage.track_file import save_track

HOME = Path("replays")  # under the current folder
RUNS = HOME / "runs"
SAVED = HOME / "saved"
TRACKS = HOME / "tracks"
EXPORTS = HOME / "exports"
TRASH = HOME / "trash"
RUN_CHAMPION = "champion.json"


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_shipped_folder().glob("*.json"))}


def is_shipped(path: Path) -> bool:
    return path.parent == _shipped_folder()


def saved() -> list[Path]:
    return [path for path in newest_first(SAVED) if path.suffix.lower() == ".json"]


def runs() -> list[Path]:
    return [path for path in newest_first(RUNS) if path.is_dir()]


def own_champions() -> list[Path]:
    """Those that were saved, and then each run's."""
    return [*saved(), *filter(is_present, (run / RUN_CHAMPION for run in runs()))]


def saved_tracks() -> list[Path]:
    return [path for path in newest_first(TRACKS) if path.suffix]


def all_champion_files() -> list[Path]:
    paths = [*shipped().values(), *saved()]
    for run in runs():
        paths += _champions_of(run)
    return paths


def keep(champion: Champion) -> Path:
    """Save under a name that is not yet taken."""
    with new_file(SAVED, champion.name, ".json") as path:
        save_champion(champion, path)
    return path


def keep_track(track: Track) -> Path:
    with new_file(TRACKS, track.name, ".json") as path:
        save_track(track, path)
    return path


@cache
def _shipped_folder() -> Path:
    return Path(str(files("boxcar_replays")))


def _champions_of(run: Path) -> list[Path]:
    try:
        return sorted(path for path in newest_first(run) if path.match("champion*.json"))
    except BoxCarError:
        return [run / RUN_CHAMPION]  # reading it will give the reason
