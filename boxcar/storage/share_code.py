"""Share codes: a car with its colours, track, rules and result, short enough for a chat."""

import base64
import math
import re
import zlib
from dataclasses import astuple
from itertools import accumulate, islice
from typing import Any

import msgpack
from pydantic import Field, StrictBytes, StrictStr

from boxcar.errors import BoxCarError
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Engine, Measured, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.pedals import LARGEST_PEDAL
from boxcar.model.rules import MAX_NUDGE, MAX_TIME_LIMIT
from boxcar.model.text import MAX_NAME_LENGTH, one_line
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.storage.documents import (
    Document,
    from_base64,
    inflate,
    parse_json,
    parse_rules,
    require_known_format,
    upgraded,
    validate,
)
from boxcar.storage.track_file import TrackDocument, read_track_document
from boxcar.storage.version1 import share_code as version1
from boxcar.storage.version2 import car as version2

FORMAT = 3
UPGRADES = version1.upgrade_code, version2.upgrade_code
CODE = re.compile(r"boxcar(\d{1,4}):(.*)", re.IGNORECASE)
ALTCHARS = b"+-"  # underscores and asterisks turn into italics in chats
WRAPPING = re.compile("[\\s\"'`<>()\\[\\]*\\\\\u2018\u2019\u201c\u201d\u201e«»\u200b\u00ad]+")
CODE_AND_WORDS = re.compile(
    rf"(boxcar\d{{1,4}}:)(?=((?:(?a:[a-z0-9+-]+)|{WRAPPING.pattern})*+))", re.IGNORECASE
)
MOST_CODES_TRIED = 10
DEFAULT_TRACK = str(Recipe())
MAX_TRACK_BYTES = 20_000_000  # more than the largest track comes to as JSON


class CodeDocument(Document):
    """Each field is tagged with one letter, and left out where it has its default."""

    genes: bytes = Field(alias="g", strict=True)
    paint: bytes = Field(alias="p", strict=True)
    plan: str = Field(BodyPlan().name, alias="b")
    name: str = Field("", alias="n")  # by default, the car's nickname
    track: StrictStr | StrictBytes = Field(DEFAULT_TRACK, alias="t")  # a recipe, or zlib of JSON
    rules: dict[str, Any] = Field({}, alias="r")
    outcome: tuple[Ending, float, float] | None = Field(None, alias="o")  # distance and time
    engine: tuple[int, str, str, str] | None = Field(None, alias="e")
    nudge: float = Field(0.0, alias="s", ge=-MAX_NUDGE, le=MAX_NUDGE)
    pedals: StrictBytes | None = Field(None, alias="d")  # zlib of one byte for each frame


def unwrap(text: str) -> str:
    """Without the quotes, brackets and line breaks that chat programs add."""
    return WRAPPING.sub("", text).rstrip(".!?")


def find_code(message: str) -> str | None:
    """The first whole code in a message, or failing that the first damaged one."""
    first = None
    for match in islice(CODE_AND_WORDS.finditer(message), MOST_CODES_TRIED):
        prefix = match[1]
        words = WRAPPING.split(match[2])
        if whole := _up_to_checksum(words):
            return prefix + whole
        first = first or prefix + "".join(words)
    return first


def _up_to_checksum(words: list[str]) -> str | None:
    """A chat may break a code into lines, so only its checksum shows where it ends."""
    text = "".join(words)
    decodable = text[:-1] if len(text) % 4 == 1 else text  # one letter alone is not a byte
    data = base64.b64decode(decodable + "==", ALTCHARS)
    checked = 0
    crc = 0
    for end in accumulate(map(len, words)):
        body = max(end * 3 // 4 - 4, 0)  # bytes before the checksum, if the code ends here
        crc = zlib.crc32(data[checked:body], crc)
        checked = body
        if body and crc.to_bytes(4) == data[body : body + 4]:
            return text[:end]
    return None


def encode_car(champion: Champion) -> str:
    """With its name and its result."""
    tags = _tags(champion.spec)
    if champion.name != nickname(champion.genome):
        tags["n"] = one_line(champion.name)
    measured = champion.measured
    if measured and champion.spec.pedals != b"":
        tags["o"] = measured.outcome[:3]
        tags["e"] = astuple(measured.engine)
    return _pack(tags)


def encode_spec(spec: DriveSpec) -> str:
    return _pack(_tags(spec))


def _tags(spec: DriveSpec) -> dict[str, Any]:
    track = spec.track
    tags: dict[str, Any] = {
        "g": spec.genome.code,
        "p": spec.genome.paint,
        "b": spec.genome.plan.name,
        "r": spec.rules.changed(),
        "s": spec.nudge,
        "d": spec.pedals and zlib.compress(spec.pedals, 9),
    }
    if track.recipe and generate(track.recipe) == track:
        tags["t"] = str(track.recipe)
    else:
        tags["t"] = zlib.compress(TrackDocument.of(track).model_dump_json().encode(), 9)
    return tags


def _pack(tags: dict[str, Any]) -> str:
    document = validate(CodeDocument, tags)
    body = msgpack.packb(document.model_dump(by_alias=True, exclude_defaults=True))
    packed = base64.b64encode(body + zlib.crc32(body).to_bytes(4), ALTCHARS)
    return f"boxcar{FORMAT}:{packed.decode().rstrip('=')}"


def decode_car(text: str) -> Champion:
    """Raises NewerFormatError, or BoxCarError if the code is damaged."""
    match = CODE.fullmatch(unwrap(text))
    if not match:
        raise BoxCarError(f"a share code begins with boxcar{FORMAT}:")
    version = int(match[1])
    require_known_format(version, FORMAT)
    data = from_base64(match[2], ALTCHARS)
    body = data[:-4]
    if zlib.crc32(body).to_bytes(4) != data[-4:]:
        raise BoxCarError("it is damaged or cut off; copy the whole of it again")
    stored = body if version == 1 else _unpack(body)  # the first version was not MessagePack
    code = validate(CodeDocument, upgraded(stored, version, UPGRADES))
    genome = Genome(BodyPlan.named(code.plan), code.genes, code.paint)
    name = one_line(code.name)[:MAX_NAME_LENGTH] or nickname(genome)
    pedals = _pedals(code.pedals) if code.pedals else None
    spec = DriveSpec(genome, _track(code.track), parse_rules(code.rules), code.nudge, pedals)
    origin = Origin("code" if pedals is None else "player")
    if code.outcome is None or code.engine is None:
        return Champion(name, spec, origin)
    engine = Engine(code.engine[0], *map(one_line, code.engine[1:]))
    return Champion(name, spec, origin, Measured(spec, engine, Outcome(*code.outcome)))


def _unpack(body: bytes) -> Any:
    try:
        return msgpack.unpackb(body)
    except (ValueError, TypeError, msgpack.UnpackException):
        raise BoxCarError("its parts do not add up; ask for the code again") from None


def _pedals(stored: bytes) -> bytes:
    pedals = inflate(stored, math.ceil(MAX_TIME_LIMIT * FRAME_RATE))
    if max(pedals, default=0) > LARGEST_PEDAL:
        raise BoxCarError("its drive uses a pedal that this BoxCar lacks; upgrade to open it")
    return pedals


def _track(stored: str | bytes) -> Track:
    if isinstance(stored, str):
        return generate(Recipe.parse(stored))
    return read_track_document(parse_json(inflate(stored, MAX_TRACK_BYTES))).track()
