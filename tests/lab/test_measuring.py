"""Controllers and telemetry."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import boxcar
from boxcar.model.car.design import POWER
from boxcar.model.observation import AHEAD
from tests.support.cars import BUGGY, FLAT, buggy, genomes, rule_sets
from tests.support.commands import as_json


def slope(rise):
    return boxcar.track([(0, 0), (10, 0), (110, rise)])


def test_a_controller_senses_in_the_documented_units():
    seen = []
    boxcar.drive(BUGGY, slope(20), controller=lambda now: seen.append(now) or 0.5)
    level, climbing = next(s for s in seen if s.time == 1), next(s for s in seen if s.distance > 60)
    assert math.hypot(climbing.speed, climbing.climb) == approx(buggy().top_speed / 2, rel=0.02)
    assert climbing.pitch - level.pitch == approx(math.atan(0.2), abs=0.08)
    assert np.subtract(climbing.ground, climbing.ground[0]) == approx(0.2 * np.array(AHEAD))
    assert (seen[0].contact, climbing.contact, len(level.vector)) == ((False,) * 2, (True,) * 2, 19)


def test_a_sliding_load_is_sensed():
    seen = []
    outcome = boxcar.drive(boxcar.delivery(), controller=lambda now: seen.append(now.load) or 1)
    assert (outcome.ending, seen[0]) == ("dropped", approx((0, 0, 0)))
    assert math.hypot(*seen[-1][:2]) > 1


@pytest.mark.parametrize("throttle", [None, "fast", math.nan, [1, 1]])
def test_a_throttle_that_is_no_number_is_named(throttle):
    with pytest.raises(boxcar.BoxCarError, match="a throttle is one number"):
        boxcar.drive(BUGGY, controller=lambda _: throttle)


def test_a_controlled_drive_is_saved_repeated_and_exported():
    def swaying(seen):
        return 0.6 + 0.9 * math.sin(3 * seen.time)

    track = boxcar.track(length=20)
    boxcar.save(boxcar.champion(BUGGY, track, controller=swaying), "swaying.json")
    assert (
        boxcar.drive("swaying.json")
        == boxcar.drive(BUGGY, track, controller=swaying)
        != boxcar.drive(BUGGY, track)
    )
    boxcar.save_film(boxcar.load("swaying.json"), "swaying.png")
    assert Path("swaying.png").stat().st_size > 10_000


@given(genomes(), rule_sets, st.floats(-0.25, 0.25))
def test_measuring_changes_no_drive_and_finds_no_more_energy_than_the_motors_have(
    genome, rules, nudge
):
    rules = replace(rules, time_limit=4)
    table = boxcar.telemetry(genome, "classic", rules, nudge)
    assert table.outcome == boxcar.drive(genome, "classic", rules, nudge)
    assert (np.diff(table["energy"]) >= 0).all()
    assert table.energy <= 1.1 * POWER * table["time"][-1]


def test_energy_is_what_climbing_and_speeding_up_take():
    design = buggy(gearing=6)
    moving = 0.5 * design.mass * design.top_speed**2
    level, up, down = (boxcar.telemetry(design, slope(rise)).energy for rise in (0, 20, -20))
    assert up - level == approx(design.mass * 9.81 * 20, rel=0.05)
    assert moving < level < 3 * moving  # wheels spin, and slip at the start
    assert down < 1.3 * level


def test_a_drop_gives_a_harder_jolt_than_level_ground():
    cliff = boxcar.track([(0, 0), (20, 0), (20, -4), (60, -4)])
    assert (
        boxcar.telemetry(BUGGY, cliff).hardest_jolt > 4 * boxcar.telemetry(BUGGY, FLAT).hardest_jolt
    )


def test_the_command_writes_the_table_that_pandas_makes():
    printed, table = as_json("drive", "jumps", "--telemetry", "t.csv"), boxcar.telemetry("jumps")
    pandas.testing.assert_frame_equal(
        pandas.read_csv("t.csv"), pandas.DataFrame(table), check_dtype=False, atol=1e-4
    )
    assert (printed["energy"], set(table["contact_1"])) == (table.energy, {0, 1})
    with boxcar.Simulator(2) as simulator:
        assert [each.energy for each in simulator.telemetry(["ice", "jumps"])][1] == table.energy
