"""Where champions, runs and tracks live, and how a car is found by what a user typed."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion
from boxcar.model.track import Track
from boxcar.storage.boxcar2d import is_boxcar2d, parse_boxcar2d
from boxcar.storage.champion import load_champion, parse_champion, save_champion
from boxcar.storage.codes import CODE, parse_code, unwrap
from boxcar.storage.files import PathLike, about, free_path, is_present, read_text
from boxcar.storage.tracks import load_track, save_track

HOME = Path("replays")  # under the current folder
RUNS, SAVED, TRACKS, EXPORTS = (HOME / name for name in ("runs", "saved", "tracks", "exports"))
TRASH = HOME / "trash"
RUN_CHAMPION = "champion.json"


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_shipped_folder().glob("*.json"))}


def is_shipped(path: Path) -> bool:
    return path.parent == _shipped_folder()


def saved() -> list[Path]:
    return _newest_first(SAVED, "[!.]*.json")


def runs() -> list[Path]:
    return _newest_first(RUNS, "*/")


def saved_tracks() -> list[Path]:
    return _newest_first(TRACKS, "[!.]*.*")


def all_champion_files() -> list[Path]:
    of_runs = (path for run in runs() for path in sorted(run.glob("champion*.json")))
    return [*shipped().values(), *saved(), *of_runs]


def keep(champion: Champion) -> Path:
    """Save under a name that is not yet taken."""
    path = free_path(SAVED, champion.name, ".json")
    save_champion(champion, path)
    return path


def keep_track(track: Track) -> Path:
    path = free_path(TRACKS, track.name, ".json")
    save_track(track, path)
    return path


def find_car(spec: PathLike) -> Champion:
    """A champion file, a run's champion, a shipped champion, a code, or a file holding a code."""
    text = str(spec)
    if is_present(text):
        path = Path(text)
        if not path.is_dir():
            return _from_file(path)
        if is_present(path / RUN_CHAMPION) or text.lower() not in shipped():
            return load_champion(path / RUN_CHAMPION)
    if text.lower() in shipped():
        return load_champion(shipped()[text.lower()])
    if car := car_from_code(text):
        return car
    shown, names = text if len(text) < 200 else f"{text:.60}…", ", ".join(shipped())
    raise BoxCarError(f"{shown} is no file, code or shipped champion ({names}); check the name")


def find_dropped(path: Path) -> Champion | Track:
    """A file that may hold a car or a track."""
    text = read_text(path)
    is_car = '"boxcar champion"' in text[:200] or '"genes"' in text
    with about(path):
        car = parse_champion(text) if is_car else car_from_code(text)
    return car or load_track(path)


def car_from_code(text: str) -> Champion | None:
    """None if the text does not even look like a code."""
    code = unwrap(text)
    if CODE.match(code):
        with about("share code"):
            return parse_code(code)
    if is_boxcar2d(code):
        with about("BoxCar2D code"):
            return parse_boxcar2d(code)
    return None


@cache
def _shipped_folder() -> Path:
    return Path(str(files("boxcar_replays")))


def _from_file(path: Path) -> Champion:
    text = read_text(path)
    with about(path):
        if text.lstrip().startswith("{"):
            return parse_champion(text)
        if car := car_from_code(text):
            return car
        raise BoxCarError("this is not a champion file, and it holds no car code")


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern), key=lambda path: (-path.lstat().st_mtime, path.name))
