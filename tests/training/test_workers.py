"""Sharing drives out, and beginning on them early, changes no result and wastes little."""

from concurrent.futures import Future

import numpy as np
import pytest

import boxcar
from boxcar.model.car.paint import genome_from
from boxcar.model.drive_spec import DriveSpec
from boxcar.parallel.evaluator import Evaluator, Remote
from boxcar.physics import ground
from boxcar.runs.requests import request_for


class Counting(Remote):
    """Does each task as it is submitted."""

    drives = 0

    def _submit(self, function, task):
        self.drives += len(task)
        future = Future()
        future.set_result(function(task))
        return future


def trainer_for(**options):
    return request_for({"length": 30, "population": 6, "seed": 2} | options).trainer()


@pytest.mark.parametrize(
    "options",
    [{}, {"new_track_every": 2}, {"search": "cma"}, {"replacement": "steady-state"}],
    ids=str,
)
def test_the_next_generation_is_begun_during_the_trials(options):
    plain, eager, evaluator = trainer_for(**options), trainer_for(**options), Counting()
    for _ in range(5):
        assert eager.step(evaluator) == plain.step(Evaluator())
        assert 0 < evaluator.drives - eager.drives <= 6


def test_a_car_that_joins_meanwhile_is_driven_all_the_same():
    plain, eager, evaluator = trainer_for(), trainer_for(), Counting()
    for _ in range(3):
        assert eager.step(evaluator) == plain.step(Evaluator())
        for trainer in (plain, eager):
            trainer.admit(boxcar.load("classic").genome)


def test_more_tracks_than_are_kept_are_each_built_once(monkeypatch):
    built, build = [], ground.Ground
    monkeypatch.setattr(ground, "Ground", lambda track: built.append(track) or build(track))
    tracks = [boxcar.track(f"hills:many{n}", length=20) for n in range(120)]
    cars = map(genome_from, np.random.default_rng(0).random((3, boxcar.GENES)))
    rules = boxcar.Rules(time_limit=1)
    jobs = [DriveSpec(car, track, rules) for car in cars for track in tracks]
    outcomes = Evaluator().drive(jobs)
    assert len(built) == len(tracks)
    assert outcomes[::50] == [boxcar.drive(*job[:2], rules) for job in jobs[::50]]


def test_long_tracks_are_checked_on_fewer_unseen_ones(monkeypatch):
    monkeypatch.setattr("boxcar.training.champion_checks.UNSEEN_METRES", 200)
    options = {"population": 2, "generations": 1, "workers": 1, "time_limit": 1}
    runs = (boxcar.evolve(["hills", "ice"], length=length, **options) for length in (20, 200))
    assert [run.champion.unseen.starts for run in runs] == [10, 4]
