"""Cars with parts and tracks with zones, through files, commands and scripts."""

import json
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pytest import approx

import boxcar
from boxcar.runs.config_file import read_config
from boxcar.runs.requests import request_for
from tests.support.cars import BUGGY
from tests.support.commands import as_json, refusal, run
from tests.support.machines import BOAT, ONE_OF_EACH, RAFT

LAKE = boxcar.track("lake")
ONE_WORKER = ("--workers", "1")


@pytest.mark.parametrize("genome", [BOAT, RAFT, ONE_OF_EACH])
def test_a_machine_is_the_same_from_a_file_a_code_and_its_genes(genome):
    track = boxcar.track(LAKE, grip=0.9)  # so that the zones themselves have to be stored
    car = boxcar.champion(genome, track)
    boxcar.save(car, "car.json")
    for source in ("car.json", boxcar.share_code(car)):
        again = boxcar.load(source)
        assert (again.genome, again.track.zones) == (genome, LAKE.zones)
        assert boxcar.drive(again) == car.outcome
    assert boxcar.load("car.json").trace.poses == approx(car.trace.poses, abs=0.001)
    assert boxcar.drive(genome.genes, track) == car.outcome


def test_drive_counts_the_parts():
    result = as_json("drive", boxcar.share_code(boxcar.champion(BOAT, LAKE)))
    assert result["parts"] == {"wheel": 2, "float": 2, "propeller": 1, "wing": 0, "balloon": 0}
    assert (result["finished"], result["reproduced"]) == (True, True)


def test_a_boat_wins_a_tournament_on_a_lake():
    for name, genome in {"buggy": BUGGY, "boat": BOAT}.items():
        boxcar.save(boxcar.champion(genome, name=name), f"{name}.json")
    result = as_json("tournament", "buggy.json", "boat.json", "--track", "lake", "--starts", 2)
    ranking = [(place["name"], place["finish_rate"]) for place in result["ranking"]]
    assert ranking == [("boat", 1), ("buggy", 0)]


def test_a_comparison_uses_the_parts_that_it_is_given():
    def score(parts):
        options = {"seeds": 1, "drives": 40, "population": 8, "workers": 1, "length": 30}
        return boxcar.compare(["ga"], "cliff:1", parts=parts, **options).readings[-1].score

    assert score(None) == score("balloon,propeller") != score("none")


@pytest.mark.parametrize("value", ['"float, wing"', '["wing", "float"]', '"Floats and Wings"'])
def test_a_config_file_names_parts(value):
    Path("run.toml").write_text(f'track = "cliff"\nparts = {value}')
    assert request_for(read_config(Path("run.toml"))).stage.settings.parts == "float,wing"


def test_train_says_which_parts_are_allowed():
    result = run("train", "--track", "lake", "--generations", 1, "--population", 4, *ONE_WORKER)
    assert "on lake:1 with floats and propellers, 1 worker" in result.stderr.splitlines()[0]


def test_track_counts_zones_and_keeps_them_only_in_json():
    assert as_json("track", "lake", "--out", "lake.json")["zones"] == len(LAKE.zones) > 0
    assert boxcar.track("lake.json").zones == LAKE.zones
    assert "water or wind; use .json" in refusal("track", "lake", "--out", "lake.csv")
    assert not Path("lake.csv").exists()


def test_the_families_say_which_parts_they_get():
    parts = {family["name"]: family["parts"] for family in as_json("track")["families"]}
    assert (parts["hills"], parts["lake"]) == ("none", "float,propeller")


@pytest.mark.parametrize(
    ("zones", "why"),
    [
        ("water", "zones"),
        ([[10, 20]], "zone 1 must be like"),
        ([{"kind": "water", "from": 9, "to": 5, "level": 0}], "must end to the right"),
        ([{"kind": "water", "from": 5, "to": 9, "depth": 2}], "not 'depth'"),
        ([{"kind": "wind", "from": 50, "to": 60, "speed": 1}], "not on the track"),
        ([{"kind": "wind", "from": 5, "to": 9, "speed": "fast"}], "must be a number"),
        ([{"kind": "wind", "from": 5, "to": 9, "speed": float("nan")}], "speed of the wind"),
    ],
)
def test_a_bad_zone_in_a_file_is_named(zones, why):
    Path("track.json").write_text(json.dumps({"points": [[0, 0], [40, 0]], "zones": zones}))
    with pytest.raises(boxcar.BoxCarError, match=why):
        boxcar.track("track.json")


def test_telemetry_has_the_water_and_the_work_of_a_propeller():
    telemetry = boxcar.telemetry(RAFT, LAKE)
    assert telemetry.outcome == boxcar.drive(RAFT, LAKE)
    assert "contact_1" not in telemetry
    assert telemetry.energy == approx(4000 * telemetry["time"][-1], rel=0.02)
    assert -1 < telemetry["water"].max() < 1


@pytest.mark.parametrize("genome", [BOAT, RAFT])
def test_gymnasium_drives_a_machine_through_water(genome):
    environment = gymnasium.make("boxcar.gym:BoxCar-v0", car=boxcar.champion(genome, LAKE))
    check_env(environment.unwrapped, skip_render_check=True)
    environment.reset(seed=1)
    total, info = 0, {}
    while not info:
        seen, reward, _, _, info = environment.step(np.ones(1, np.float32))
        assert seen in environment.observation_space
        total += reward
    driven = environment.unwrapped.champion()
    assert total == approx(driven.outcome.score())
    assert driven.outcome.distance > driven.track.zones[0].left + 10
