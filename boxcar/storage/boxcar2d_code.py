"""Imports the car codes that BoxCar2D's players published, in their text and binary forms."""

import math
import re
import struct
from collections.abc import Sequence

from boxcar.errors import BoxCarError
from boxcar.model.car.design import (
    ANGLE_WEIGHT,
    SPOKE_LENGTH,
    WIDEST_PANEL,
    angle_gene,
    spoke_angles,
    vertex_gene,
)
from boxcar.model.car.genome import MAX_SLOTS, SPOKES, BodyPlan, Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.car.span import Span
from boxcar.model.champion import Champion, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.storage.documents import from_base64, inflate

BINARY = struct.Struct(">16d" + "idd" * 8 + "16Ii")
VALUES = 57
METRES_PER_UNIT = 0.5
LOOKS_LIKE_TEXT = re.compile(r"([-+.\dEe]+,|NaN,){8}")
LOOKS_LIKE_BINARY = re.compile(r"e[ANJF][A-Za-z0-9+/]{40,}=*$")  # zlib's header, in base64


def is_boxcar2d(code: str) -> bool:
    return bool(LOOKS_LIKE_TEXT.match(code) or LOOKS_LIKE_BINARY.match(code))


def parse_boxcar2d(code: str) -> Champion:
    values = _text_values(code) if "," in code else _binary_values(code)
    slots, notes = values[-1], list[str]()
    if slots not in range(MAX_SLOTS + 1):
        raise BoxCarError(f"its last value counts wheel slots, 0 to {MAX_SLOTS}, not {slots:g}")

    def gene(what: str, span: Span, value: float, unit: str = "") -> float:
        if not math.isfinite(value):
            raise BoxCarError(f"the {what} is not a number")
        if not span.low - 1e-9 <= value <= span.high + 1e-9:
            clamped = span.value(span.gene(value))
            notes.append(f"the {what} was clamped from {value:.3g} to {clamped:.3g}{unit}")
        return span.gene(value)

    # BoxCar2D's spoke i lies after weight i and ours before it, so its spoke i is our i + 1.
    genes = []
    for spoke in range(SPOKES):
        theirs = (spoke - 1) % SPOKES
        weight, length = values[2 * spoke], values[2 * theirs + 1] * METRES_PER_UNIT
        genes.append(gene(f"angle of spoke {spoke + 1}", ANGLE_WEIGHT, weight))
        genes.append(gene(f"spoke {theirs + 1}", SPOKE_LENGTH, length, " m"))
    weights = [ANGLE_WEIGHT.value(weight) for weight in genes[::2]]
    if max(weights) > WIDEST_PANEL * sum(weights):
        notes.append("the widest panel was clamped to just under half a turn")
    angles = spoke_angles(weights)
    plan = BodyPlan(max(int(slots), 1))
    for slot in range(plan.slots):
        vertex, axle, radius = values[16 + 3 * slot : 19 + 3 * slot]
        if slot >= slots or vertex == -1:
            genes += [vertex_gene(None), 0.5, 0.5]
            continue
        if vertex not in range(SPOKES) or not math.isfinite(axle):
            raise BoxCarError(f"wheel {slot + 1} has no valid vertex and axle angle")
        size = gene(f"radius of wheel {slot + 1}", Wheel.SIZE, radius * METRES_PER_UNIT, " m")
        ours = (int(vertex) + 1) % SPOKES
        # Its wheels hang opposite their axle angle.
        genes += [vertex_gene(ours), angle_gene(axle + math.pi, angles[ours]), size]
    panels, wheels = values[40:48], values[48 : 48 + plan.slots]
    genome = Genome.of(plan, [*genes, 0.5, 0.5, 0.5], _paint([panels[-1], *panels[:-1], *wheels]))
    origin = Origin("boxcar2d")
    return Champion(
        nickname(genome), DriveSpec(genome, generate(Recipe())), origin=origin, notes=tuple(notes)
    )


def _paint(colours: Sequence[float]) -> bytes:
    if not all(map(math.isfinite, colours)):
        raise BoxCarError("a colour is not a number")
    return b"".join((int(colour) & 0xFFFFFF).to_bytes(3) for colour in colours)


def _text_values(code: str) -> Sequence[float]:
    cells = code.rstrip(",").split(",")
    if len(cells) != VALUES:
        raise BoxCarError(f"it has {len(cells)} values, not {VALUES}; copy the whole of it again")
    try:
        return [float(cell) for cell in cells]
    except ValueError:
        raise BoxCarError("one of its values is not a number") from None


def _binary_values(code: str) -> Sequence[float]:
    data = inflate(from_base64(code), BINARY.size)
    if len(data) != BINARY.size:
        raise BoxCarError(f"it holds {len(data)} bytes, not {BINARY.size}")
    return BINARY.unpack(data)
