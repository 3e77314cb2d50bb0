import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from boxcar.errors import BoxCarError
from boxcar.model.car import edits
from boxcar.model.car.body_plan import CLASSIC, BodyPlan
from boxcar.model.car.description import mutations, traits
from boxcar.model.car.genome import Genome
from boxcar.model.car.paint import inherit_paint
from boxcar.model.geometry import turn
from boxcar.physics.car import convex_pieces
from tests.support.cars import BUGGY, design_of, genomes
from tests.support.machines import BOAT, RAFT

points = st.tuples(st.floats(-5, 5), st.floats(-5, 5))


def test_gene_counts():
    assert (CLASSIC.size, BodyPlan().size, BodyPlan(8).size) == (22, 31, 43)


@given(genomes())
def test_every_gene_vector_is_a_sound_car(genome):
    design = design_of(genome)
    assert all(design.panel_mass(index).mass > 0 for index in range(8))
    assert 0 < design.chassis_mass().moment < math.inf
    assert Genome.of(genome.plan, genome.values, genome.paint) == genome


@given(genomes())
def test_convex_pieces_cover_exactly_the_panels(genome):
    design, area = design_of(genome), 0
    for piece in convex_pieces(design):
        assert all(turn(piece[i - 2], piece[i - 1], piece[i]) > -1e-9 for i in range(len(piece)))
        area += sum(turn((0, 0), piece[i - 1], piece[i]) for i in range(len(piece))) / 2
    assert area == approx(sum(design.panel_mass(i).mass for i in range(8)) / design.density)


@given(genomes())
def test_a_roomier_plan_gives_the_same_car(genome):
    def build(design):
        return design.vertices, design.gearing, [(w.centre, w.radius) for w in design.wheels]

    roomier = BodyPlan(8, extras=genome.plan.extras)
    assert build(design_of(genome.fitted_to(roomier))) == build(design_of(genome))


def test_a_plan_that_cannot_hold_the_car_says_so():
    with pytest.raises(BoxCarError, match="--wheels 2"):
        BUGGY.fitted_to(BodyPlan(1))


def test_parts_bring_their_colours_and_only_mutated_ones_shift():
    plan, rng = BodyPlan(), np.random.default_rng(0)
    red, blue = (
        Genome.of(plan, np.full(31, gene), bytes(colour) * 12)
        for gene, colour in ((0.2, (255, 0, 0)), (0.6, (0, 0, 255)))
    )
    genes, mutated = np.where(np.arange(31) < 16, red.genes, blue.genes), np.arange(31) == 3
    genes[3] += 0.1
    colours = Genome.of(plan, genes, inherit_paint(genes, mutated, [red, blue], rng)).colours
    assert colours[1] != colours[0]
    assert [colours[0], *colours[2:]] == [(255, 0, 0)] * 7 + [(0, 0, 255)] * 4


def test_a_dragged_vertex_lands_under_the_pointer_and_the_rest_stay():
    before, after = design_of(BUGGY), design_of(edits.with_vertex_at(BUGGY, 2, (0.3, 1.1)))
    assert after.vertices[2] == approx((0.3, 1.1), abs=0.001)
    assert np.array(after.vertices[3:]) == approx(np.array(before.vertices[3:]), abs=0.001)


@given(genomes(), st.integers(0, 7), points)
def test_any_drag_gives_a_car(genome, vertex, point):
    length = math.hypot(*design_of(edits.with_vertex_at(genome, vertex, point)).vertices[vertex])
    assert length == approx(min(max(math.hypot(*point), 0.05), 1.5), abs=0.001)


def test_mutations_in_plain_words():
    changed = (*range(1, 16, 2), 0, 4, 21, 30)
    expected = ["size of wheel 2", "angle of spokes 1, 3", "length of every spoke", "gearing"]
    assert mutations(BUGGY, changed) == expected


def test_mutations_name_the_other_parts_by_their_kinds():
    first_float, _, propeller, unused, _ = BOAT.plan.slot_genes[BOAT.plan.slots :]
    changed = (first_float.angle, propeller.place, propeller.size, unused.size)
    expected = ["angle of float 1", "place, size of the propeller", "a part that it lacks"]
    assert mutations(BOAT, changed) == expected


def test_a_car_without_wheels_has_no_gearing_to_tell_of():
    names = [name for name, _ in traits(design_of(RAFT))]
    assert names == ["Size", "Spokes", "Wheels", "Floats", "Propellers", "Balloons", "Weight"]
