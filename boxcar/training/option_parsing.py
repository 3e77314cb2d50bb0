"""Checks options, which have the same names as flags, as config keys and in the API."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from boxcar.errors import BoxCarError
from boxcar.model.car.body_plan import CLASSIC
from boxcar.model.rules import Rules
from boxcar.search.options import SearchOptions, with_search_resolved
from boxcar.storage.documents import first_complaint
from boxcar.training.settings import Limits, Settings

T = TypeVar("T")

Options = Mapping[str, Any]
SETTING_KEYS = tuple(Settings().as_options())
FIELDS = {spec.name: spec for spec in (*fields(Settings), *fields(Rules))}
LIMIT_KEYS = tuple(spec.name for spec in fields(Limits))
KEYS = (*SETTING_KEYS, *LIMIT_KEYS, "track", "length", "difficulty", "from", "workers")


def changed_settings(changes: Options, current: Settings | None = None) -> Settings:
    changes = tidied(changes)
    if changes.get("car") == "classic":
        changes.setdefault("wheels", CLASSIC.slots)
    return parse_settings(
        (current or Settings()).as_options() | with_search_resolved(changes, current)
    )


def tidied(options: Options) -> dict[str, Any]:
    return {key: _tidy(key, value) for key, value in options.items() if is_given(value)}


def parse_search_changes(changes: Options, current: SearchOptions) -> dict[str, Any]:
    """Flags, which are text, as the values that they stand for."""
    changes = tidied(changes)
    parsed = build_from(SearchOptions, asdict(current) | with_search_resolved(changes, current))
    return {key: getattr(parsed, key) for key in changes}


def parse_settings(values: Options) -> Settings:
    return build_from(Settings, {**values, "rules": build_from(Rules, values)})


def changed_rules(changes: Options, current: Rules) -> Rules:
    return build_from(Rules, asdict(current) | tidied(changes))


def with_rule_changes(rules: Rules, changes: Options) -> Rules:
    """For a script's keywords, such as `gravity=5`. None puts a rule back to its default."""
    if not changes:
        return rules
    defaults = asdict(Rules())
    if unknown := set(changes) - set(defaults):
        raise BoxCarError(f"there is no rule {min(unknown)!r:.40}; choose {', '.join(defaults)}")
    cleared = {name: defaults[name] for name, value in changes.items() if value is None}
    return changed_rules(changes, replace(rules, **cleared))


def is_given(value: Any) -> bool:
    return value is not None and not (isinstance(value, tuple) and not value)


def known_options(options: Options, keys: Sequence[str] = KEYS) -> dict[str, Any]:
    """Those that are given, under their proper names. Raises BoxCarError for any other name."""
    known = {}
    for spelling, value in options.items():
        if not is_given(value):
            continue
        key = spelling.lower().replace("-", "_").strip("_")
        if key not in keys:
            guesses = difflib.get_close_matches(key, keys, 1)
            cure = f"did you mean {guesses[0]}?" if guesses else "see boxcar train --help"
            raise BoxCarError(f"there is no option {spelling!r:.40}; {cure}")
        known[key] = value
    return known


def _tidy(key: str, value: Any) -> Any:
    spec = FIELDS.get(key)
    if isinstance(value, bool) and not (spec and spec.type is bool):
        raise BoxCarError(f"{key} cannot be {str(value).lower()}; see boxcar train --help")
    if isinstance(value, dict) or (isinstance(value, list) and key != "parts"):
        raise BoxCarError(f"{key} takes one value, not several")
    if spec and spec.metadata.get("parse"):
        return spec.metadata["parse"](value)
    return value.strip().lower().replace("_", "-") if isinstance(value, str) else value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def build_from(kind: type[T], values: Options) -> T:
    """Values for other dataclasses are ignored."""
    try:
        built: T = _adapter(kind).validate_python(dict(values))  # type: ignore[arg-type]
    except ValidationError as error:
        raise BoxCarError(first_complaint(error)) from None
    return built


def listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]
