"""Champion files: self-contained JSON with the car, its track, its rules and its replay."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from boxcar.errors import BoxCarError
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.design import Design
from boxcar.model.car.genome import Genome
from boxcar.model.champion import Champion, Check, Claim, Engine, Measured, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.pedals import LARGEST_PEDAL, Pedal
from boxcar.model.rules import MAX_NUDGE
from boxcar.model.text import MAX_NAME_LENGTH, one_line
from boxcar.storage.checksums import car_checksum, is_sealed, require_checksum, sealed
from boxcar.storage.documents import (
    Document,
    parse_json,
    parse_rules,
    require_kind,
    require_known_format,
    upgraded,
    validate,
)
from boxcar.storage.files import PathLike, about, read_text, write_atomic
from boxcar.storage.trace_document import TraceDocument
from boxcar.storage.track_file import FORMAT as TRACK_FORMAT
from boxcar.storage.track_file import TrackDocument
from boxcar.storage.version1 import champion as version1
from boxcar.storage.version2 import car as version2

KIND = "boxcar champion"
FORMAT = 3
UPGRADES = version1.upgrade_champion, version2.upgrade_champion
MAX_CHAMPION_BYTES = 200_000_000  # the longest replay on the largest track, uncompressed
PedalDigits = Annotated[str, Field(pattern=f"^[0-{max(Pedal)}]*$")]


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
    rules: dict[str, Any]  # and their `version`
    pymunk: str
    platform: str
    maths: str
    plan: str
    slots: int  # for other programs
    genes: list[float]
    colours: list[Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]]
    checksum: str | None = None
    design: dict[str, Any]  # for other programs; BoxCar decodes the genes
    track: TrackDocument
    nudge: float = Field(0.0, ge=-MAX_NUDGE, le=MAX_NUDGE)
    pedals: PedalDigits | list[Annotated[int, Field(ge=0, le=LARGEST_PEDAL)]] | None
    trace: TraceDocument
    seal: str | None = None


def save_champion(champion: Champion, path: Path) -> None:
    """Write a champion that has been driven. This replaces any file at `path`."""
    measured = champion.measured
    if measured is None or measured.trace is None:
        raise BoxCarError("a car must be driven before it is saved")
    engine = measured.engine
    pedals = champion.spec.pedals
    document = ChampionDocument(
        name=champion.name,
        outcome=OutcomeDocument(**measured.outcome._asdict()),
        nudged=champion.nudged,
        unseen=champion.unseen,
        origin=champion.origin,
        rules={"version": engine.rules_version, **asdict(champion.rules)},
        pymunk=engine.pymunk,
        platform=engine.platform,
        maths=engine.maths,
        plan=champion.genome.plan.name,
        slots=champion.genome.plan.slots,
        genes=champion.genome.genes.tolist(),
        colours=["#" + bytes(colour).hex() for colour in champion.genome.colours],
        checksum=car_checksum(champion.genome, champion.track, champion.rules),
        design=_described(champion.design),
        track=TrackDocument.of(champion.track),
        nudge=champion.nudge,
        pedals=None if pedals is None else _stored_pedals(pedals),
        trace=TraceDocument.of(measured.trace),
    )
    _write(sealed(document.model_dump(mode="json")), path)


def rename_champion(path: Path, name: str) -> None:
    """Everything else in the file stays as it is."""
    load_champion(path)
    fields = parse_json(read_text(path, MAX_CHAMPION_BYTES))
    renamed = fields | {"name": name}
    _write(sealed(renamed) if is_sealed(fields) else renamed, path)


def load_champion(path: PathLike) -> Champion:
    text = read_text(path, MAX_CHAMPION_BYTES)
    with about(path):
        return parse_champion(text)


def is_unedited(path: Path) -> bool:
    """Whether a champion file is exactly as BoxCar wrote it. Format 1 gives no way to tell."""
    return is_sealed(parse_json(read_text(path, MAX_CHAMPION_BYTES)))


def parse_champion(text: str) -> Champion:
    """Raises NewerFormatError, or BoxCarError if it is damaged."""
    data = parse_json(text)
    require_kind(data, KIND, FORMAT)
    data = upgraded(data, data["format"], UPGRADES)
    document = validate(ChampionDocument, data)
    require_known_format(document.track.format, TRACK_FORMAT)
    genome = _genome(document)
    version = document.rules.pop("version", None)
    if not isinstance(version, int):
        raise BoxCarError("damaged: the rules have no version")
    track = document.track.track()
    rules = parse_rules(document.rules)
    require_checksum(document.checksum, car_checksum(genome, track, rules))
    name = one_line(document.name)[:MAX_NAME_LENGTH]
    # Without a checksum the car may have been edited, so its result and replay are not its own.
    if document.checksum is None:
        return Champion(name, DriveSpec(genome, track, rules))
    pedals = None if document.pedals is None else bytes(map(int, document.pedals))
    spec = DriveSpec(genome, track, rules, document.nudge, pedals)
    origin = document.origin if pedals is None else Origin("player")
    engine = Engine(version, *map(one_line, (document.pymunk, document.platform, document.maths)))
    outcome = Outcome(**dict(document.outcome))
    if not is_sealed(data):
        return Champion(name, spec, origin, claim=Claim(outcome, version, engine))
    trace = document.trace.trace(genome, rules.seconds_for(track))
    measured = Measured(spec, engine, outcome, trace, document.nudged, document.unseen)
    return Champion(name, spec, origin, measured)


def _genome(document: ChampionDocument) -> Genome:
    plan = BodyPlan.named(document.plan)
    genes = document.genes[: len(document.genes) - plan.spare_genes]
    paint = bytes.fromhex("".join(colour[1:] for colour in document.colours))
    return Genome.of(plan, genes, paint)


def _described(design: Design) -> dict[str, Any]:
    wheels = [
        {"slot": w.slot, "vertex": w.vertex, "axle": w.axle, "radius": w.radius, "centre": w.centre}
        for w in design.wheels
    ]
    others = [part for part in design.parts if part not in design.wheels]
    return {
        "vertices": design.vertices,
        "wheels": wheels,
        "other_parts": [{"kind": part.KIND, **asdict(part)} for part in others],
        "spring_frequency": design.spring_frequency,
        "density": design.density,
        "gearing": design.gearing,
    }


def _stored_pedals(pedals: bytes) -> str | list[int]:
    """As digits, unless some are part throttle."""
    if max(pedals, default=0) <= max(Pedal):
        return "".join(map(str, pedals))
    return list(pedals)


def _write(fields: dict[str, Any], path: Path) -> None:
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
    write_atomic(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())
