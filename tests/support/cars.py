"""Cars and strategies for tests."""

from dataclasses import replace

from hypothesis import strategies as st

from boxcar.model import garage
from boxcar.model.champion import Champion
from boxcar.model.design import develop
from boxcar.model.genome import CLASSIC, Genome, Plan
from boxcar.model.recipe import Recipe, generate
from boxcar.model.rules import Rules
from boxcar.model.track import Track
from boxcar.training.jobs import recorded

BUGGY = garage.compact(garage.starter())
FLAT = Track.of("flat", [(0, 0), (400, 0)])
plans = st.sampled_from([CLASSIC, *(Plan(slots) for slots in range(1, 9))])
gene_values = st.one_of(st.sampled_from([0.0, 1.0]), st.floats(0, 1))
rule_sets = st.builds(Rules, st.floats(1, 30), st.none() | st.floats(1, 30), st.booleans())


@st.composite
def genomes(draw):
    plan = draw(plans)
    genes = draw(st.lists(gene_values, min_size=plan.size, max_size=plan.size))
    return Genome.of(plan, genes, draw(st.binary(min_size=3 * plan.parts, max_size=3 * plan.parts)))


def design_of(genome):
    return develop(genome.plan, genome.code)


def buggy(**changes):
    return replace(design_of(BUGGY), **changes)


def driven_buggy(name="Buggy", track=None, **rules):
    return recorded(Champion(name, BUGGY, track or generate(Recipe(length=30)), Rules(**rules)))
