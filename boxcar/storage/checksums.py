"""The two checksums of a champion file."""

import json
import zlib
from typing import Any

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.rules import Rules
from boxcar.model.track.track import Track


def car_checksum(genome: Genome, track: Track, rules: Rules) -> str:
    """Of what decides a drive. Rules at their defaults are left out, so a new one changes none."""
    conditions = track.digest + json.dumps(rules.changed(), sort_keys=True)
    return f"{zlib.crc32(genome.code + genome.paint + conditions.encode()):08x}"


def sealed(fields: dict[str, Any]) -> dict[str, Any]:
    """With a checksum of every other field, which shows later whether any was edited."""
    content = json.dumps(fields | {"seal": None}, sort_keys=True)
    return fields | {"seal": f"{zlib.crc32(content.encode()):08x}"}


def is_sealed(fields: dict[str, Any]) -> bool:
    return bool(fields.get("seal") == sealed(fields)["seal"])


def require_checksum(stored: str | None, actual: str) -> None:
    if stored not in (None, actual):
        raise BoxCarError(
            "damaged: the car, track or rules do not match the checksum; "
            "if you edited them on purpose, delete the checksum line"
        )
