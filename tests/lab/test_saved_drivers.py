"""A saved drive keeps its driver, its start and its other rules until it is told otherwise."""

from pathlib import Path

import pytest

import boxcar
from boxcar.physics.replays import recorded
from tests.support.cars import with_spec
from tests.support.commands import as_json, run


@pytest.fixture(scope="module")
def slow():
    """At a third of the throttle, which takes over twice as long as full throttle."""
    return boxcar.champion("classic", boxcar.track([(0, 0), (30, 0)]), controller=lambda _: 0.3)


def is_slow(outcome, slow):
    return outcome.finished and outcome.time == pytest.approx(slow.outcome.time, rel=0.1)


def test_a_batch_repeats_saved_drives(slow):
    nudged = recorded(with_spec(boxcar.champion("ice", slow.track), nudge=0.2))
    with boxcar.Simulator(2) as simulator:
        assert simulator.drive([slow, nudged]) == [slow.outcome, nudged.outcome]
        assert simulator.telemetry([slow])[0].outcome == slow.outcome


@pytest.mark.parametrize("change", [{"nudge": 0.1}, {"nudge": -0.25}, {"gravity": 9}])
def test_the_pedals_are_driven_from_another_start_and_under_other_rules(slow, change):
    assert is_slow(boxcar.drive(slow, **change), slow)
    assert is_slow(boxcar.telemetry(slow, **change).outcome, slow)


def test_recording_or_ranking_a_drive_keeps_its_pedals(slow):
    assert boxcar.champion(slow, name="Again").outcome == slow.outcome
    assert is_slow(boxcar.drive(with_spec(slow, nudge=0.2).from_standard_start()), slow)


def test_a_named_track_is_driven_at_full_throttle(slow):
    assert boxcar.drive(slow, slow.track) == boxcar.drive("classic", slow.track)
    assert not is_slow(boxcar.drive(slow, slow.track), slow)


def test_the_command_drives_the_pedals_or_says_that_it_does_not(slow):
    boxcar.save(slow, "slow.json")
    assert as_json("drive", "slow.json", "--gravity", 9)["time"] > 0.9 * slow.outcome.time
    assert as_json("drive", "slow.json", "--starts", 3, "--time-limit", 7)["finish_rate"] == 0
    assert "full throttle" in run("drive", "slow.json", "--track", "ice").stderr
    assert "full throttle" in run("replay", "ice", "slow.json", "--export", "a.png").stderr
    assert Path("a.png").exists()


def test_a_keyword_changes_one_rule_and_keeps_the_others():
    truck = boxcar.delivery()
    expected = boxcar.drive(truck, rules=boxcar.Rules(gravity=5, cargo="crate"))
    assert boxcar.drive(truck, gravity=5) == expected != boxcar.drive(truck)
    assert boxcar.champion(truck, gravity="moon").rules == boxcar.Rules(1.62, cargo="crate")
    assert boxcar.champion(truck, cargo=None).rules == boxcar.Rules()
    with boxcar.Simulator(1) as simulator:
        assert simulator.drive([truck], gravity=5) == [expected]
    with pytest.raises(boxcar.BoxCarError, match="no rule 'gravty'"):
        boxcar.drive(truck, gravty=5)
