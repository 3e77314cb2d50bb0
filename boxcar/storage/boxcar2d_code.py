"""Imports the car codes that BoxCar2D's players published, in their text and binary forms."""

import math
import re
import struct
from collections.abc import Sequence

from boxcar.errors import BoxCarError
from boxcar.model.car.body_plan import MAX_SLOTS, SPOKES, BodyPlan
from boxcar.model.car.design import (
    ANGLE_WEIGHT,
    SPOKE_LENGTH,
    WIDEST_PANEL,
    spoke_angles,
)
from boxcar.model.car.genome import Genome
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
# Where each kind of value is in a code. The last one counts the wheel slots.
SPOKE_VALUES = slice(0, 16)  # an angle's weight and a length for each
WHEEL_VALUES = slice(16, 40)  # a vertex, an axle's angle and a radius for each
PANEL_COLOURS = slice(40, 48)
WHEEL_COLOURS = slice(48, 56)
NO_VERTEX = -1
METRES_PER_UNIT = 0.5
LOOKS_LIKE_TEXT = re.compile(r"([-+.\dEe]+,|NaN,){8}")
LOOKS_LIKE_BINARY = re.compile(r"e[ANJF][A-Za-z0-9+/]{40,}=*$")  # zlib's header, in base64


def is_boxcar2d(code: str) -> bool:
    return bool(LOOKS_LIKE_TEXT.match(code) or LOOKS_LIKE_BINARY.match(code))


def parse_boxcar2d(code: str) -> Champion:
    values = _text_values(code) if "," in code else _binary_values(code)
    slots = values[-1]
    if slots not in range(MAX_SLOTS + 1):
        raise BoxCarError(f"its last value counts wheel slots, 0 to {MAX_SLOTS}, not {slots:g}")
    plan = BodyPlan(max(int(slots), 1))
    notes: list[str] = []

    genes = _spoke_genes(values[SPOKE_VALUES], notes)
    weights = [ANGLE_WEIGHT.value(gene) for gene in genes[::2]]
    if max(weights) > WIDEST_PANEL * sum(weights):
        notes.append("the widest panel was clamped to just under half a turn")
    angles = spoke_angles(weights)

    for slot in range(plan.slots):
        vertex, axle, radius = values[WHEEL_VALUES][3 * slot : 3 * slot + 3]
        if slot >= slots or vertex == NO_VERTEX:
            genes += [plan.slot_genes[slot].place_gene(None), 0.5, 0.5]
            continue
        if vertex not in range(SPOKES) or not math.isfinite(axle):
            raise BoxCarError(f"wheel {slot + 1} has no valid vertex and axle angle")
        what = f"radius of wheel {slot + 1}"
        size = _gene(what, Wheel.SIZE, radius * METRES_PER_UNIT, notes, unit=" m")
        ours = (int(vertex) + 1) % SPOKES
        # Its wheels hang opposite their axle angle.
        genes += [
            plan.slot_genes[slot].place_gene(ours),
            Wheel.gene_for(axle + math.pi, angles[ours]),
            size,
        ]
    genes += [0.5, 0.5, 0.5]  # BoxCar2D has no tuning

    panels = values[PANEL_COLOURS]
    wheels = values[WHEEL_COLOURS][: plan.slots]
    paint = _paint([panels[-1], *panels[:-1], *wheels])  # panels move on by one, like spokes
    genome = Genome.of(plan, genes, paint)
    spec = DriveSpec(genome, generate(Recipe()))
    return Champion(nickname(genome), spec, origin=Origin("boxcar2d"), notes=tuple(notes))


def _spoke_genes(values: Sequence[float], notes: list[str]) -> list[float]:
    """BoxCar2D's spoke i lies after weight i and ours before it, so its spoke i is our i + 1."""
    weights = values[0::2]
    lengths = values[1::2]
    genes = []
    for spoke in range(SPOKES):
        theirs = (spoke - 1) % SPOKES
        length = lengths[theirs] * METRES_PER_UNIT
        genes.append(_gene(f"angle of spoke {spoke + 1}", ANGLE_WEIGHT, weights[spoke], notes))
        genes.append(_gene(f"spoke {theirs + 1}", SPOKE_LENGTH, length, notes, unit=" m"))
    return genes


def _gene(what: str, span: Span, value: float, notes: list[str], unit: str = "") -> float:
    """The gene for a value. If that has to be clamped, a note is added to `notes`."""
    if not math.isfinite(value):
        raise BoxCarError(f"the {what} is not a number")
    if not span.low - 1e-9 <= value <= span.high + 1e-9:
        clamped = span.value(span.gene(value))
        notes.append(f"the {what} was clamped from {value:.3g} to {clamped:.3g}{unit}")
    return span.gene(value)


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
