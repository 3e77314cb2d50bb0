"""Version 1 of the share code, whose fields stood in a fixed order."""

import json
import struct
import zlib
from typing import Any

from boxcar.errors import BoxCarError
from boxcar.storage.documents import inflate, parse_json
from boxcar.storage.version1.track import upgrade_track

# Slots, tuned, breakable, gravity, time limit or 0; rules version, ending, distance, time.
HEAD = struct.Struct(">B??ddHBdd")
ENDINGS = None, "finished", "stalled", "flipped", "fell", "rolled back", "out of time", "fault"
MAX_TRACK_BYTES = 20_000_000


def upgrade_code(body: bytes) -> dict[str, Any]:
    """The tagged fields of a version 2 code, from a body whose checksum has been verified."""
    if len(body) < HEAD.size:
        raise BoxCarError("it is damaged or cut off; copy the whole of it again")
    slots, tuned, breakable, gravity, limit, version, ending, *result = HEAD.unpack_from(body)
    genes = 16 + 3 * slots + (3 if tuned else 0)
    paint_at = HEAD.size + 2 * genes
    texts_at = paint_at + 3 * (8 + slots)
    *texts, packed_track = body[texts_at:].split(b"\0", 3)
    if len(texts) != 3 or ending >= len(ENDINGS):
        raise BoxCarError("its parts do not add up; ask for the code again")
    pymunk, platform, recipe = (text.decode(errors="backslashreplace") for text in texts)
    tags: dict[str, Any] = {
        "g": body[HEAD.size : paint_at],
        "p": body[paint_at:texts_at],
        "r": {"gravity": gravity, "time_limit": limit or None, "breakable": breakable},
        "t": recipe,
    }
    if not recipe:
        track = upgrade_track(parse_json(inflate(packed_track, MAX_TRACK_BYTES)))
        tags["t"] = zlib.compress(json.dumps(track, separators=(",", ":")).encode(), 1)
    if ending:
        tags |= {"o": (ENDINGS[ending], *result), "e": (version, pymunk, platform, "")}
    return tags
