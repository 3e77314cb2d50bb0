"""Previewing, renaming and deleting what the gallery lists."""

import os
import shutil
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from boxcar.errors import BoxCarError
from boxcar.expedition.files import is_expedition
from boxcar.model.champion import Champion
from boxcar.model.text import counted, one_line
from boxcar.model.track.track import Track
from boxcar.storage.champion_file import load_champion, rename_champion
from boxcar.storage.files import explained, free_path, is_present
from boxcar.storage.run_folder import RunFolder
from boxcar.storage.saves_folder import HOME, TRACKS, TRASH, is_shipped
from boxcar.storage.track_file import load_track, save_track


class Preview(NamedTuple):
    name: str
    caption: str
    car: Champion | None = None
    track: Track | None = None
    damaged: bool = False


def preview(path: Path) -> Preview:
    """Of a champion file, a track file or a run folder. Damage is reported, never raised."""
    try:
        if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises where it may not look)
            return _preview_run(RunFolder(path))
        if path.parent == TRACKS:
            track = load_track(path)
            return Preview(track.name, f"{track.length:,.0f} m", track=track)
        car = load_champion(path)
    except BoxCarError as error:
        reason = one_line(str(error)).removeprefix(f"{path}: ")
        return Preview(one_line(path.name), reason, damaged=True)
    return Preview(car.name, _caption(path, car), car)


def _caption(path: Path, car: Champion) -> str:
    if is_shipped(path):
        caption = f"The {path.stem} champion"
    else:
        caption = car.track.title
        if car.origin.by == "player":
            caption = f"Driven by a player: {caption}"
        if car.rules.cargo:
            caption += f", {car.rules.cargo}"
    return caption if car.outcome else f"{caption}, edited"


def rename(path: Path, name: str) -> None:
    with explained("rename", path):
        if path.is_dir():
            _require_idle(path)
            path.rename(free_path(path.parent, name))
        elif path.parent != TRACKS:
            rename_champion(path, name)
        elif path.suffix == ".json":
            save_track(replace(load_track(path), name=name), path)
        else:
            path.rename(free_path(path.parent, name, path.suffix))


def move_to_trash(path: Path) -> Path:
    """Returns where it went. The trash is never emptied unasked."""
    if path.is_dir():
        _require_idle(path)
    return _move(path, TRASH / path.parent.name)


def restore(trashed: Path) -> Path:
    """Put it back, under another name if its own has been taken."""
    return _move(trashed, HOME / trashed.parent.name)


def _move(path: Path, folder: Path) -> Path:
    target = folder / path.name
    if is_present(target):
        target = free_path(folder, path.stem, path.suffix)
    with explained("move", path):
        folder.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)
    return target


def _preview_run(folder: RunFolder) -> Preview:
    generations = len(folder.read()[1])
    car = load_champion(folder.champion) if is_present(folder.champion) else None
    caption = counted(generations, "generation")
    if is_expedition(folder.path):
        caption = f"expedition, {caption}"
    return Preview(one_line(folder.path.name), caption, car)


def _require_idle(path: Path) -> None:
    folder = RunFolder(path)
    folder.lock()
    folder.unlock()
