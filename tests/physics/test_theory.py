"""The simulation against pencil-and-paper physics."""

import math

import numpy as np
import pymunk
import pytest
from pytest import approx

from boxcar.model.car.design import POWER, Design
from boxcar.model.car.parts.wheel import TRAVEL, Wheel
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.pedals import Pedal
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.track import Track
from boxcar.physics.driving import drive, record
from boxcar.physics.ground import Ground
from tests.support.cars import FLAT, buggy
from tests.support.inspector import energy


def cart(radius=0.4, frequency=1.5, gearing=10.0):
    """Long, low and symmetric, with upright springs."""
    rim = [
        (1.5, 0),
        (0.3, 0.1),
        (0, 0.1),
        (-0.3, 0.1),
        (-1.5, 0),
        (-0.3, -0.1),
        (0, -0.1),
        (0.3, -0.1),
    ]
    wheels = tuple(
        Wheel(slot, vertex, -math.pi / 2, radius, (rim[vertex][0], -TRAVEL))
        for slot, vertex in enumerate((0, 4))
    )
    return Design(tuple(rim), wheels, frequency, 60.0, gearing)


@pytest.mark.parametrize("gravity", [1.62, 9.81, 24.79])
def test_free_fall(gravity):
    chasm = Track.of("chasm", [(0, 0), (1, -300), (900, -300)])
    design = cart(gearing=30)
    chassis = design.chassis_mass().mass
    masses = [chassis, *(wheel.moving_mass(chassis).mass for wheel in design.wheels)]
    heights = np.average(
        record(DriveSpec(design, chasm, Rules(gravity)))[1].poses[..., 1], 1, masses
    )
    falling = heights[(heights < -6) & (heights > -36)]
    curve = np.polyfit(np.arange(len(falling)) / FRAME_RATE, falling, 2)
    assert -2 * curve[0] == approx(gravity, rel=0.01)


@pytest.mark.parametrize(("gearing", "radius"), [(6, 0.3), (15, 0.5), (25, 0.7)])
def test_top_speed_is_gearing_times_radius(gearing, radius):
    trace = record(DriveSpec(cart(radius, gearing=gearing), FLAT, Rules(time_limit=20)))[1]
    assert trace.speed_at(trace.duration - 1) == approx(gearing * radius, rel=0.005)


def test_acceleration_is_what_the_power_budget_buys():
    design = cart(0.7, gearing=40)
    trace = record(DriveSpec(design, FLAT, Rules(time_limit=5)))[1]
    wheels = design.mass - design.chassis_mass().mass
    expected = POWER / design.top_speed / (design.mass + 0.6 * wheels)
    assert (trace.speed_at(4) - trace.speed_at(2)) / 2 == approx(expected, rel=0.02)


@pytest.mark.parametrize(("frequency", "gravity"), [(1.0, 9.81), (1.5, 9.81), (1.5, 20)])
def test_springs_sag_under_load(frequency, gravity):
    parked = [Pedal.BRAKE] * 150
    chassis, wheel, _ = record(
        DriveSpec(cart(frequency=frequency), FLAT, Rules(gravity), 0, bytes(parked))
    )[1].poses[-1]
    sag = TRAVEL - (chassis[1] - wheel[1])
    assert sag == approx(gravity / (math.tau * frequency) ** 2, rel=0.02)


@pytest.mark.parametrize("grip", [0.2, 0.4])
def test_the_steepest_slope_is_the_one_that_grip_allows(grip):
    def climbs(slope):
        track = Track.of("slope", [(0, 0), (5, 2.5 * slope), (60, 57.5 * slope)], grip)
        return drive(DriveSpec(cart(gearing=6), track, Rules(time_limit=90))).finished

    assert climbs(0.85 * grip)
    assert not climbs(1.05 * grip)


def test_flat_joints_do_not_snag():
    tiled = Track.of("tiles", [(x / 2, 0) for x in range(801)])
    assert drive(DriveSpec(buggy(), tiled, Rules())).time == approx(
        drive(DriveSpec(buggy(), FLAT, Rules())).time, abs=0.01
    )


@pytest.mark.parametrize("frequency", [1.0, 3.0])
def test_a_coasting_car_never_gains_energy(frequency):
    steps = [(x + dx, -0.4 * x) for x in range(0, 200, 4) for dx in (0, 4)]
    design, pedals = buggy(spring_frequency=frequency), [Pedal.THROTTLE] * 25 + [Pedal.COAST] * 400
    poses = record(DriveSpec(design, Track.of("steps", steps), Rules(), 0, bytes(pedals)))[1].poses
    total, weight = energy(design, Rules(), poses[26:])
    assert poses[-1, 0, 0] > 20
    assert (total - np.minimum.accumulate(total)).max() / weight < 0.4  # what springs give back
    assert total[-1] < total[0]


@pytest.mark.parametrize("degrees", [5, 30, 80, 130])
def test_no_crack_opens_under_a_hollow(degrees):
    rise = 5 * math.tan(math.radians(degrees / 2))
    space = Ground(Track.of("hollow", [(0, 0), (5, -rise), (10, 0)])).space
    spike = pymunk.Body(1, math.inf)
    spike.position = 5, -rise - 0.15
    space.add(spike, pymunk.Poly(spike, [(0, 0), (0.01, 2), (-0.01, 2)], radius=0.1))
    space.gravity = 0, -9.81
    for _ in range(100):
        space.step(0.02)
    assert spike.position.y > -rise
