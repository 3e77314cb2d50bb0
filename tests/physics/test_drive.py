import gc
import math
import weakref
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boxcar
from boxcar.model.car.design import POWER
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Ending
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.physics import ground
from boxcar.physics.driving import drive, record, with_pedals_recorded
from boxcar.physics.simulation import start
from tests.support.cars import FLAT, buggy, design_of, driven_buggy, genomes, rule_sets
from tests.support.inspector import measurements, problems
from tests.support.ordeals import evolved_genes, hostile_tracks, ordeals

CLASSIC = generate(Recipe())


def counting_grounds(function, *args):
    """Its result, and how many grounds were built for it."""
    with patch.object(ground, "Ground", wraps=ground.Ground) as build:
        return function(*args), build.call_count


def on_fresh_ground(function, *args):
    ground._idle.clear()
    result, built = counting_grounds(function, *args)
    assert built == 1
    return result


def on_reused_ground(function, *args):
    result, built = counting_grounds(function, *args)
    assert built == 0
    return result


@given(genomes(), st.sampled_from(list(FAMILIES)), rule_sets)
def test_recording_and_reused_ground_change_nothing(genome, family, rules):
    design = design_of(genome)
    track = generate(Recipe(family))
    drive(DriveSpec(buggy(), track, rules))
    after_others = on_reused_ground(drive, DriveSpec(design, track, rules, 0.1))
    assert on_fresh_ground(record, DriveSpec(design, track, rules, 0.1))[0] == after_others


def test_stepping_by_hand_equals_a_whole_drive():
    with start(DriveSpec(buggy(), CLASSIC, Rules())) as simulation:
        for frame in range(7):
            assert simulation.observe().time == frame / FRAME_RATE
            simulation.step()
        simulation.run()
    assert simulation.outcome == drive(DriveSpec(buggy(), CLASSIC, Rules()))


def test_a_driver_sees_the_car_and_its_pedals_repeat_its_drive():
    spec = DriveSpec(
        buggy(), FLAT, Rules(time_limit=9), driver=lambda seen: float(seen.distance < 10)
    )
    outcome = drive(spec)
    assert 10 < outcome.distance < 25 < drive(spec._replace(driver=None)).distance
    assert outcome == record(spec)[0] == drive(with_pedals_recorded(spec))


def test_a_trace_lists_its_bodies():
    car = driven_buggy(breakable=True, time_limit=1)
    bodies = car.trace.bodies
    assert [body.kind for body in bodies] == ["chassis", *["wheel"] * 2, *["panel"] * 8]
    assert (bodies[2].radius, bodies[2].colour) == (car.design.wheels[1].radius, (92, 184, 255))
    assert bodies[5].corners == car.design.panel(2)


@pytest.mark.parametrize("name", ["classic", "tunnel", "bridges", "junkyard", "eggs"])
def test_long_drives_give_the_same_bits_on_reused_and_on_fresh_ground(name):
    car = boxcar.load(name)
    drives = [car.spec._replace(nudge=step / 40) for step in range(5)]
    fresh = [on_fresh_ground(record, each)[0] for each in drives]
    assert [on_reused_ground(drive, each) for each in drives] == fresh


def test_ground_that_grew_under_one_car_is_not_given_to_the_next():
    track = generate(Recipe("endless", difficulty=0.3))
    far = DriveSpec(boxcar.load("endless").design, track, Rules(time_limit=250))
    first = on_fresh_ground(drive, far)
    assert first.distance > ground.FIRST_STRETCH
    assert counting_grounds(drive, far) == (first, 1)


def test_the_ground_keeps_nothing_of_a_car():
    for rules in (Rules(), Rules(breakable=True, cargo="crate")):
        with start(DriveSpec(buggy(gearing=40), CLASSIC, rules)) as simulation:
            car = simulation.car
            parts = [weakref.ref(part) for part in car.items]
            simulation.run()
        del car, simulation
        gc.collect()
        assert not any(part() for part in parts)


@pytest.mark.parametrize("seed", [1000, 1001, 1002])
def test_an_independent_inspection_finds_nothing(seed):
    for design, track, rules, nudge in ordeals(seed, 200, evolved_genes(), moving=seed % 2):
        outcome, trace = record(DriveSpec(design, track, rules, nudge))
        assert outcome.ending is not Ending.FAULT
        assert not problems(measurements(design, track, rules, trace)), (track.name, outcome)


@pytest.mark.parametrize("track", hostile_tracks(), ids=lambda track: track.name)
def test_champions_survive_what_users_draw(track):
    for name in ("classic", "speedway"):
        design, rules = boxcar.load(name).design, Rules(time_limit=45)
        outcome, trace = record(DriveSpec(design, track, rules))
        assert outcome.ending is not Ending.FAULT
        assert not problems(measurements(design, track, rules, trace))


def test_the_inspection_of_loads_and_obstacles_can_fail():
    def found(car, harm):
        trace = record(DriveSpec(car.design, car.track, car.rules))[1]
        harm(trace)
        return problems(measurements(car.design, car.track, car.rules, trace))

    def sink_the_load(trace):
        trace.poses[40:, -1] = trace.poses[40:, 0]

    def raise_a_plank(trace):
        trace.motions[3].poses[:, 1] += 2

    assert "load through the car" in found(boxcar.load("crate"), sink_the_load)
    assert {"torn bridge", "through an obstacle"} <= set(
        found(boxcar.load("bridges"), raise_a_plank)
    )


def test_the_inspection_can_fail():
    def found(body, axis, change):
        trace = record(DriveSpec(buggy(), FLAT, Rules(time_limit=3)))[1]
        trace.poses[40:, body, axis] += change
        return problems(measurements(buggy(), FLAT, Rules(), trace))

    assert "tunnelling" in found(slice(None), 1, -1)
    assert "torn joint" in found(1, 1, 1.5)
    assert "explosion" in found(slice(None), 1, 9)
    assert "nan" in found(2, 0, math.nan)


@pytest.mark.parametrize(
    ("ending", "design", "ground", "furthest"),
    [
        ("finished", buggy(), {"points": [(0, 0), (30, 0)]}, (30, 30)),
        ("stalled", buggy(parts=()), {"points": [(0, 0), (30, 0)]}, (0, 0)),
        (
            "stalled",
            buggy(gearing=6),
            {"points": [(0, 0), (30, 0)], "roofs": [[(5, 3), (25, 0)]]},
            (8, 18),
        ),
        ("fell", buggy(), {"points": [(0, 0), (10, 0), (40, 0), (50, 0)], "gaps": [1]}, (10, 10)),
        ("rolled back", buggy(), {"points": [(0, 0), (9, 0), (49, 20)], "grip": [1, 0]}, (10, 25)),
        (
            "flipped",
            buggy(gearing=8),
            {"points": [(0, 0), (9, 0), (11, 1), (12, 3), (12, 9)]},
            (9, 12),
        ),
        ("out of time", buggy(), {"points": [(0, 0), (900, 0)]}, (100, 200)),
    ],
)
def test_outcomes_say_why_and_where(ending, design, ground, furthest):
    outcome = drive(DriveSpec(design, Track.of("t", **ground), Rules(time_limit=20)))
    assert outcome.ending == ending
    assert furthest[0] <= outcome.distance <= furthest[1]


def test_falling_past_the_finish_line_scores_nothing():
    outcome = drive(
        DriveSpec(
            buggy(),
            Track.of("cliff", [(0, 0), (9, 0), (9, -5000), (40, -5000)]),
            Rules(time_limit=20),
        )
    )
    assert outcome.ending is Ending.OUT_OF_TIME
    assert outcome.distance < 20


def test_a_long_flight_straight_down_is_no_stall():
    shaft = [(0, 0), (6, 0), (6, -60), (60, -60)]
    track = Track.of("shaft", shaft, roofs=[[(12, -55), (13, -55)]])
    outcome, trace = record(DriveSpec(buggy(gearing=6), track, Rules(1.62)))
    assert trace.poses[:, 0, 1].min() < -55, outcome


def test_a_slow_climb_is_no_stall():
    crawler = boxcar.design([*boxcar.load("peak").genome.genes[:-1], 0])
    outcome = drive(DriveSpec(crawler, Track.of("climb", [(0, 0), (4, 1), (43, 25)]), Rules()))
    assert outcome.distance > 40
    assert outcome.top_speed < 2.5


@pytest.mark.parametrize(("speed", "ending"), [(0.05, "out of time"), (0.015, "stalled")])
def test_a_car_stalls_only_below_a_crawl(speed, ending):
    gearing = speed / buggy(gearing=1).top_speed
    assert drive(DriveSpec(buggy(gearing=gearing), FLAT, Rules(time_limit=15))).ending == ending


@pytest.mark.parametrize("sabotage", ["velocity", "position", "wheel", "nan"])
def test_the_last_guard_calls_a_fault_and_pays_nothing(sabotage):
    with start(DriveSpec(buggy(), FLAT, Rules(time_limit=4))) as simulation:
        for _ in range(48):
            simulation.step()
        car = simulation.car
        if sabotage == "position":
            for body in (car.chassis, *(assembly.body for assembly in car.parts)):
                body.position += (0, -9)
        elif sabotage == "wheel":
            car.parts[0].groove.max_force = 0
            car.parts[0].body.velocity = 30, 0
        else:
            car.chassis.velocity = (math.nan if sabotage == "nan" else 400), 0
        simulation.run()
        assert simulation.outcome[:2] == (Ending.FAULT, 0)


def test_only_breakable_cars_break_and_only_on_hard_hits():
    drop = Track.of("drop", [(0, 0), (8, 0), (8, -25), (90, -25)])
    assert record(DriveSpec(buggy(), drop, Rules(breakable=True)))[1].breaks
    assert not record(DriveSpec(buggy(), drop, Rules()))[1].breaks
    assert not record(DriveSpec(buggy(), FLAT, Rules(time_limit=9, breakable=True)))[1].breaks


def test_finishers_rank_by_time_and_above_everyone_else():
    fast, slow = (drive(DriveSpec(buggy(gearing=g), FLAT, Rules())).score(150) for g in (20, 10))
    assert fast > slow > FLAT.length


@pytest.mark.parametrize("trait", ["top_speed", "height"])
def test_breeding_for_extremes_finds_no_free_energy(trait):
    drives = []

    def fitness(outcome, design):
        drives.append((outcome, design))
        return getattr(outcome, trait)

    boxcar.evolve(FLAT, fitness=fitness, seed=1, drives=500, time_limit=6, workers=1)
    for outcome, design in drives:
        budget = POWER * outcome.time / design.mass + 9.81 * 2  # a car may topple 2 m
        assert outcome.ending is not Ending.FAULT
        assert max(outcome.top_speed**2 / 2, 9.81 * outcome.height) <= budget
    assert max(getattr(outcome, trait) for outcome, _ in drives) > 0.5
