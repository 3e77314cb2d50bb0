"""Declares an option once, for flags, config files, the API and the window alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from boxcar.errors import BoxCarError, require_between

T = TypeVar("T")


def option(
    default: T,
    about: str,
    limits: tuple[float, float] | None = None,
    choices: Mapping[str, str] | None = None,
    parse: Callable[[Any], Any] | None = None,
) -> T:
    """A dataclass field. `choices` explain themselves, and `parse` reads what a user typed."""
    metadata = {"about": about, "limits": limits, "choices": choices, "parse": parse}
    return field(default=default, metadata=metadata)


@dataclass(frozen=True)
class CheckedOptions:
    """Checks each field against the limits or choices given to `option`."""

    def __post_init__(self) -> None:
        for spec in fields(self):
            name = spec.name.replace("_", "-")
            value = getattr(self, spec.name)
            limits = spec.metadata.get("limits")
            if limits and value is not None:
                require_between(name, value, *limits)
            choices = spec.metadata.get("choices")
            is_unset = value is None and spec.default is None
            if choices and not is_unset and value not in choices:
                raise BoxCarError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
