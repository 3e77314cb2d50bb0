"""What each search makes of the scores that it is told."""

import numpy as np
import pytest
from pytest import approx

from boxcar.search.base import NOBODY, Feedback
from boxcar.search.gene_layout import Group, Layout
from boxcar.search.options import SEARCHES, SearchOptions, with_search_resolved
from boxcar.search.registry import make_search

LAYOUT = Layout(20, (Group(0, 4, 2), Group(8, 3, 3, absent_above=0.75, places=8)))


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def new(**options):
    return make_search(LAYOUT, SearchOptions(**with_search_resolved(options)))


def step(search, rng, score=0.0, solved=None, niche=None):
    """One generation. The score and the niche are numbers, or functions of the batch.

    `solved` is the share that reaches the goal.
    """
    batch = search.ask(rng)
    count = len(batch.ids)

    def for_each(value):
        return value(batch) if callable(value) else np.full(count, value)

    feedback = Feedback(
        scores=for_each(score).astype(float),
        solved=None if solved is None else np.arange(count) < solved * count,
        niches=None if niche is None else for_each(niche),
    )
    search.tell(batch, feedback)
    return batch


def last_gene(batch):
    return batch.genes[:, -1]


def fifth_of_first_gene(batch):
    return (batch.genes[:, 0] * 5).astype(int)


@pytest.mark.parametrize(
    "options", [{"search": name} for name in SEARCHES] + [{"replacement": "steady-state"}], ids=str
)
def test_after_the_task_changes_no_old_score_counts(options, rng):
    search = new(**options)
    for _ in range(3):
        step(search, rng, 100)
    members = len(search.ids)
    search.forget_scores()
    step(search, rng, 1)
    assert set(search.scores) == {1}
    assert len(search.ids) >= members
    assert search.stagnation == 0


def test_map_elites_keeps_the_best_of_each_niche(rng):
    search = new(search="map-elites", population=8)
    best = {}
    for _ in range(10):
        batch = step(search, rng, last_gene, niche=fifth_of_first_gene)
        for niche, score in zip(fifth_of_first_gene(batch), last_gene(batch), strict=True):
            best[niche] = max(score, best.get(niche, 0))
        assert sorted(search.scores) == sorted(best.values())
        assert sorted(search.genes[:, -1]) == sorted(best.values())


def test_map_elites_judges_an_elite_by_the_mean_of_its_tests(rng):
    search = new(search="map-elites", population=4)
    step(search, rng, lambda batch: 12 * (batch.ids == 2), niche=0)
    held = []
    for _ in range(3):
        step(search, rng, lambda batch: 3.5 * (batch.ids != 2), niche=0)
        held.append((search.ids.item() == 2, search.scores.item()))
    assert held == [(True, 6), (True, 4), (False, 3.5)]


def test_map_elites_retests_the_least_tested_and_of_those_the_best(rng):
    def as_first_scored(batch):
        return np.where(batch.ids < 4, batch.ids, -1)

    def by_id(batch):
        return batch.ids % 4

    search = new(search="map-elites", population=4)
    batches = [step(search, rng, as_first_scored, niche=by_id) for _ in range(6)]
    assert [batch.ids[batch.ids < 4].tolist() for batch in batches[1:]] == [[3], [2], [1], [0], [3]]
    assert {len(batch.ids) for batch in batches} == {4}


def usual_change(search, rng):
    """The median change to a gene in the next batch's children of one parent."""
    batch = search.ask(rng)
    parents = dict(zip(search.ids, search.genes, strict=True))
    changes = [
        abs(genes - parents[mother])
        for genes, (mother, father) in zip(batch.genes, batch.parents, strict=True)
        if mother != NOBODY and father == NOBODY
    ]
    return np.median(np.extract(changes, changes))


@pytest.mark.parametrize(("solved", "factor"), [(1.0, 2.0), (0.5, 1.0), (0.125, 0.6)])
def test_the_step_grows_while_most_reach_the_goal_and_shrinks_while_few_do(solved, factor, rng):
    search = new(population=800, boldness=0.1)
    step(search, rng, solved=solved)
    before = usual_change(search, rng)
    for _ in range(2):
        step(search, rng, solved=solved)
    assert usual_change(search, rng) / before == approx(factor, rel=0.12)


def test_the_step_stays_while_nobody_reaches_the_goal(rng):
    search = new(population=800, boldness=0.1)
    step(search, rng, solved=0)
    before = usual_change(search, rng)
    for _ in range(4):
        step(search, rng, solved=0)
    assert usual_change(search, rng) == approx(before, rel=0.12)


@pytest.mark.parametrize(("score", "factor"), [(2, 1.95), (0, 0.89)])
def test_without_a_goal_the_step_grows_while_children_beat_their_parents(score, factor, rng):
    search = new(population=4000, boldness=0.1)
    step(search, rng, 1)
    before = usual_change(search, rng)
    step(search, rng, score)
    assert usual_change(search, rng) / before == approx(factor, rel=0.06)


@pytest.mark.parametrize(("solved", "share"), [(0, 0.39), (1, 0.06)])
def test_parts_come_go_and_move_often_until_the_goal_is_reached(solved, share, rng):
    search = new(population=1000)
    for _ in range(7):
        step(search, rng, solved=solved)
    switched = search.ask(rng).mutated[:, LAYOUT.switches].any(axis=1)
    assert switched.mean() == approx(share, abs=0.04)
