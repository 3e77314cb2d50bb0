"""No figure outlives the car, track, rules or engine that it was measured on."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import boxcar
from boxcar.storage.champion_file import save_champion
from tests.support.cars import with_measured
from tests.support.commands import ROOT, as_json, refusal, succeed

RELEASE_1 = ROOT / "tests/samples/1"


def test_a_car_from_other_rules_is_saved_without_its_old_finish_rate():
    old = boxcar.load(RELEASE_1 / "run-dependable")
    assert old.nudged and old.origin.command
    succeed("drive", RELEASE_1 / "run-dependable", "--save", "new.json")
    new = boxcar.load("new.json")
    assert (new.nudged, new.unseen, new.origin.command) == (None, None, None)


def test_the_finish_rate_that_was_just_measured_is_the_one_saved():
    printed = as_json("drive", RELEASE_1 / "run-dependable", "--starts", 7, "--save", "new.json")
    saved = boxcar.load("new.json").nudged
    assert (saved.starts, saved.median_distance) == (7, printed["median_distance"])


def test_a_finish_rate_stays_only_with_the_same_engine_and_result():
    car = boxcar.evolve(length=30, population=6, seed=1, workers=1, generations=1).champion
    others = {
        "same": car,
        "engine": with_measured(car, engine=replace(car.measured.engine, pymunk="7.0.0")),
        "result": with_measured(car, outcome=car.outcome._replace(time=1.0)),
    }
    for name, other in others.items():
        save_champion(other, Path(f"{name}.json"))
        succeed("drive", f"{name}.json", "--save", f"{name}.json", "--force")
    rates = [boxcar.load(f"{name}.json").nudged for name in others]
    assert rates == [car.nudged, None, None]


def test_two_outputs_cannot_share_a_file():
    line = refusal("drive", "ice", "--save", "out", "--telemetry", "./OUT", "--force")
    assert "--save and --telemetry both name" in line
    assert not Path("out").exists()


def test_resuming_a_run_from_other_rules_keeps_its_real_record():
    shutil.copytree(RELEASE_1 / "run-dependable", "run")
    record = Path("run/champion.json").read_bytes()
    with pytest.warns(UserWarning, match="judged anew"):
        boxcar.evolve(resume="run", generations=3, workers=1)
    others = list(Path("run").glob("champion-*.json"))
    assert [(path.name, path.read_bytes()) for path in others] == [
        ("champion-until-2.json", record)
    ]
    assert json.loads(Path("run/champion.json").read_text())["rules"]["version"] > 1


def test_figures_cannot_be_moved_to_another_drive():
    car = boxcar.load("ice")
    with pytest.raises(ValueError, match="measured on another drive"):
        replace(car, spec=car.spec._replace(nudge=0.1))
    assert car.under(boxcar.Rules(gravity=5)).outcome is None
