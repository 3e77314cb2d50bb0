"""A track's zones as JSON, whether BoxCar wrote them or a user did."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from boxcar.errors import BoxCarError
from boxcar.model.track.zones import MAX_ZONES, Water, Wind, Zone

KINDS: dict[str, tuple[type[Zone], str]] = {
    Water.KIND: (Water, "level"),
    Wind.KIND: (Wind, "speed"),
}


def zone_fields(zone: Zone) -> dict[str, Any]:
    _, own_key = KINDS[zone.KIND]
    return {"kind": zone.KIND, "from": zone.left, "to": zone.right, own_key: getattr(zone, own_key)}


def parse_zones(items: Sequence[Any]) -> list[Zone]:
    """Raises BoxCarError, which names the zone and what is wrong with it."""
    if len(items) > MAX_ZONES:
        raise BoxCarError(f"a track has at most {MAX_ZONES:,} zones")
    return [_zone(item, f"zone {number}") for number, item in enumerate(items, start=1)]


def _zone(item: Any, where: str) -> Zone:
    if not isinstance(item, Mapping):
        raise BoxCarError(
            f'{where} must be like {{"kind": "water", "from": 10, "to": 40, "level": -1}}'
        )
    fields = {str(key).strip().lower(): value for key, value in item.items()}
    name = str(fields.pop("kind", "")).strip().lower()
    if name not in KINDS:
        raise BoxCarError(f"the kind of {where} must be water or wind, not {name!r:.40}")
    kind, own_key = KINDS[name]
    keys = "from", "to", own_key
    if unknown := set(fields) - set(keys):
        raise BoxCarError(
            f"{where} is {name}, which has {', '.join(keys)}; not {min(unknown)!r:.40}"
        )
    return kind(*(_number(fields, key, where) for key in keys))


def _number(fields: dict[str, Any], key: str, where: str) -> float:
    if key not in fields:
        raise BoxCarError(f'{where} has no "{key}"')
    value = fields[key]
    if not isinstance(value, bool):
        with suppress(TypeError, ValueError, OverflowError):
            return float(value)
    raise BoxCarError(f'the "{key}" of {where} must be a number, not {value!r:.40}')
