"""Edits to a car, as a designer makes them. Each gives a new genome, which is always valid."""

import math

import numpy as np

from boxcar.model.car.design import (
    ANGLE_WEIGHT,
    SPOKE_LENGTH,
    Design,
    angle_gene,
    develop,
    vertex_gene,
)
from boxcar.model.car.genome import MAX_SLOTS, SPOKES, BodyPlan, Genome
from boxcar.model.car.parts.part import Part
from boxcar.model.colour import Colour, pack_colours
from boxcar.model.geometry import Point

ROOMY = BodyPlan(MAX_SLOTS)
NARROWEST_PANEL = 0.15  # rad; any narrower and a gene could not hold its share of the turn


def starter() -> Genome:
    """A plain buggy to begin from."""
    genes = np.full(ROOMY.size, 0.5)
    genes[1 : 2 * SPOKES : 2] = 0.9, 0.3, 0.42, 0.62, 0.78, 0.5, 0.2, 0.3
    genes[ROOMY.wheels.indices[:, 0]] = vertex_gene(None)
    genes[ROOMY.wheels.indices[:2]] = (vertex_gene(0), 0.27, 0.62), (vertex_gene(4), 0.73, 0.62)
    paint = pack_colours([(255, 122, 61)] * SPOKES + [(92, 184, 255)] * MAX_SLOTS)
    return Genome.of(ROOMY, genes, paint)


def compact(genome: Genome) -> Genome:
    """With the default car's four slots, or as many as its wheels need."""
    return genome.fitted_to(BodyPlan(max(BodyPlan().slots, len(_design(genome).wheels))))


def with_gene(genome: Genome, position: int, value: float) -> Genome:
    genes = genome.values
    genes[position] = value
    return Genome.of(genome.plan, genes, genome.paint)


def with_vertex_at(genome: Genome, vertex: int, point: Point) -> Genome:
    """The spoke stays between its neighbours, and spoke 0 always points forward."""
    genes = genome.values
    genes[2 * vertex + 1] = SPOKE_LENGTH.gene(math.hypot(*point))
    angles = [*(math.atan2(y, x) % math.tau for x, y in _design(genome).vertices), math.tau]
    if vertex:
        before, after = angles[vertex - 1], angles[vertex + 1]
        middle = (before + after) / 2
        leeway = max((after - before) / 2 - NARROWEST_PANEL, 0)
        offset = math.remainder(math.atan2(point[1], point[0]) - middle, math.tau)
        angles[vertex] = middle + min(max(offset, -leeway), leeway)
        widths = np.diff(angles)
        genes[0 : 2 * SPOKES : 2] = [ANGLE_WEIGHT.gene(width / widths.max()) for width in widths]
    return Genome.of(genome.plan, genes, genome.paint)


def with_part_towards(genome: Genome, slot: int, point: Point) -> Genome:
    x, y = _design(genome).vertices[_part_in(genome, slot).vertex]
    gene = angle_gene(math.atan2(point[1] - y, point[0] - x), math.atan2(y, x))
    return with_gene(genome, genome.plan.slot_genes[slot].angle, gene)


def with_part_near(genome: Genome, slot: int, point: Point) -> Genome:
    """On the vertex nearest to the point, and turned towards it."""
    vertices = _design(genome).vertices
    vertex = min(range(SPOKES), key=lambda index: math.dist(vertices[index], point))
    placed = with_gene(genome, genome.plan.slot_genes[slot].place, vertex_gene(vertex))
    return with_part_towards(placed, slot, point)


def with_part_size(genome: Genome, slot: int, size: float) -> Genome:
    gene = _part_in(genome, slot).SIZE.gene(size)
    return with_gene(genome, genome.plan.slot_genes[slot].size, gene)


def with_new_wheel(genome: Genome) -> tuple[Genome, int]:
    """On the lowest bare vertex. Needs a free slot, which is returned too."""
    design = _design(genome)
    slot = min(set(range(genome.plan.slots)) - {part.slot for part in design.parts})
    bare = set(range(SPOKES)) - {part.vertex for part in design.parts}
    vertex = min(bare, key=lambda index: design.vertices[index][1])
    genes = genome.values
    genes[genome.plan.wheels.indices[slot]] = vertex_gene(vertex), 0.5, 0.5
    return Genome.of(genome.plan, genes, genome.paint), slot


def without_part(genome: Genome, slot: int) -> Genome:
    return with_gene(genome, genome.plan.slot_genes[slot].place, vertex_gene(None))


def with_colour(genome: Genome, parts: range, colour: Colour) -> Genome:
    colours = [colour if part in parts else old for part, old in enumerate(genome.colours)]
    return Genome(genome.plan, genome.code, pack_colours(colours))


def _design(genome: Genome) -> Design:
    return develop(genome.plan, genome.code)


def _part_in(genome: Genome, slot: int) -> Part:
    return next(part for part in _design(genome).parts if part.slot == slot)
