"""Champion files: self-contained JSON with the car, its track, its rules and its replay."""

import base64
import json
import math
import zlib
from dataclasses import asdict, astuple, replace
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import MAX_SLOTS, SPOKES, BodyPlan, Genome
from boxcar.model.champion import Champion, Check, Engine, Origin
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.rules import MAX_TIME_LIMIT, Rules
from boxcar.model.text import MAX_NAME_LENGTH, one_line
from boxcar.model.trace import FRAME_RATE, Pedal, Trace
from boxcar.storage.documents import (
    Document,
    from_base64,
    inflate,
    parse_json,
    require_kind,
    require_known_format,
    validate,
)
from boxcar.storage.files import PathLike, about, read_text, write_atomic
from boxcar.storage.track_file import FORMAT as TRACK_FORMAT
from boxcar.storage.track_file import TrackDocument

KIND, FORMAT = "boxcar champion", 2
POSE_STEPS = 1000  # poses are kept to the millimetre and the milliradian
MAX_FRAMES = int(MAX_TIME_LIMIT * FRAME_RATE) + 1
MAX_CHAMPION_BYTES = 200_000_000  # the longest replay on the largest track, uncompressed


class TraceDocument(Document):
    frames: int = Field(ge=1, le=MAX_FRAMES)
    bodies: int = Field(ge=1, le=1 + MAX_SLOTS + SPOKES)
    breaks: dict[int, int]
    poses: str

    @classmethod
    def of(cls, trace: Trace) -> Self:
        steps = np.rint(trace.poses * POSE_STEPS).astype(np.int64)
        changes = np.diff(steps, axis=0, prepend=0).astype("<i4")
        # Byte planes of one coordinate after another: long runs of like bytes compress well.
        planes = changes[..., None].view(np.uint8).T.tobytes()
        poses = base64.b64encode(zlib.compress(planes)).decode()
        return cls(frames=len(steps), bodies=steps.shape[1], breaks=trace.breaks, poses=poses)

    def trace(self, bodies: int, longest: float) -> Trace:
        shape = 4, 3, self.bodies, self.frames
        fits = self.bodies == bodies and all(0 < part < bodies for part in self.breaks)
        if not fits or self.frames > longest * FRAME_RATE + FRAME_RATE:
            raise BoxCarError("damaged: the replay does not belong to this car and result")
        planes = inflate(from_base64(self.poses), math.prod(shape))
        if len(planes) != math.prod(shape):
            raise BoxCarError("damaged: the replay is cut off")
        changes = np.frombuffer(planes, np.uint8).reshape(shape).T.copy().view("<i4")[..., 0]
        return Trace(changes.cumsum(axis=0, dtype=np.int64) / POSE_STEPS, self.breaks)


class RulesDocument(Document):
    version: int
    gravity: float
    time_limit: float | None
    breakable: bool


class OutcomeDocument(Document):
    ending: Ending
    distance: float
    time: float
    top_speed: float
    height: float


class ChampionDocument(Document):
    kind: str = KIND
    format: int = FORMAT
    name: str
    outcome: OutcomeDocument
    nudged: Check | None
    unseen: Check | None
    origin: Origin
    rules: RulesDocument
    pymunk: str
    platform: str
    maths: str = ""
    slots: int
    genes: list[float]
    colours: list[Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]]
    checksum: str | None = None
    design: dict[str, Any]  # for other programs; BoxCar decodes the genes
    track: TrackDocument
    pedals: Annotated[str, Field(pattern=f"^[0-{max(Pedal)}]*$")] | None
    trace: TraceDocument
    seal: str | None = None


def save_champion(champion: Champion, path: Path) -> None:
    """Write a champion that has been driven. This replaces any file at `path`."""
    outcome, engine, trace = champion.outcome, champion.engine, champion.trace
    if outcome is None or engine is None or trace is None:
        raise BoxCarError("a car must be driven before it is saved")
    document = ChampionDocument(
        name=champion.name,
        outcome=OutcomeDocument(**outcome._asdict()),
        nudged=champion.nudged,
        unseen=champion.unseen,
        origin=champion.origin,
        rules=RulesDocument(version=engine.rules_version, **asdict(champion.rules)),
        pymunk=engine.pymunk,
        platform=engine.platform,
        maths=engine.maths,
        slots=champion.genome.plan.slots,
        genes=champion.genome.genes.tolist(),
        colours=["#" + bytes(colour).hex() for colour in champion.genome.colours],
        checksum=_checksum(champion),
        design=asdict(champion.design),
        track=TrackDocument.of(champion.track),
        pedals=None if champion.pedals is None else "".join(map(str, champion.pedals)),
        trace=TraceDocument.of(trace),
    )
    _write(_sealed(document.model_dump(mode="json")), path)


def rename_champion(path: Path, name: str) -> None:
    """Everything else in the file stays as it is."""
    load_champion(path)
    fields = parse_json(read_text(path, MAX_CHAMPION_BYTES))
    renamed = fields | {"name": name}
    _write(_sealed(renamed) if _is_sealed(fields) else renamed, path)


def load_champion(path: PathLike) -> Champion:
    text = read_text(path, MAX_CHAMPION_BYTES)
    with about(path):
        return parse_champion(text)


def is_unedited(path: Path) -> bool:
    """Whether a champion file is exactly as BoxCar wrote it. Format 1 gives no way to tell."""
    return _is_sealed(parse_json(read_text(path, MAX_CHAMPION_BYTES)))


def parse_champion(text: str) -> Champion:
    data = parse_json(text)
    require_kind(data, KIND, FORMAT)
    document = validate(ChampionDocument, data)
    require_known_format(document.track.format, TRACK_FORMAT)
    plan = BodyPlan(document.slots, tuned=len(document.genes) == BodyPlan(document.slots).size)
    paint = bytes.fromhex("".join(colour[1:] for colour in document.colours))
    genome = Genome.of(plan, document.genes, paint)
    rules = Rules(**document.rules.model_dump(exclude={"version"}))
    track, outcome = document.track.track(), Outcome(**dict(document.outcome))
    car = Champion(one_line(document.name)[:MAX_NAME_LENGTH], genome, track, rules)
    if document.checksum not in (None, _checksum(car)):
        raise BoxCarError(
            "damaged: the car, track or rules do not match the checksum; "
            "if you edited them on purpose, delete the checksum line"
        )
    # Without a checksum the car may have been edited, so its result and replay are not its own.
    if document.checksum is None:
        return car
    bodies = 1 + len(car.design.wheels) + SPOKES * rules.breakable
    pedals = None if document.pedals is None else bytes(map(int, document.pedals))
    texts = map(one_line, (document.pymunk, document.platform, document.maths))
    origin = document.origin if pedals is None else Origin("player")
    car = replace(car, engine=Engine(document.rules.version, *texts), origin=origin, pedals=pedals)
    if document.format > 1 and not _is_sealed(data):
        return replace(car, claimed=outcome)
    trace = document.trace.trace(bodies, min(outcome.time, rules.seconds_for(track.length)))
    return replace(
        car, outcome=outcome, trace=trace, nudged=document.nudged, unseen=document.unseen
    )


def _sealed(fields: dict[str, Any]) -> dict[str, Any]:
    """With a checksum of every other field, which shows later whether any was edited."""
    content = json.dumps(fields | {"seal": None}, sort_keys=True)
    return fields | {"seal": f"{zlib.crc32(content.encode()):08x}"}


def _is_sealed(fields: dict[str, Any]) -> bool:
    return bool(fields.get("seal") == _sealed(fields)["seal"])


def _write(fields: dict[str, Any], path: Path) -> None:
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
    write_atomic(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def _checksum(champion: Champion) -> str:
    genome = champion.genome
    rules = [float(value or 0) for value in astuple(champion.rules)]
    conditions = f"{champion.track.digest}{rules}".encode()
    return f"{zlib.crc32(genome.code + genome.paint + conditions):08x}"
