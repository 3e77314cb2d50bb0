"""What a stored run says of its generations: records, tracks, cars and family lines."""

import math
from itertools import pairwise
from pathlib import Path

import pytest

import boxcar
from boxcar.model.generation import Record
from boxcar.runs.opening import read_run

SMALL = {"length": 20, "population": 6, "seed": 1, "time_limit": 4, "workers": 1}


def stored(**options):
    boxcar.evolve(**SMALL | options, out="run")
    return read_run(Path("run"))


def test_records_are_the_drives_that_beat_all_before_them():
    record = stored(generations=14, time_limit=6)
    expected = []
    best_rank = (True, math.inf, math.inf)
    for generation in record.history:
        assert record.records_before(generation.number) == expected
        if generation.outcome.rank < best_rank:
            best_rank = generation.outcome.rank
            expected.append(Record.of(generation.outcome, generation.number))
        assert record.records_before(generation.number, including=True) == expected
    assert {each.time is None for each in expected} == {True, False}


def test_a_car_from_the_log_claims_only_the_drive_that_the_run_made():
    record = stored(generations=3)
    last = record.latest()
    best = record.car(last, last.best.genome, last.nudge)
    champion = record.car(last, last.champion)
    assert best.claim.outcome == boxcar.drive(best)
    assert champion.claim.outcome == boxcar.drive(champion)
    assert (champion.origin.by, champion.origin.generation) == ("evolution", 2)
    assert record.car(last, last.champion, nudge=0.123).claim is None


def test_a_fresh_track_comes_exactly_when_it_is_due():
    record = stored(new_track_every=2, generations=5)
    labels = [generation.tracks[0] for generation in record.history]
    assert [labels.index(label) for label in labels] == [0, 0, 2, 2, 4]


@pytest.mark.parametrize(("before", "after"), [(0, 2), (2, 0)])
def test_generations_on_rotating_tracks_are_not_compared_with_others(before, after):
    stored(new_track_every=before, generations=1)
    boxcar.evolve(resume="run", new_track_every=after, generations=2, workers=1)
    assert read_run(Path("run")).comparable_span(1) == range(1, 2)


def test_a_champions_family_line_reaches_back_to_a_car_without_parents():
    stored(search="ga", elites=0, generations=12, start="standard")
    line = boxcar.family_line("run")
    assert len(line) > 2
    assert line[0].parent is None
    assert all(child.parent == parent.id for parent, child in pairwise(line))


def test_the_simulated_seconds_are_those_of_every_drive_so_far():
    times = []
    totals = []

    def fitness(outcome, _design):
        times.append(outcome.time)
        return outcome.distance

    def note(generation):
        totals.append((generation.simulated_seconds, sum(times)))

    stored(fitness=fitness, on_generation=note, generations=3)
    assert len(totals) == 3
    assert all(counted == pytest.approx(driven) for counted, driven in totals)
