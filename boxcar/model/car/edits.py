"""Edits to a car, as a designer makes them. Each gives a new genome, which is always valid."""

import math

import numpy as np

from boxcar.model.car.body_plan import MAX_SLOTS, SPOKES, BodyPlan
from boxcar.model.car.design import (
    ANGLE_WEIGHT,
    SPOKE_LENGTH,
    Design,
    develop,
)
from boxcar.model.car.genome import Genome
from boxcar.model.car.parts.catalogue import EXTRA_KINDS
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.colour import Colour, pack_colours
from boxcar.model.geometry import Point

ROOMY = BodyPlan(MAX_SLOTS, extras=True)
NARROWEST_PANEL = 0.15  # rad; any narrower and a gene could not hold its share of the turn


def starter() -> Genome:
    """A plain buggy to begin from."""
    plan = BodyPlan()
    place_gene = plan.slot_genes[0].place_gene
    genes = np.full(plan.size, 0.5)
    genes[1 : 2 * SPOKES : 2] = 0.9, 0.3, 0.42, 0.62, 0.78, 0.5, 0.2, 0.3
    genes[plan.wheels.indices[:, 0]] = place_gene(None)
    genes[plan.wheels.indices[:2]] = (place_gene(0), 0.27, 0.62), (place_gene(4), 0.73, 0.62)
    paint = pack_colours([(255, 122, 61)] * SPOKES + [(92, 184, 255)] * plan.slots)
    return Genome.of(plan, genes, paint)


def compact(genome: Genome) -> Genome:
    """With the default car's four slots, or as many as its wheels need, and others only if used."""
    slots = max(BodyPlan().slots, len(_design(genome).wheels))
    return genome.fitted_to(BodyPlan(slots, extras=bool(genome.extra_kinds)))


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


def with_part_angle(genome: Genome, slot: int, angle: float) -> Genome:
    """In radians, anticlockwise from forwards."""
    part = _part_in(genome, slot)
    x, y = _design(genome).vertices[part.vertex]
    gene = part.gene_for(angle, math.atan2(y, x))
    return with_gene(genome, genome.plan.slot_genes[slot].angle, gene)


def with_part_towards(genome: Genome, slot: int, point: Point) -> Genome:
    x, y = _design(genome).vertices[_part_in(genome, slot).vertex]
    return with_part_angle(genome, slot, math.atan2(point[1] - y, point[0] - x))


def with_part_moved(genome: Genome, slot: int, point: Point) -> Genome:
    """On the vertex nearest to the point, at the angle that it had."""
    part = _part_in(genome, slot)
    vertices = _design(genome).vertices
    vertex = min(range(SPOKES), key=lambda index: math.dist(vertices[index], point))
    if vertex == part.vertex:
        return genome
    return with_part_angle(_on_vertex(genome, slot, vertex), slot, part.angle)


def with_part_near(genome: Genome, slot: int, point: Point) -> Genome:
    """On the vertex nearest to the point, and turned towards it."""
    return with_part_towards(with_part_moved(genome, slot, point), slot, point)


def with_part_size(genome: Genome, slot: int, size: float) -> Genome:
    gene = _part_in(genome, slot).SIZE.gene(size)
    return with_gene(genome, genome.plan.slot_genes[slot].size, gene)


def free_slot(genome: Genome, kind: type[Part]) -> int | None:
    """The first that is empty and can hold this kind of part."""
    genes = genome.values.tolist()
    for slot, at in enumerate(genome.plan.slot_genes):
        if at.vertex_in(genes) is None and (at.kind is None) == (kind is Wheel):
            return slot
    return None


def with_new_part(genome: Genome, slot: int, kind: type[Part], vertex: int) -> Genome:
    """In a `free_slot`, at a middling size, and level or along its spoke."""
    at = genome.plan.slot_genes[slot]
    genes = genome.values
    genes[[at.place, at.angle, at.size]] = at.place_gene(vertex), 0.5, 0.5
    if at.kind is not None:
        genes[at.kind] = (EXTRA_KINDS.index(kind) + 0.5) / len(EXTRA_KINDS)
    return Genome.of(genome.plan, genes, genome.paint)


def without_part(genome: Genome, slot: int) -> Genome:
    return _on_vertex(genome, slot, None)


def with_colour(genome: Genome, parts: range, colour: Colour) -> Genome:
    colours = [colour if part in parts else old for part, old in enumerate(genome.colours)]
    return Genome(genome.plan, genome.code, pack_colours(colours))


def _on_vertex(genome: Genome, slot: int, vertex: int | None) -> Genome:
    at = genome.plan.slot_genes[slot]
    return with_gene(genome, at.place, at.place_gene(vertex))


def _design(genome: Genome) -> Design:
    return develop(genome.plan, genome.code)


def _part_in(genome: Genome, slot: int) -> Part:
    return next(part for part in _design(genome).parts if part.slot == slot)
