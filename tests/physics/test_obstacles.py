import numpy as np
import pytest

import boxcar
from boxcar.errors import BoxCarError
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.pedals import Pedal
from boxcar.model.rules import Rules
from boxcar.model.track.generator import generate
from boxcar.model.track.obstacles import Obstacle
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.physics.driving import drive, record
from boxcar.physics.simulation import start
from tests.support.cars import buggy

GAP = [(0, 0), (10, 0), (20, 0), (40, 0)]


def flat_with(*things, length=60):
    return Track.of("t", [(0, 0), (length, 0)], obstacles=[Obstacle.of(*thing) for thing in things])


def test_a_bridge_carries_a_car_over_a_gap_and_sags_under_it():
    bridged = Track.of("t", GAP, gaps=[1], obstacles=[Obstacle.of("bridge", 15, 1.2)])
    assert (
        drive(DriveSpec(buggy(gearing=6), Track.of("t", GAP, gaps=[1]), Rules())).ending == "fell"
    )
    outcome, trace = record(DriveSpec(buggy(gearing=6), bridged, Rules()))
    assert outcome.finished
    assert max(motion.poses[0, 1] - motion.poses[:, 1].min() for motion in trace.motions) > 0.1


def test_a_seesaw_tips():
    outcome, trace = record(DriveSpec(buggy(gearing=6), flat_with(("seesaw", 20, 8)), Rules()))
    [motion] = trace.motions
    assert (outcome.finished, motion.poses[0, 2] > 0.2, motion.poses[:, 2].min() < -0.2) == (
        True,
    ) * 3


@pytest.mark.parametrize("kind", ["log", "crate", "boulder"])
def test_loose_things_are_pushed(kind):
    trace = record(DriveSpec(buggy(), flat_with((kind, 20, 1.3)), Rules(time_limit=10)))[1]
    assert trace.obstacle_pose(0, 1) is None
    assert trace.obstacle_pose(0, 10)[0] > 21


@pytest.mark.parametrize("family", ["bridges", "junkyard"])
def test_obstacles_are_at_rest_until_they_are_touched(family):
    track = generate(Recipe(family))
    with start(DriveSpec(buggy(parts=()), track, Rules()), steered=True) as simulation:
        obstacles = simulation.attachments[0]
        obstacles.prepare(track.length / 2, track.length)
        before = {part: body.position for part, body in obstacles.in_play.items()}
        for _ in range(50):
            simulation.car.chassis.space.step(0.02)
        assert len(before) > 15
        assert max(abs(obstacles.in_play[part].position - at) for part, at in before.items()) < 0.08


def test_far_obstacles_are_not_simulated():
    track = flat_with(*(("log", 500 + 3 * n, 1) for n in range(1000)), length=4000)
    outcome, trace = record(DriveSpec(buggy(), track, Rules(time_limit=10)))
    assert trace.motions == ()
    assert outcome == drive(DriveSpec(buggy(), flat_with(length=4000), Rules(time_limit=10)))


def test_a_player_who_reverses_finds_an_obstacle_where_it_was_left():
    pedals = [Pedal.THROTTLE] * 260 + [Pedal.BRAKE] * 50 + [Pedal.REVERSE] * 300
    trace = record(
        DriveSpec(buggy(gearing=8), flat_with(("seesaw", 8, 4)), Rules(), 0, bytes(pedals))
    )[1]
    left, again = trace.motions
    assert np.allclose(left.poses[-1], again.poses[0], atol=0.05)


@pytest.mark.parametrize(
    ("things", "cause"),
    [
        ([("bridge", 5)], "needs a gap"),
        ([("bridge", 12), ("bridge", 18)], "has a bridge already"),
        ([("crate", 9.8)], "is over a gap"),
        ([("log", 50)], "not wholly on the track"),
        ([("log", 5, 9)], "size of a log"),
        ([("piano", 5)], "one of bridge, seesaw"),
    ],
)
def test_impossible_obstacles_are_refused(things, cause):
    with pytest.raises(BoxCarError, match=cause):
        Track.of("t", GAP, gaps=[1], obstacles=[Obstacle.of(*thing) for thing in things])


def test_the_endless_ground_and_drives_on_it_do_not_depend_on_its_length():
    short, long = (generate(Recipe("endless", "x", length)) for length in (700, 20_000))
    assert np.array_equal(short.points[:-1], long.points[: len(short.points) - 1])
    design = boxcar.load("rubble").design
    assert drive(DriveSpec(design, short, Rules())) == drive(DriveSpec(design, long, Rules()))
    with start(DriveSpec(design, long, Rules())) as simulation:
        assert len(simulation.car.chassis.space.shapes) < 1000


def test_the_endless_ground_is_built_ahead_of_a_car_that_gets_far():
    easy, rules = generate(Recipe("endless", "x", 1500, 0.1)), Rules(time_limit=400)
    first, again = (drive(DriveSpec(buggy(), easy, rules)) for _ in range(2))
    assert (first.finished, first) == (True, again)


@pytest.mark.parametrize(("kind", "most"), [("crate", 5000), ("seesaw", 500)])
def test_a_crowd_too_large_to_simulate_is_refused(kind, most):
    crowd = [(kind, 20)] * most
    assert len(flat_with(*crowd, (kind, 41)).obstacles) == most + 1
    with pytest.raises(BoxCarError, match=f"at 20 m; .* at most {most:,} within any 20 m"):
        flat_with(*crowd, (kind, 39))
