"""Stretches of a track that hold water or wind."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar, Self, TypeVar

from boxcar.errors import BoxCarError, require_between

MAX_ZONES = 5000
STRONGEST_WIND = 25.0  # m/s
FURTHEST = 1_000_000.0  # m from the start, in any direction


@dataclass(frozen=True, slots=True)
class Water:
    KIND: ClassVar[str] = "water"

    left: float
    right: float
    level: float  # m, the height of its surface

    def moved(self, dx: float, dy: float) -> Self:
        return replace(self, left=self.left + dx, right=self.right + dx, level=self.level + dy)


@dataclass(frozen=True, slots=True)
class Wind:
    KIND: ClassVar[str] = "wind"

    left: float
    right: float
    speed: float  # m/s; a tailwind is positive

    def moved(self, dx: float, dy: float) -> Self:
        return replace(self, left=self.left + dx, right=self.right + dx)


Zone = Water | Wind
Z = TypeVar("Z", Water, Wind)


def zone_at(zones: Sequence[Z], x: float) -> Z | None:
    """Of zones of one kind, from left to right."""
    index = bisect_right(zones, x, key=lambda zone: zone.left) - 1
    return zones[index] if index >= 0 and x < zones[index].right else None


def checked_zones(zones: Iterable[Zone], length: float) -> tuple[Zone, ...]:
    """Rounded to 0.1 mm and in order. Raises BoxCarError unless they fit a track this long."""
    zones = list(zones)
    if len(zones) > MAX_ZONES:
        raise BoxCarError(f"a track has at most {MAX_ZONES:,} zones")
    tidy = sorted((_checked(zone, length) for zone in zones), key=lambda z: (z.KIND, z.left))
    for zone, following in pairwise(tidy):
        if zone.KIND == following.KIND and following.left < zone.right:
            raise BoxCarError(f"{_place_of(zone)} overlaps {_place_of(following)}")
    return tuple(tidy)


def _checked(zone: Zone, length: float) -> Zone:
    where = _place_of(zone)
    left, right = _rounded(zone.left), _rounded(zone.right)
    if not (abs(left) <= FURTHEST and abs(right) <= FURTHEST):
        raise BoxCarError(f"{where} must stay within {FURTHEST / 1000:,g} km of the start")
    if left >= right:
        raise BoxCarError(f"{where} must end to the right of where it begins")
    if right <= 0 or left >= length:
        raise BoxCarError(f"{where} is not on the track, which runs from 0 to {length:g} m")
    if isinstance(zone, Wind):
        require_between(f"the speed of {where}", zone.speed, -STRONGEST_WIND, STRONGEST_WIND)
        return Wind(left, right, _rounded(zone.speed))
    require_between(f"the level of {where}", zone.level, -FURTHEST, FURTHEST)
    if left < 0 and zone.level > 0:
        raise BoxCarError(f"{where} floods the start; begin it at 0 m or later")
    return Water(left, right, _rounded(zone.level))


def _rounded(value: float) -> float:
    # Adding zero turns -0.0 into 0.0, which prints and hashes differently.
    return round(float(value), 4) + 0.0 if math.isfinite(value) else math.inf


def _place_of(zone: Zone) -> str:
    return f"the {zone.KIND} from {zone.left:g} to {zone.right:g} m"
