"""Version 1 of the champion file, whose trace only counted its bodies."""

import zlib
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from boxcar.errors import BoxCarError
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.design import SKIN, develop
from boxcar.model.car.genome import Genome
from boxcar.model.rules import Rules
from boxcar.model.trace import BodyKind, TraceBody
from boxcar.model.track.track import Track
from boxcar.storage.checksums import car_checksum, require_checksum, sealed
from boxcar.storage.documents import Document, validate
from boxcar.storage.version1.track import TrackV1, upgrade_track


class RulesV1(Document):
    version: int
    gravity: float
    time_limit: float | None
    breakable: bool


class TraceV1(Document):
    frames: int
    bodies: int
    breaks: dict[str, int]
    poses: str


class ChampionV1(Document):
    """Fields that version 2 has in the same form pass through, and are checked there."""

    model_config = ConfigDict(extra="allow")
    rules: RulesV1
    slots: int
    genes: list[float]
    colours: list[Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]]
    checksum: str | None = None
    track: TrackV1
    trace: TraceV1


def upgrade_champion(data: Any) -> dict[str, Any]:
    """The fields of a version 2 file. Version 1 had no seal, so it is taken as unedited."""
    old = validate(ChampionV1, data)
    plan = BodyPlan(old.slots, tuned=len(old.genes) == BodyPlan(old.slots).size)
    genome = Genome.of(plan, old.genes, bytes.fromhex("".join(c[1:] for c in old.colours)))
    track = Track.of("", old.track.points, old.track.grip, old.track.gaps, old.track.roofs)
    rules = Rules(old.rules.gravity, old.rules.time_limit, old.rules.breakable)
    numbers = [float(rules.gravity), float(rules.time_limit or 0), float(rules.breakable)]
    crc = zlib.crc32(genome.code + genome.paint + f"{track.digest}{numbers}".encode())
    require_checksum(old.checksum, f"{crc:08x}")
    bodies = _bodies(genome, rules.breakable)
    if old.checksum and old.trace.bodies != len(bodies):
        raise BoxCarError("damaged: the replay does not belong to this car and result")
    changes = {
        "format": 2,
        "maths": "",
        "checksum": old.checksum and car_checksum(genome, track, rules),
        "track": upgrade_track(old.track),
        "trace": dict(old.trace) | {"bodies": list(map(asdict, bodies))},
    }
    return sealed(data | changes)


def _bodies(genome: Genome, breakable: bool) -> list[TraceBody]:
    """The chassis, each wheel and, under breakable rules, each panel."""
    design = develop(genome.plan, genome.code)
    colours = genome.colours
    panels = [TraceBody(BodyKind.PANEL, n, design.panel(n), SKIN, colours[n]) for n in range(8)]
    return [*design.trace_bodies(colours), *(panels if breakable else ())]
