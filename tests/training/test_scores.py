"""What a run makes of its drives: scores, the archive and the figures of each generation."""

import numpy as np
import pytest
from pytest import approx

import boxcar
from boxcar.model.car.kinds import Kind

SHORT = boxcar.track("classic", length=20)
LIMIT = 4


def evolve(track=SHORT, **options):
    """Drives are brief, and repeat exactly unless the options say otherwise."""
    usual = {"seed": 1, "population": 8, "time_limit": LIMIT, "start": "standard", "workers": 1}
    return boxcar.evolve(track, **usual | options)


def test_every_track_weighs_the_same_whatever_its_length():
    long = boxcar.track("hills", length=80)
    evolution = evolve([SHORT, long], founders=["classic"], generations=1)
    for car, score in evolution.population:
        near = boxcar.drive(car, SHORT).score(LIMIT)
        far = boxcar.drive(car, long).score(LIMIT)
        assert score == approx((near + far / 4) / 2)
    assert evolution.population[0].score > 5


def test_the_archive_has_the_best_car_that_was_seen_of_each_kind():
    seen = []

    def fitness(outcome, design):
        seen.append((design, outcome.distance))
        return outcome.distance

    archive = evolve(search="map-elites", fitness=fitness, generations=5).archive
    best = {}
    for design, score in seen:
        kind = Kind.of(design)
        best[kind] = max(score, best.get(kind, 0))
    assert {kind: member.score for kind, member in archive.items()} == best
    for kind, (car, score) in archive.items():
        assert (Kind.of(car.design), boxcar.drive(car).distance) == (kind, score)


@pytest.mark.parametrize(("new_track_every", "is_forgotten"), [(2, True), (0, False)])
def test_scores_from_an_earlier_track_are_forgotten(new_track_every, is_forgotten):
    ended = []
    archive = evolve(
        search="map-elites",
        fitness=lambda *_: 100 if len(ended) < 2 else 1,
        on_generation=ended.append,
        new_track_every=new_track_every,
        generations=3,
    ).archive
    assert ({member.score for member in archive.values()} == {1}) == is_forgotten


def test_a_generations_figures_are_those_of_its_cars():
    evolution = evolve(founders=["classic", "speedway"], time_limit=9, generations=2)
    last = evolution.history[-1]
    outcomes = [boxcar.drive(member.car) for member in evolution.population]
    scores = [member.score for member in evolution.population]
    genes = np.array([member.car.genome.genes for member in evolution.population])
    assert scores == sorted((outcome.score(9) for outcome in outcomes), reverse=True)
    assert (last.best.genome, last.outcome) == (evolution.population[0].car.genome, outcomes[0])
    assert last.scores == approx((max(scores), np.mean(scores), np.std(scores)))
    assert last.median_distance == np.median([outcome.distance for outcome in outcomes])
    assert last.finishers == sum(outcome.finished for outcome in outcomes) > 0
    assert last.ends == tuple((round(each.distance, 1), each.ending) for each in outcomes)
    assert last.diversity == approx(genes.std(axis=0).mean() * 12**0.5, abs=1e-4)
    assert last.champion_outcome == boxcar.drive(evolution.champion)
    assert (last.number, last.nudge, last.faults) == (1, 0, 0)


def test_the_figures_of_a_champion_rest_on_40_starts_and_on_50_different_unseen_tracks():
    heights = []

    def slope(rng):
        heights.append(rng.uniform(-1, 1))
        return [(0, 0), (10, heights[-1])]

    champion = evolve(slope, founders=["classic"], population=2, generations=1).champion
    assert (champion.nudged.starts, champion.nudged.finish_rate) == (40, 1)
    assert (champion.unseen.starts, champion.unseen.finish_rate) == (50, 1)
    assert len(set(heights)) > 50
    assert evolve(generations=1).champion.unseen is None


def test_under_a_custom_fitness_a_finisher_has_no_claim_to_the_title():
    def lightness(_outcome, design):
        return -design.mass

    finisher = boxcar.load("classic")
    flat = boxcar.track([(0, 0), (3, 0)])
    wheelless = finisher.genome.genes.copy()
    wheelless[finisher.genome.plan.layout.switches] = 1
    options = {"fitness": lightness, "start": "nudged", "population": 2}
    evolve(flat, founders=[finisher, finisher], generations=1, out="run", **options)
    evolution = evolve(flat, founders=[wheelless], generations=4, resume="run", **options)
    assert evolution.history[0].champion_outcome.finished
    assert not evolution.champion.outcome.finished
