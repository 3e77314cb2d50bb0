"""Share codes: a car with its colours, track, rules and result, short enough for a chat."""

import base64
import re
import struct
import zlib
from dataclasses import replace

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import BodyPlan, Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Engine, Origin
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.rules import Rules
from boxcar.model.text import one_line
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.storage.documents import (
    from_base64,
    inflate,
    parse_json,
    require_known_format,
    validate,
)
from boxcar.storage.track_file import TrackDocument

FORMAT = 1
CODE = re.compile(r"boxcar(\d{1,4}):(.*)", re.IGNORECASE)
ALTCHARS = b"+-"  # underscores and asterisks turn into italics in chats
WRAPPING = re.compile("[\\s\"'`<>()\\[\\]*\\\\\u2018\u2019\u201c\u201d\u201e«»\u200b\u00ad]+")
MAX_TRACK_BYTES = 20_000_000  # more than the largest track comes to as JSON
# Slots, tuned, breakable, gravity, time limit or 0; rules version, ending, distance, time.
HEAD = struct.Struct(">B??ddHBdd")
ENDINGS = (None, *Ending)


def unwrap(text: str) -> str:
    """Without the quotes, brackets and line breaks that chat programs add."""
    return WRAPPING.sub("", text).rstrip(".!?")


def encode_car(champion: Champion) -> str:
    genome, rules, track = champion.genome, champion.rules, champion.track
    engine = champion.engine or Engine(0, "", "")
    # A player's pedals do not fit in a code, so neither does the result that they gave.
    outcome = champion.outcome if champion.pedals is None else None
    result = (
        (ENDINGS.index(outcome.ending), outcome.distance, outcome.time) if outcome else (0, 0, 0)
    )
    conditions = rules.breakable, rules.gravity, rules.time_limit or 0, engine.rules_version
    is_generated = track.family and generate(Recipe.parse(track.name)) == track
    texts = engine.pymunk, engine.platform, track.name if is_generated else ""
    body = HEAD.pack(genome.plan.slots, genome.plan.tuned, *conditions, *result)
    body += genome.code + genome.paint + "".join(f"{text}\0" for text in texts).encode()
    if not is_generated:
        body += zlib.compress(TrackDocument.of(track).model_dump_json().encode(), 9)
    packed = base64.b64encode(body + zlib.crc32(body).to_bytes(4), ALTCHARS)
    return f"boxcar{FORMAT}:{packed.decode().rstrip('=')}"


def decode_car(text: str) -> Champion:
    match = CODE.fullmatch(unwrap(text))
    if not match:
        raise BoxCarError(f"a share code begins with boxcar{FORMAT}:")
    require_known_format(int(match[1]), FORMAT)
    data = from_base64(match[2], ALTCHARS)
    body = data[:-4]
    if len(body) < HEAD.size or zlib.crc32(body).to_bytes(4) != data[-4:]:
        raise BoxCarError("it is damaged or cut off; copy the whole of it again")
    slots, tuned, breakable, gravity, limit, version, ending, *result = HEAD.unpack_from(body)
    plan = BodyPlan(slots, tuned)
    paint_at = HEAD.size + 2 * plan.size
    texts_at = paint_at + 3 * plan.parts
    genome = Genome(plan, body[HEAD.size : paint_at], body[paint_at:texts_at])
    *texts, packed_track = body[texts_at:].split(b"\0", 3)
    if len(texts) != 3 or ending >= len(ENDINGS):
        raise BoxCarError("its parts do not add up; ask for the code again")
    pymunk, platform, recipe = (one_line(text.decode(errors="replace")) for text in texts)
    track = generate(Recipe.parse(recipe)) if recipe else _unpack_track(packed_track)
    rules = Rules(gravity, limit or None, breakable)
    car = Champion(nickname(genome), genome, track, rules, origin=Origin("code"))
    if (how := ENDINGS[ending]) is None:
        return car
    return replace(car, outcome=Outcome(how, *result), engine=Engine(version, pymunk, platform))


def _unpack_track(packed: bytes) -> Track:
    return validate(TrackDocument, parse_json(inflate(packed, MAX_TRACK_BYTES))).track()
