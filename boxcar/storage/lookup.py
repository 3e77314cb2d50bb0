"""Finds a car or a track by what a user typed: a name, a recipe, a path or a code."""

import os
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate, reshaped
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.storage.boxcar2d_code import is_boxcar2d, parse_boxcar2d
from boxcar.storage.champion_file import MAX_CHAMPION_BYTES, load_champion, parse_champion
from boxcar.storage.files import PathLike, about, is_present, read_text
from boxcar.storage.saves_folder import RUN_CHAMPION, shipped
from boxcar.storage.share_code import decode_car, find_code, unwrap
from boxcar.storage.track_coordinates import NOT_A_ROUTE
from boxcar.storage.track_file import load_track, parse_track, read_track_text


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
    shown = text if len(text) < 200 else f"{text:.60}…"
    names = ", ".join(shipped())
    raise BoxCarError(f"{shown} is no file, code or shipped champion ({names}); check the name")


def find_track(
    spec: PathLike, length: float | None = None, difficulty: float | None = None
) -> Track:
    """The track of a recipe, a track file, or anything that `find_car` takes as a file or code."""
    if isinstance(spec, str) and Recipe.names_family(spec):
        return generate(Recipe.parse(spec).shaped(length, difficulty))
    path = Path(spec)
    if is_present(path / RUN_CHAMPION):
        found = find_car_or_track(path / RUN_CHAMPION)
    elif is_present(path):
        found = find_car_or_track(path)
    elif car := car_from_code(str(spec)):
        found = car
    elif path.suffix:
        found = load_track(path)  # which says why it cannot be read
    else:
        raise BoxCarError(f"{spec!s:.200} is no track file or family; choose {', '.join(FAMILIES)}")
    return reshaped(found if isinstance(found, Track) else found.track, length, difficulty)


def find_raw_route(
    spec: object, length: float | None = None, difficulty: float | None = None
) -> Track:
    """The track of a route's file, with the heights that it gives. Anything else is refused."""
    if not isinstance(spec, str | os.PathLike):
        raise BoxCarError(NOT_A_ROUTE)
    path = Path(spec)
    if not (is_present(path) or path.suffix):
        raise BoxCarError(NOT_A_ROUTE)
    return reshaped(load_track(path, raw_heights=True), length, difficulty)


def find_car_or_track(path: Path) -> Champion | Track:
    text = read_track_text(path, MAX_CHAMPION_BYTES)
    with about(path):
        if '"boxcar champion"' in text[:200] or '"genes"' in text:
            return parse_champion(text)
        try:
            return parse_track(path.name, text)
        except BoxCarError:
            # Tried last, since a table may quote a code, or look like one without its line breaks.
            if code := find_code(text):
                return decode_car(code)
            if is_boxcar2d(text.strip()):
                return parse_boxcar2d(unwrap(text))
            raise


def car_from_code(text: str) -> Champion | None:
    """None if nothing in the text even looks like a code."""
    if code := find_code(text) or find_code(unwrap(text)):
        with about("share code"):
            return decode_car(code)
    code = unwrap(text)
    if is_boxcar2d(code):
        with about("BoxCar2D code"):
            return parse_boxcar2d(code)
    return None


def _from_file(path: Path) -> Champion:
    text = read_text(path, MAX_CHAMPION_BYTES)
    with about(path):
        if text.lstrip().startswith("{"):
            return parse_champion(text)
        if car := car_from_code(text):
            return car
        raise BoxCarError("this is not a champion file, and it holds no car code")
