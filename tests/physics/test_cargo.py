import pytest
from hypothesis import given
from hypothesis import strategies as st

import boxcar
from boxcar.errors import BoxCarError
from boxcar.model.cargo import LOADS
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Ending
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE, BodyKind
from boxcar.model.track.track import Track
from boxcar.physics.driving import drive, record
from boxcar.physics.simulation import start
from boxcar.training.option_parsing import changed_rules
from tests.support.cars import FLAT, buggy, design_of, genomes

SHORT = Track.of("short", [(0, 0), (30, 0)])
WEDGE = buggy(
    vertices=(
        (1.4, 0),
        (0.5, 0.2),
        (0, 0.9),
        (-1, 1.1),
        (-1.2, 0),
        (-0.5, -0.2),
        (0, -0.2),
        (0.4, -0.2),
    )
)


def truck(gearing=8):
    """With a notch in its top."""
    rim = (
        (1.4, 0),
        (0.9, 0.9),
        (0, 0.1),
        (-0.9, 0.9),
        (-1.2, 0),
        (-0.5, -0.2),
        (0, -0.2),
        (0.4, -0.2),
    )
    return buggy(vertices=rim, gearing=gearing)


def load_path(trace):
    return trace.poses[:, trace.positions(BodyKind.LOAD)[0]]


@pytest.mark.parametrize("cargo", LOADS)
def test_a_cradle_delivers_and_a_slope_does_not(cargo):
    assert drive(DriveSpec(truck(), SHORT, Rules(cargo=cargo))).finished
    outcome, trace = record(DriveSpec(WEDGE, SHORT, Rules(cargo=cargo)))
    assert outcome.ending is Ending.DROPPED
    [(load, lost_at)] = trace.breaks.items()
    assert trace.bodies[load].kind is BodyKind.LOAD
    assert outcome.distance <= max(load_path(trace)[lost_at, 0], 0) + 1
    assert len(trace.poses) > lost_at + FRAME_RATE  # so that the spill can be seen


@given(genomes(), st.sampled_from(list(LOADS)))
def test_the_load_starts_just_above_the_chassis_and_never_inside_it(genome, cargo):
    with start(DriveSpec(design_of(genome), FLAT, Rules(cargo=cargo))) as simulation:
        [carried] = [each for each in simulation.attachments if hasattr(each, "body")]
        [load] = carried.body.shapes

        def overlaps():
            return any(hit.shape in simulation.car.panels for hit in load.space.shape_query(load))

        assert not overlaps()
        load.body.position -= (0, 0.02)
        load.cache_bb()
        assert overlaps()


def test_only_eggs_break_on_a_hard_landing():
    def losses(heights):
        steps = [Track.of("step", [(0, 0), (12, 0), (12, -h), (40, -h)]) for h in heights]
        endings = {
            (n, drive(DriveSpec(truck(24), s, Rules(cargo=n))).ending) for n in LOADS for s in steps
        }
        return {(name, ending) for name, ending in endings if ending is not Ending.FINISHED}

    assert losses([0.3, 0.6]) == set()
    assert losses([1.6, 1.7, 1.8, 1.9, 2]) == {("eggs", Ending.DROPPED)}


def test_a_load_that_is_thrown_over_the_line_is_not_delivered():
    with start(DriveSpec(truck(), SHORT, Rules(cargo="crate"))) as simulation:
        while simulation.observe().distance < 28.5:
            simulation.step()
        simulation.attachments[0].body.velocity = 9, 7
        simulation.run()
    assert (simulation.outcome.ending, simulation.outcome.distance) == ("dropped", 30)
    assert simulation.outcome.score(30) < drive(
        DriveSpec(truck(), SHORT, Rules(cargo="crate"))
    ).score(30)


def test_a_load_that_scrapes_a_roof_is_lost():
    low = Track.of("low", [(0, 0), (30, 0)], roofs=[[(10, 3), (20, 1.7), (25, 1.7)]])
    assert drive(DriveSpec(buggy(gearing=6), low, Rules())).distance > 20
    outcome = drive(DriveSpec(buggy(gearing=6), low, Rules(cargo="crate")))
    assert (outcome.ending, outcome.distance < 20) == ("dropped", True)


def test_an_unknown_cargo_is_refused_and_none_removes_it():
    with pytest.raises(BoxCarError, match="one of crate, barrel, eggs"):
        Rules(cargo="piano")
    assert changed_rules({"cargo": "None"}, Rules(cargo="eggs")) == Rules()


def test_a_load_that_is_lost_while_reversing_counts_as_far_as_it_was_carried():
    def there_and_back(seen):
        return 0.4 if seen.time < 12 else -0.3 if seen.time < 20 else -1

    drive = boxcar.telemetry(boxcar.delivery(), controller=there_and_back)
    furthest, lost_at = drive["x"].max(), drive["x"][-1]
    assert (drive.outcome.ending, lost_at < furthest - 15) == ("dropped", True)
    assert drive.outcome.distance == pytest.approx(furthest, abs=0.5)
