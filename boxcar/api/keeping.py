"""Opening, saving and sharing cars from a script."""

from collections.abc import Sequence
from pathlib import Path

from boxcar.model.champion import Champion
from boxcar.physics.replays import with_replay
from boxcar.storage.champion_file import save_champion
from boxcar.storage.files import PathLike, require_writable
from boxcar.storage.lookup import find_car
from boxcar.storage.share_code import encode_car


def load(source: PathLike) -> Champion:
    """From a champion file, a run folder, a shipped champion's name or a code."""
    return find_car(source)


def save(champion: Champion, path: PathLike, *, overwrite: bool = False) -> None:
    """Write a champion file, driving the car first if it has no replay."""
    require_writable(Path(path), overwrite, "pass overwrite=True")
    save_champion(with_replay(champion), Path(path))


def share_code(champion: Champion) -> str:
    """Text that `load` turns back into this car, with its name, track, rules and result."""
    return encode_car(champion)


def save_film(
    cars: Champion | Sequence[Champion], path: PathLike, *, overwrite: bool = False
) -> None:
    """Write a drive, or a race on the first car's track, as a .gif, .mp4 or .png."""
    from boxcar.export.film import film_of_cars
    from boxcar.export.film_writers import export_film

    require_writable(Path(path), overwrite, "pass overwrite=True")
    export_film(film_of_cars([cars] if isinstance(cars, Champion) else cars), Path(path))
