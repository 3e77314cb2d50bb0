"""Turns flags, config files and API arguments, which share their names, into a run's setup."""

import difflib
import secrets
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion
from boxcar.model.genome import CLASSIC, Genome
from boxcar.model.recipe import reshaped
from boxcar.model.rules import parse_gravity
from boxcar.model.track import Track
from boxcar.search.options import KNOBS_USED, OPERATOR_KNOBS, SearchOptions, with_search_resolved
from boxcar.storage.documents import first_complaint, require_known_format
from boxcar.storage.files import about, as_typed, is_present, read_text
from boxcar.storage.library import find_car, find_track
from boxcar.training.course import Course
from boxcar.training.settings import Limits, Settings

T = TypeVar("T")
Options = Mapping[str, Any]
CONFIG_FORMAT = 1
MAX_CONFIG_BYTES = 1_000_000
SETTING_KEYS = tuple(spec.name for spec in fields(Settings))
LIMIT_KEYS = tuple(spec.name for spec in fields(Limits))
KEYS = (*SETTING_KEYS, *LIMIT_KEYS, "track", "length", "difficulty", "from", "workers")


@dataclass(frozen=True)
class Extras:
    length: float | None = None
    difficulty: float | None = None
    workers: int | None = None


@dataclass(frozen=True)
class Request:
    course: Course
    limits: Limits
    founders: tuple[Genome, ...] = ()
    workers: int | None = None


def make_request(options: Options, current: Course | None = None) -> Request:
    """With `current`, whatever the options leave out stays as it is."""
    given = _known({key: value for key, value in options.items() if _is_given(value)})
    extras = _build(Extras, given)
    changes = {key: given[key] for key in SETTING_KEYS if key in given}
    if current is None:
        changes.setdefault("seed", secrets.randbelow(1_000_000))
    settings = changed_settings(changes, current.settings if current else None)
    shaping = extras.length, extras.difficulty
    specs = _listed(given.get("track")) or (current.tracks if current else ["classic"])
    tracks = tuple(as_track(spec, *shaping) for spec in specs)
    founders = tuple(_as_genome(car).fitted_to(settings.plan) for car in _listed(given.get("from")))
    return Request(Course(settings, tracks), _build(Limits, given), founders, extras.workers)


def changed_settings(changes: Options, current: Settings | None = None) -> Settings:
    changes = tidied(changes)
    if changes.get("car") == "classic":
        changes.setdefault("wheels", CLASSIC.slots)
    return parse_settings(asdict(current or Settings()) | with_search_resolved(changes, current))


def tidied(options: Options) -> dict[str, Any]:
    return {key: _tidy(key, value) for key, value in options.items() if _is_given(value)}


def parse_search_changes(changes: Options, current: SearchOptions) -> dict[str, Any]:
    """Flags, which are text, as the values that they stand for."""
    changes = tidied(changes)
    parsed = _build(SearchOptions, asdict(current) | with_search_resolved(changes, current))
    return {key: getattr(parsed, key) for key in changes}


def parse_settings(values: Options) -> Settings:
    return _build(Settings, values)


def as_track(spec: Any, length: float | None = None, difficulty: float | None = None) -> Track:
    if isinstance(spec, Track):
        return reshaped(spec, length, difficulty)
    if not isinstance(spec, str | Path):
        raise BoxCarError(f"a track is a family or a file's path, not {spec!r:.40}")
    return find_track(spec, length, difficulty)


def read_config(path: Path) -> dict[str, Any]:
    """Keys may stand at the top or under any [heading]. Paths are relative to the file."""
    text = as_typed(read_text(path, MAX_CONFIG_BYTES))
    with about(path):
        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise BoxCarError(f"this is not valid TOML: {error}") from None
        require_known_format(table.pop("format", CONFIG_FORMAT), CONFIG_FORMAT)
        config: dict[str, Any] = {}
        for key, value in table.items():
            for name, setting in _known(value if isinstance(value, dict) else {key: value}).items():
                if name in config:
                    raise BoxCarError(f"{name} is set twice; keep one")
                config[name] = setting
    for key in {"track", "from"} & set(config):
        config[key] = [_beside(path, spec) for spec in _listed(config[key])]
    return config


def with_config(flags: Options, config: Path | None) -> dict[str, Any]:
    """A flag beats the config file; so a flag's search also beats operators that it cannot use."""
    given = {key: value for key, value in flags.items() if _is_given(value)}
    stored = read_config(config) if config else {}
    if "search" in given:
        unused = set(OPERATOR_KNOBS) - set(KNOBS_USED.get(given["search"].lower(), ()))
        stored = {key: value for key, value in stored.items() if key not in unused}
    return stored | given


def _is_given(value: Any) -> bool:
    return value is not None and not (isinstance(value, tuple) and not value)


def _known(options: Options) -> dict[str, Any]:
    known = {}
    for spelling, value in options.items():
        key = spelling.lower().replace("-", "_").strip("_")
        if key not in KEYS:
            guesses = difflib.get_close_matches(key, KEYS, 1)
            cure = f"did you mean {guesses[0]}?" if guesses else "see boxcar train --help"
            raise BoxCarError(f"there is no option {spelling!r:.40}; {cure}")
        known[key] = value
    return known


def _tidy(key: str, value: Any) -> Any:
    if isinstance(value, bool) and key != "breakable":
        raise BoxCarError(f"{key} cannot be {str(value).lower()}; see boxcar train --help")
    if isinstance(value, list | dict):
        raise BoxCarError(f"{key} takes one value, not several")
    if key == "gravity":
        return parse_gravity(value)
    return value.strip().lower().replace("_", "-") if isinstance(value, str) else value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _build(kind: type[T], values: Options) -> T:
    """Values for other dataclasses are ignored."""
    try:
        built: T = _adapter(kind).validate_python(dict(values))  # type: ignore[arg-type]
    except ValidationError as error:
        raise BoxCarError(first_complaint(error)) from None
    return built


def _listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _as_genome(car: Any) -> Genome:
    return (car if isinstance(car, Champion) else find_car(car)).genome


def _beside(config: Path, spec: Any) -> Any:
    path = config.parent / str(spec)
    return path if isinstance(spec, str) and "." in spec and is_present(path) else spec
