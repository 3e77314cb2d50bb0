"""What version 1 stored must open in every later version. Never regenerate the samples."""

import json
import shutil
from pathlib import Path

import pytest

import boxcar
from boxcar.physics.driving import drive
from boxcar.physics.replays import recorded
from boxcar.render.shown_drive import ShownDrive
from boxcar.runs.config_file import read_config
from boxcar.runs.opening import read_run
from boxcar.runs.requests import request_for
from tests.support.cars import with_measured
from tests.support.commands import ROOT

SAMPLES = ROOT / "tests/samples/1"
RUNS = ["dependable", "classic", "cma", "map-elites", "rotating"]


def test_a_champion_and_its_code():
    from_file, from_code = (boxcar.load(SAMPLES / name) for name in ("champion.json", "code.txt"))
    stored = json.loads((SAMPLES / "champion.json").read_text())
    assert (from_file.genome, from_file.track) == (from_code.genome, from_code.track)
    assert from_file.rules == from_code.rules == boxcar.Rules(3.71, 4, breakable=True)
    assert from_code.outcome.distance == from_file.outcome.distance == stored["outcome"]["distance"]
    assert from_file.design.vertices[3] == pytest.approx(stored["design"]["vertices"][3])
    assert from_file.trace.poses[-1, 0, 0] == pytest.approx(from_file.outcome.distance, abs=0.3)


def test_a_players_result():
    car = boxcar.load(SAMPLES / "player.json")
    assert (car.origin.by, car.spec.pedals) == ("player", bytes([0] * 30 + [1, 2, 3] * 5))


def test_tracks_as_json_csv_and_inside_a_code():
    track = boxcar.track(SAMPLES / "track.json")
    assert (
        track
        == boxcar.track(SAMPLES / "track.csv")
        == boxcar.load(SAMPLES / "track-code.txt").track
    )
    assert (track.gaps, track.grip.tolist(), len(track.roofs)) == ((1,), [1, 1, 0.25], 1)


def test_a_config_file():
    request = request_for(read_config(SAMPLES / "config.toml"))
    assert (request.stage.settings.selection, request.limits.drives) == ("rank", 500)


@pytest.mark.parametrize("search", RUNS)
def test_a_run_resumes_with_its_history(search):
    shutil.copytree(SAMPLES / f"run-{search}", "run")
    before = Path("run/history.csv").read_text()
    assert boxcar.family_line("run")[-1].genome == boxcar.load("run").genome
    with pytest.warns(UserWarning) as notes:
        assert len(boxcar.evolve(resume="run", generations=3, workers=1).history) == 3
    assert any("rules version 1, here 2" in str(note.message) for note in notes)
    kept = Path("run/champion-until-2.json").read_bytes()
    assert kept == (SAMPLES / f"run-{search}/champion.json").read_bytes()
    after = Path("run/history.csv").read_text().splitlines()
    assert all(map(str.startswith, after, before.splitlines()))
    assert len(after) == len(before.splitlines()) + 1


def test_recipes_still_give_the_tracks_that_codes_were_made_on():
    digests = json.loads((SAMPLES / "recipes.json").read_text())
    assert {name: boxcar.track(name).digest for name in digests} == digests


def alike(driven, stored):
    """Version 2 of the rules takes other steps, which barely changes drives as short as these."""
    return driven.distance == pytest.approx(stored.distance, abs=0.5)


@pytest.mark.parametrize("name", ["champion.json", "code.txt", "player.json"])
def test_cars_drive_again_to_their_stored_results(name):
    car = boxcar.load(SAMPLES / name)
    assert alike(boxcar.drive(car), car.outcome)


@pytest.mark.parametrize("name", ["champion.json", "player.json"])
def test_a_stored_replay_is_the_drive_and_survives_being_saved_anew(name):
    car = boxcar.load(SAMPLES / name)
    boxcar.save(car, "new.json")
    upgraded, driven = boxcar.load("new.json").trace, recorded(car).trace
    assert upgraded.bodies == car.trace.bodies == driven.bodies
    assert upgraded.poses == pytest.approx(driven.poses[: len(upgraded.poses)], abs=0.05)


@pytest.mark.parametrize("search", RUNS)
def test_every_generation_of_a_run_drives_again_to_its_logged_result(search):
    run_record = read_run(SAMPLES / f"run-{search}")
    assert (len(run_record.history), run_record.folder.warnings) == (2, [])
    for generation in run_record.history:
        driven = drive(run_record.spec(generation, generation.best.genome, generation.nudge))
        assert alike(driven, generation.outcome)


def test_old_cars_and_runs_say_which_rules_made_them():
    car, code = boxcar.load(SAMPLES / "champion.json"), boxcar.load(SAMPLES / "code.txt")
    assert (car.stored_result.rules_version, code.stored_result.rules_version) == (1, 1)
    assert ShownDrive.of(car).caveat == "First driven under version 1 of the rules"
    changed = recorded(with_measured(car, outcome=car.outcome._replace(distance=99)))
    assert "under version 1 of the rules was: " in ShownDrive.of(recorded(changed)).caveat
    assert ShownDrive.of(boxcar.champion(car)).caveat == ""
    shutil.copytree(SAMPLES / "run-dependable", "run")
    with pytest.warns(UserWarning, match="rules version 1, here 2|earlier BoxCar"):
        history = boxcar.evolve(resume="run", generations=3, workers=1).history
    assert [generation.rules_version for generation in history] == [1, 1, 2]


def test_an_edited_version_1_champion_is_still_caught():
    data = json.loads((SAMPLES / "champion.json").read_text())
    data["rules"]["gravity"] = 2
    Path("edited.json").write_text(json.dumps(data))
    with pytest.raises(boxcar.BoxCarError, match="checksum"):
        boxcar.load("edited.json")
