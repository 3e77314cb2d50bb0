"""What version 1 stored must open in every later version. Never regenerate the samples."""

import json
import shutil
from pathlib import Path

import pytest

import boxcar
from boxcar.training.config_file import read_config
from boxcar.training.run_request import make_request
from tests.support.commands import ROOT

SAMPLES = ROOT / "tests/samples/1"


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
    assert (car.origin.by, car.pedals) == ("player", bytes([0] * 30 + [1, 2, 3] * 5))


def test_tracks_as_json_csv_and_inside_a_code():
    track = boxcar.track(SAMPLES / "track.json")
    assert (
        track
        == boxcar.track(SAMPLES / "track.csv")
        == boxcar.load(SAMPLES / "track-code.txt").track
    )
    assert (track.gaps, track.grip.tolist(), len(track.roofs)) == ((1,), [1, 1, 0.25], 1)


def test_a_config_file():
    request = make_request(read_config(SAMPLES / "config.toml"))
    assert (request.evaluation.settings.selection, request.limits.drives) == ("rank", 500)


@pytest.mark.parametrize("search", ["dependable", "classic", "cma", "map-elites"])
def test_a_run_resumes_with_its_history(search):
    shutil.copytree(SAMPLES / f"run-{search}", "run")
    before = Path("run/history.csv").read_text()
    assert boxcar.family_line("run")[-1].genome == boxcar.load("run").genome
    with pytest.warns(UserWarning, match="earlier BoxCar"):
        assert len(boxcar.evolve(resume="run", generations=3, workers=1).history) == 3
    kept = Path("run/champion-as-found.json").read_bytes()
    assert kept == (SAMPLES / f"run-{search}/champion.json").read_bytes()
    assert Path("run/history.csv").read_text().startswith(before)


def test_recipes_still_give_the_tracks_that_codes_were_made_on():
    digests = json.loads((SAMPLES / "recipes.json").read_text())
    assert {name: boxcar.track(name).digest for name in digests} == digests
