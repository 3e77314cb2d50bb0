"""The figures of comparisons and tournaments, against drives made one by one."""

from statistics import fmean

import pytest
from pytest import approx

import boxcar
from boxcar.contests.tournament import hold_tournament
from boxcar.parallel.evaluator import Evaluator
from boxcar.training.starts import fresh_starts

TRACK = boxcar.track("classic", length=20)
RULES = boxcar.Rules(time_limit=5)


def drives(car, track, starts, seed):
    nudges = [start.nudge for start in fresh_starts((track,), starts, seed)]
    return [boxcar.drive(car, track, RULES, nudge) for nudge in nudges]


def mean_score(outcomes, track):
    return fmean(outcome.score(5) for outcome in outcomes) / track.length


def tournament(cars, tracks, starts, seed):
    return hold_tournament(cars, tracks, RULES, starts, seed, Evaluator(), lambda share: None)


def test_a_comparison_judges_the_last_champion_within_the_budget_on_fresh_starts():
    options = {"population": 6, "time_limit": 5, "workers": 1, "seed": 2}
    comparison = boxcar.compare(["ga"], TRACK, seeds=1, drives=40, **options)
    history = boxcar.evolve(TRACK, search="ga", drives=41, **options).history
    assert [reading.drives for reading in comparison.readings] == [10, 20, 40]
    for reading in comparison.readings:
        last = [generation for generation in history if generation.drives <= reading.drives][-1]
        outcomes = drives(last.champion, TRACK, 40, seed=2)
        assert (reading.label, reading.seed, reading.track) == ("ga", 2, TRACK.name)
        assert reading.score == approx(mean_score(outcomes, TRACK))
        assert reading.distance == approx(fmean(each.distance for each in outcomes) / TRACK.length)
        assert reading.finish_rate == fmean(each.finished for each in outcomes)
    assert comparison.summaries[-1].mean_score == comparison.readings[-1].score


def test_entrants_on_different_ground_are_not_compared():
    with pytest.raises(boxcar.BoxCarError, match="different tracks or rules"):
        boxcar.compare({"earth": {}, "mars": {"gravity": "mars"}}, TRACK, workers=1)


def test_a_tournament_ranks_by_the_mean_over_all_tracks_and_copies_share_a_rank():
    tracks = [TRACK, boxcar.track("hills", length=60)]
    cars = [boxcar.load(name) for name in ("peak", "hills", "eggs", "hills")]
    places = tournament(cars, tracks, starts=3, seed=4)
    for place in places:
        outcomes = [drives(place.car, track, 3, seed=4) for track in tracks]
        assert place.track_scores == approx(list(map(mean_score, outcomes, tracks)))
        assert place.score == approx(fmean(place.track_scores))
        assert place.finish_rate == approx(fmean(o.finished for each in outcomes for o in each))
        assert place.rank == 1 + sum(other.score > place.score for other in places)
    assert [place.score for place in places] == sorted((p.score for p in places), reverse=True)
    assert len({place.rank for place in places}) == 3


def test_an_entrant_breeds_with_its_own_functions():
    calls = []

    def crossover(first, second, _rng):
        calls.append(first.shape[1])
        return (first + second) / 2

    entrants = {"mine": {"crossover": crossover}}
    boxcar.compare(entrants, TRACK, seeds=1, drives=24, population=6, time_limit=1, workers=1)
    assert set(calls) == {boxcar.GENES}


def test_each_seed_has_a_track_of_its_own_that_all_entrants_share():
    options = {"length": 20, "population": 4, "time_limit": 1, "start": "standard", "workers": 1}
    readings = boxcar.compare(["ga", "random"], "hills", seeds=2, drives=4, **options).readings
    assert len(readings) == 4
    assert len({(reading.seed, reading.track) for reading in readings}) == 2
    assert len({reading.track for reading in readings}) == 2


def test_on_an_expedition_an_entrant_scores_the_levels_that_it_cleared():
    options = {"expedition": "test", "population": 4, "seed": 1, "workers": 1}
    founders = [boxcar.load("classic")]
    [first] = boxcar.evolve(founders=founders, generations=1, **options).history
    assert first.cleared
    entrants = {"helped": {"founders": founders}}
    [reading] = boxcar.compare(entrants, seeds=1, drives=first.drives, **options).readings
    assert (reading.seed, reading.track, reading.score) == (1, "test", 1)
