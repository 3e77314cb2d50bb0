"""Cars and strategies for tests."""

import base64
import math
import struct
import zlib
from dataclasses import replace

from hypothesis import strategies as st

from boxcar.model.car import edits
from boxcar.model.car.body_plan import PLANS
from boxcar.model.car.design import develop
from boxcar.model.car.genome import Genome
from boxcar.model.cargo import LOADS
from boxcar.model.champion import Champion
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.rules import Rules
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.physics.replays import recorded

BUGGY = edits.compact(edits.starter())
FLAT = Track.of("flat", [(0, 0), (400, 0)])
plans = st.sampled_from(PLANS)
gene_values = st.one_of(st.sampled_from([0.0, 1.0]), st.floats(0, 1))
rule_sets = st.builds(
    Rules,
    st.floats(1, 30),
    st.none() | st.floats(1, 30),
    st.booleans(),
    st.sampled_from([None, None, *LOADS]),
)


@st.composite
def genomes(draw):
    plan = draw(plans)
    genes = draw(st.lists(gene_values, min_size=plan.size, max_size=plan.size))
    return Genome.of(
        plan, genes, draw(st.binary(min_size=3 * plan.colour_count, max_size=3 * plan.colour_count))
    )


def design_of(genome):
    return develop(genome.plan, genome.code)


def buggy(**changes):
    return replace(design_of(BUGGY), **changes)


def driven_buggy(name="Buggy", track=None, **rules):
    return recorded(
        Champion(name, DriveSpec(BUGGY, track or generate(Recipe(length=30)), Rules(**rules)))
    )


def boxcar2d_codes(radius=1.0, slots=3):
    spokes = [0.5, 2.0, 1.0, 1.0] * 4
    wheels = [4, 1.0, radius, -1, 0.0, 1.0, 0, 5.0, 0.8] + [7, math.nan, math.nan] * 5
    values = [*spokes, *wheels, *range(0xFF0000, 0xFF0010), slots]
    packed = zlib.compress(struct.pack(">16d" + "idd" * 8 + "16Ii", *values))
    return ",".join(map(str, values)).replace("nan", "NaN"), base64.b64encode(packed).decode()


def with_spec(car, /, **changes):
    """Undriven, with some of its `DriveSpec` changed."""
    return Champion(car.name, car.spec._replace(**changes), car.origin)


def with_measured(car, **changes):
    return replace(car, measured=replace(car.measured, **changes))
