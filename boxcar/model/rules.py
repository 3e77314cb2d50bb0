"""The conditions of a drive, besides the car and the track."""

import math
from dataclasses import dataclass, fields
from typing import Any

from boxcar.errors import BoxCarError
from boxcar.model.cargo import LOADS
from boxcar.model.outcome import usual_seconds
from boxcar.model.track.track import Track
from boxcar.options import CheckedOptions, option

RULES_VERSION = 2
"""Rises whenever a change to decoding, terrain or physics changes any result."""

PLANETS = {
    "moon": 1.62,
    "mercury": 3.7,
    "mars": 3.71,
    "uranus": 8.69,
    "venus": 8.87,
    "earth": 9.81,
    "saturn": 10.44,
    "neptune": 11.15,
    "jupiter": 24.79,
}
EARTH = PLANETS["earth"]
MIN_GRAVITY = 1.0  # m/s²
MAX_GRAVITY = 30.0
MAX_TIME_LIMIT = 20_000.0
CARGO = {name: load.about for name, load in LOADS.items()}
ENDLESS_SECONDS = 90.0
MAX_NUDGE = 0.25  # m


def parse_gravity(value: str | float) -> float:
    """Gravity in m/s², from a number or a planet's name."""
    text = str(value).strip().lower()
    try:
        return PLANETS.get(text) or float(text)
    except ValueError:
        names = ", ".join(PLANETS)
        raise BoxCarError(f"gravity must be a number or one of {names}, not {value!r}") from None


def parse_cargo(value: object) -> str | None:
    name = str(value).strip().lower()
    return None if name == "none" else name


@dataclass(frozen=True)
class Rules(CheckedOptions):
    """A field added here becomes a flag, a config key and part of every file and share code.

    Its default must give the results that there were before it, since stored cars lack it.
    """

    gravity: float = option(
        EARTH,
        f"In m/s², or a name: {', '.join(PLANETS)}",
        (MIN_GRAVITY, MAX_GRAVITY),
        parse=parse_gravity,
    )
    time_limit: float | None = option(
        None, "Seconds for a drive; fitted to the track if left out", (1, MAX_TIME_LIMIT)
    )
    breakable: bool = option(False, "Hard hits tear off wheels and panels")
    cargo: str | None = option(None, "A loose load to deliver", choices=CARGO, parse=parse_cargo)

    def changed(self) -> dict[str, Any]:
        """The rules that differ from their defaults, by name."""
        changed = {}
        for rule in fields(self):
            value = getattr(self, rule.name)
            if value != rule.default:
                changed[rule.name] = float(value) if rule.metadata["limits"] else value
        return changed

    @property
    def planet(self) -> str | None:
        return next((name for name, g in PLANETS.items() if g == self.gravity), None)

    @property
    def slowness(self) -> float:
        """How much longer every fall and swing takes than on Earth; at least 1."""
        return max(1.0, math.sqrt(EARTH / self.gravity))

    def seconds_for(self, track: Track) -> float:
        """The time limit there."""
        on_earth = ENDLESS_SECONDS if track.is_endless else usual_seconds(track.length)
        fitted = round(on_earth * self.slowness)
        return self.time_limit or min(float(fitted), MAX_TIME_LIMIT)

    def __str__(self) -> str:
        planet = self.planet
        words = [f"{planet.title()} gravity" if planet else f"gravity {self.gravity:g} m/s²"]
        if self.time_limit:
            words.append(f"{self.time_limit:g} s limit")
        if self.breakable:
            words.append("breakable")
        if self.cargo:
            words.append("with eggs" if self.cargo == "eggs" else f"with a {self.cargo}")
        return ", ".join(words)
