"""Sharing drives out, and beginning on them early, changes no result and wastes little."""

import numpy as np

import boxcar
from boxcar.model.car.paint import genome_from
from boxcar.model.drive_spec import DriveSpec
from boxcar.parallel.evaluator import Evaluator
from boxcar.physics import ground


def test_more_tracks_than_are_kept_are_each_built_once(monkeypatch):
    built, build = [], ground.Ground
    monkeypatch.setattr(ground, "Ground", lambda track: built.append(track) or build(track))
    tracks = [boxcar.track(f"hills:many{n}", length=20) for n in range(120)]
    cars = map(genome_from, np.random.default_rng(0).random((3, boxcar.GENES)))
    rules = boxcar.Rules(time_limit=1)
    specs = [DriveSpec(car, track, rules) for car in cars for track in tracks]
    outcomes = Evaluator().drive(specs)
    assert len(built) == len(tracks)
    assert outcomes[::50] == [boxcar.drive(*spec[:2], rules) for spec in specs[::50]]


def test_long_tracks_are_checked_on_fewer_unseen_ones(monkeypatch):
    monkeypatch.setattr("boxcar.training.champion_checks.UNSEEN_METRES", 200)
    options = {"population": 2, "generations": 1, "workers": 1, "time_limit": 1}
    runs = (boxcar.evolve(["hills", "ice"], length=length, **options) for length in (20, 200))
    assert [run.champion.unseen.starts for run in runs] == [10, 4]
