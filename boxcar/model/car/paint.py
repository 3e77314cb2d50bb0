"""Colours, which children inherit with the part that wears them."""

import colorsys
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from boxcar.arrays import Floats, Mask, Rng
from boxcar.errors import BoxCarError
from boxcar.model.car.body_plan import SPOKES, BodyPlan
from boxcar.model.car.design import Design
from boxcar.model.car.genome import Genome, encode
from boxcar.model.colour import Colour, from_hsv, pack_colours

LEAST_SHIFT = 0.006  # of the colour wheel
MOST_SHIFT = 0.12


def fresh_paint(plan: BodyPlan, rng: Rng) -> bytes:
    """Neighbouring hues, so that a family can be told by its colour."""
    hue = rng.random()
    shades = rng.uniform((-0.07, 0.55, 0.85), (0.07, 0.85, 1.0), (plan.colour_count, 3)).tolist()
    return pack_colours(
        [from_hsv(hue + shift, saturation, value) for shift, saturation, value in shades]
    )


def inherit_paint(genes: Floats, mutated: Mask, parents: Sequence[Genome], rng: Rng) -> bytes:
    """Each part takes the colour of the parent's part that it is most like, shifted if mutated."""
    in_part = _membership(parents[0].plan)
    differences = np.abs(genes - np.array([parent.values for parent in parents]))
    donors = (differences @ in_part).argmin(axis=0).tolist()
    changes = (differences.min(axis=0) * mutated @ in_part).tolist()
    coins = rng.random(len(donors)).tolist()
    colours = []
    for part, (donor, change, coin) in enumerate(zip(donors, changes, coins, strict=True)):
        colour = parents[donor].paint[3 * part : 3 * part + 3]
        if change:
            hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in colour))
            shift = min(LEAST_SHIFT + 0.2 * change, MOST_SHIFT)
            hue += shift if coin < 0.5 else -shift
            colour = bytes(from_hsv(hue, max(saturation, 0.3), value))
        colours.append(colour)
    return b"".join(colours)


def main_colour(colours: Sequence[Colour], design: Design) -> Colour:
    """That of the largest panel."""
    return colours[max(range(SPOKES), key=lambda index: design.panel_mass(index).mass)]


def paint_for(plan: BodyPlan, code: bytes) -> bytes:
    """Colours for genes that came without any."""
    return fresh_paint(plan, np.random.default_rng(zlib.crc32(code)))


@cache
def _membership(plan: BodyPlan) -> Floats:
    """Shape (genes, parts): 1 where the gene belongs to the part."""
    table = np.zeros((plan.size, plan.colour_count))
    for part, genes in enumerate(row for group in plan.layout.groups for row in group.indices):
        table[genes, part] = 1
    return table


def genome_from(genes: Any) -> Genome:
    """From a script's vector. Raises BoxCarError if it is no such thing."""
    try:
        vector = np.asarray(genes, dtype=float)
    except (TypeError, ValueError):
        raise BoxCarError(
            "a car is a champion, a file's path, a code or a vector of numbers"
        ) from None
    if vector.ndim != 1:
        raise BoxCarError("a car is one vector of genes; use a Simulator to drive a batch")
    plan = BodyPlan.of_vector(len(vector))
    code = encode(vector[: plan.size])
    return Genome(plan, code, paint_for(plan, code))
