"""Floats, propellers, wings and balloons, water and wind, held to theory."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import boxcar
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.parts.wing import Wing
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Ending
from boxcar.model.pedals import Pedal
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE, BodyKind
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water, Wind
from boxcar.physics import fluids
from boxcar.physics.driving import drive, record
from boxcar.physics.simulation import start
from tests.support.cars import FLAT, genomes
from tests.support.inspector import energy, measurements, problems
from tests.support.ordeals import evolved_genes, machine_ordeals
from tests.support.simple_machines import (
    KEEL,
    NOSE,
    balloons,
    floats,
    machine,
    propeller,
    wheels,
    wings,
)

G = 9.81
POOL = Track.of("pool", [(0, 0), (1, -9), (300, -9)], zones=[Water(0, 300, -1)])
ABYSS = Track.of("abyss", [(0, 0), (2000, 0), (2010, 0)], gaps=[0])


def flown(design, track, at, seconds, velocity=(0, 0), pedal=Pedal.COAST, gravity=G):
    """The chassis's poses, after the car has been put down at a place."""
    with start(DriveSpec(design, track, Rules(gravity, 100)), steered=True) as simulation:
        car = simulation.car
        shift = at - car.chassis.position
        for body in car.attached_bodies():
            body.position += shift
            body.velocity = velocity
        for each in simulation.attachments:
            if isinstance(each, fluids.Fluids):
                each._hub += complex(*shift)  # or the move would count as a speed
        poses = []
        for _ in range(round(seconds * FRAME_RATE)):
            simulation.step(pedal)
            poses.append((*car.chassis.position, car.chassis.angle))
    return np.array(poses)


def rate(values):
    """Per second, over the last two."""
    return (values[-1] - values[-1 - 2 * FRAME_RATE]) / 2


@pytest.mark.parametrize(("radius", "gravity"), [(0.55, G), (0.75, G), (0.6, 3.0)])
def test_floats_sink_until_they_displace_the_weight(radius, gravity):
    design = machine(*floats(radius))
    height = flown(design, POOL, (50, 0), 20, gravity=gravity)[-50:, 1].mean()
    depth = -1 - (height + design.parts[0].centre[1])  # of their centres
    share = depth / radius
    under = radius**2 * (math.acos(-share) + share * math.sqrt(1 - share**2))
    assert 2 * 130 * under == approx(design.mass, rel=0.06)  # the hull's edge is wet too


def test_a_float_that_is_too_small_goes_under():
    assert flown(machine(*floats(0.3)[:1]), POOL, (50, 0), 5)[-1, 1] < -4


def acceleration(design, seconds=0.6):
    """From rest, on ice."""
    ice = Track.of("ice", [(0, 0), (400, 0)], grip=0)
    x = flown(design, ice, (50, 0.82), 2 + seconds, pedal=Pedal.THROTTLE)[: round(seconds * 25), 0]
    return 2 * np.polyfit(np.arange(len(x)) / FRAME_RATE, x, 2)[0]


@pytest.mark.parametrize("radius", [0.3, 0.6, 0.9])
def test_static_thrust_follows_momentum_theory(radius):
    design = machine(*wheels(), propeller(radius))
    thrust = 0.8 * (2 * 1.2 * math.pi * radius**2 * 4000**2) ** (1 / 3)
    assert acceleration(design) * design.mass == approx(thrust, rel=0.04)


def test_two_propellers_push_no_harder_than_one():
    one, two = (machine(*wheels(), *[propeller(0.6)] * count) for count in (1, 2))
    assert acceleration(two) * two.mass == approx(acceleration(one) * one.mass, rel=0.04)


def test_thrust_at_speed_is_limited_by_power():
    design = machine(*wheels(), propeller(0.9))
    ice = Track.of("ice", [(0, 0), (4000, 0)], grip=0)
    speed = rate(flown(design, ice, (50, 0.82), 60, pedal=Pedal.THROTTLE)[:, 0])
    assert approx(0.3 * 0.9 * speed**3, rel=0.05) == 0.8 * 4000


def test_a_propeller_takes_half_the_power_from_the_wheels():
    def wheel_force(design):
        with start(DriveSpec(design, FLAT)) as simulation:
            return simulation.car.parts[0].motor.max_force

    assert wheel_force(machine(*wheels(), propeller())) == wheel_force(machine(*wheels())) / 2


def energy_heights(design, poses):
    total, weight = energy(design, Rules(), poses[:, None])
    return total / weight


def test_a_glider_goes_far_and_only_loses_energy():
    design = machine(*wings())
    poses = flown(design, ABYSS, (100, 5), 12, velocity=(12, 0))
    heights = energy_heights(design, poses)
    assert (heights[FRAME_RATE:] < heights[:-FRAME_RATE]).all()
    glide_ratio = np.ptp(poses[:, 0]) / (heights[0] - heights[-1])
    assert 4 < glide_ratio < 1 / (2 * math.sqrt(0.03 * 0.4 / 5))  # the best that its wings allow


@given(
    st.lists(
        st.tuples(st.just(Wing), st.integers(0, 7), st.floats(-1.5, 1.5), st.floats(0.4, 1.2)),
        min_size=1,
        max_size=5,
    ),
    st.floats(0, 30),
)
def test_no_set_of_wings_gains_energy_in_still_air(parts, speed):
    design = machine(*parts)
    heights = energy_heights(design, flown(design, ABYSS, (500, 8), 3, velocity=(speed, 0)))
    assert (heights - np.minimum.accumulate(heights)).max() < 0.25
    assert heights[-1] < heights[0]


@pytest.mark.parametrize(("count", "gravity"), [(2, G), (3, G), (2, 3.0)])
def test_balloons_climb_until_drag_matches_their_spare_lift(count, gravity):
    design = machine(*balloons(count))
    spare = (count * 34 * 1.2**2 - design.mass) * gravity
    heights = flown(design, ABYSS, (500, -55), 7, gravity=gravity)[:, 1]
    assert rate(heights) == approx(math.sqrt(spare / (count * 5.4 * 1.2)), rel=0.02)


def test_thin_air_keeps_a_balloon_in_view_of_the_ground():
    design = machine(*balloons(3))
    share_needed = design.mass / (3 * 34 * 1.2**2)
    heights = flown(design, FLAT, (50, 1), 60)[:, 1]
    assert heights[-200:].mean() == approx(18 - 9 * share_needed, abs=0.5)


@pytest.mark.parametrize("speed", [-6, 9])
def test_a_balloon_drifts_with_the_wind(speed):
    track = Track.of("windy", [(0, 0), (1000, 0)], zones=[Wind(0, 1000, speed)])
    assert rate(flown(machine(*balloons(2)), track, (500, 3), 40)[:, 0]) == approx(speed, rel=0.05)


def test_wind_pushes_a_plain_car_by_its_height_and_that_is_no_fault(monkeypatch):
    gale = Track.of("gale", [(0, 0), (400, 0)], grip=0, zones=[Wind(-10, 400, 20)])
    design = machine(*wheels())
    x = flown(design, gale, (50, 0.82), 0.4)[:, 0]
    pushed = 2 * np.polyfit(np.arange(len(x)) / FRAME_RATE, x, 2)[0] * design.mass
    assert pushed == approx(1.2 * 1.2 * 20**2, rel=0.12)

    sail = DriveSpec(machine((Wing, NOSE, 1.5, 1.2), (Wing, 4, 1.5, 1.2)), gale, Rules(1, 5))
    assert drive(sail).ending is not Ending.FAULT
    monkeypatch.setattr(fluids.Fluids, "most_work", lambda *_: 0.0)
    assert drive(sail).ending is Ending.FAULT


SHORE = [(0, 0), (6, -1.5), (8, -6), (40, -6), (42, -2), (52, 0), (60, 0)]
LAKE = Track.of("lake", SHORE, zones=[Water(0, 52, -0.5)])
BOAT = machine(*wheels(0.7), *floats(0.62), gearing=8)


def test_a_car_sinks_where_a_boat_paddles_across():
    sunk = drive(DriveSpec(machine(*wheels(0.7), gearing=8), LAKE))
    assert (sunk.ending, sunk.distance < 20) == (Ending.SANK, True)
    assert drive(DriveSpec(BOAT, LAKE, Rules(time_limit=80))).finished


def test_an_engine_survives_a_short_ducking():
    dip = [(0, 0), (20, 0), (26, -1.4), (32, 0), (40, 0)]
    ford = Track.of("ford", dip, zones=[Water(20, 32, -0.3)])
    drive = boxcar.telemetry(machine(*wheels(), gearing=20), ford)
    assert (drive["water"] > 0).any()
    assert drive.outcome.finished


def test_paddling_takes_work_from_the_engine():
    paddled = boxcar.telemetry(BOAT, LAKE, time_limit=80)
    afloat = (paddled["x"] > 15) & (paddled["x"] < 35)
    assert not paddled["contact_1"][afloat].any()
    speed = paddled["speed"][afloat].mean()
    watts = np.ptp(paddled["energy"][afloat]) / np.ptp(paddled["time"][afloat])
    assert 10 * speed**3 < watts < 8000


def test_a_gap_full_of_water_is_no_fall():
    points = [(0, 0), (5, 0), (60, 0), (70, 0)]
    flooded = Track.of("flooded", points, gaps=[1], zones=[Water(5, 60, -0.4)])
    assert drive(DriveSpec(BOAT, flooded, Rules(time_limit=20))).distance > 20


def test_a_load_that_goes_under_is_lost():
    puddle = Track.of("wall of water", [(0, 0), (40, 0)], zones=[Water(10, 11.5, 5)])
    design = machine(*wheels(), gearing=6)
    assert drive(DriveSpec(design, puddle)).finished
    assert drive(DriveSpec(design, puddle.with_zones([]), Rules(cargo="eggs"))).finished
    outcome = drive(DriveSpec(design, puddle, Rules(cargo="eggs")))
    assert (outcome.ending, outcome.distance) == (Ending.DROPPED, approx(10.5, abs=1))


def lost_kinds(design, track, **rules):
    trace = record(DriveSpec(design, track, Rules(time_limit=12, **rules)))[1]
    return {trace.bodies[at].kind for at in trace.breaks}


def test_a_touch_breaks_a_propeller_and_bursts_a_balloon():
    cave = Track.of("cave", [(0, 0), (40, 0)], roofs=[[(10, 2.5), (30, 2.5)]])
    design = machine(*wheels(), propeller(0.3), *balloons(1, 0.6))
    assert lost_kinds(design, FLAT) == set()
    assert lost_kinds(design, cave) == {BodyKind.BALLOON}
    assert lost_kinds(machine(*wheels(), propeller(0.9, KEEL)), FLAT) == {BodyKind.PROPELLER}


def test_a_broken_propeller_gives_no_thrust():
    ice = Track.of("ice", [(0, 0), (10, 0), (300, 0)], grip=[1, 0])
    whole, broken = (machine(*wheels(), propeller(0.9, at)) for at in (2, KEEL))
    speeds = [
        drive(DriveSpec(each, ice, Rules(time_limit=12))).top_speed for each in (whole, broken)
    ]
    assert speeds[0] > 10 > 5.5 > speeds[1]


def test_only_breakable_rules_tear_a_float_off():
    drop = Track.of("drop", [(0, 0), (3, 0), (3, -12), (60, -12)])
    design = machine(*wheels(0.65), *floats(0.6), gearing=8)
    assert BodyKind.FLOAT in lost_kinds(design, drop, breakable=True)
    assert lost_kinds(design, drop) == set()


def test_over_a_gap_only_a_flyer_gets_anywhere():
    gap = Track.of("gap", [(0, 0), (30, 0), (200, 0), (210, 0)], gaps=[1])
    jumper, glider = (machine(*wheels(), *more, gearing=25) for more in ((), wings()))
    assert drive(DriveSpec(jumper, gap))[:2] == (Ending.FELL, 30)
    flight = drive(DriveSpec(glider, gap))
    assert (flight.ending, flight.distance > 38) == (Ending.FELL, True)


def test_a_car_that_hangs_or_floats_in_one_place_has_stalled():
    outcome = drive(DriveSpec(machine(*balloons(2)), FLAT))
    assert (outcome.ending, outcome.time < 15) == (Ending.STALLED, True)


@given(genomes())
def test_empty_slots_for_parts_change_no_drive(genome):
    wheeled = genome.keeping(()).fitted_to(BodyPlan(8))
    roomy = wheeled.fitted_to(BodyPlan(8, extras=True))
    track = boxcar.track("classic", length=30)
    assert drive(DriveSpec(roomy, track)) == drive(DriveSpec(wheeled, track))


def test_an_independent_inspection_finds_nothing_and_recording_changes_nothing():
    for design, track, rules, nudge in machine_ordeals(2000, 120, evolved_genes(machines=True)):
        spec = DriveSpec(design, track, rules, nudge)
        outcome, trace = record(spec)
        assert outcome == drive(spec)
        assert outcome.ending is not Ending.FAULT
        assert not problems(measurements(design, track, rules, trace)), (track.name, outcome)
