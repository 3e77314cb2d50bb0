"""What each search makes of the scores that it is told."""

import numpy as np
import pytest
from pytest import approx

from boxcar.search.base import NOBODY, CustomOperators, Feedback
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


@pytest.mark.parametrize(("solved", "parents"), [(0, 4), (0.25, 6), (1, 8)])
def test_the_best_eighth_breed_and_a_quarter_once_the_goal_is_reached(solved, parents, rng):
    search = new(population=32)
    for generation in range(7):
        batch = step(search, rng, lambda b, g=generation: 2 * g + last_gene(b), solved=solved)
    best = batch.ids[np.argsort(-last_gene(batch), kind="stable")]
    assert search.ids.tolist() == best[:parents].tolist()


def test_the_best_parent_is_driven_again_and_has_the_most_children(rng):
    search = new(population=32)
    step(search, rng, last_gene, solved=0)
    batches = [search.ask(rng) for _ in range(40)]
    assert {(batch.ids[0], len(batch.ids)) for batch in batches} == {(search.ids[0], 32)}
    mothers, fathers = np.concatenate([batch.parents[1:] for batch in batches]).T
    shares = [(mothers == parent).mean() for parent in search.ids]
    assert shares == approx([0.53, 0.29, 0.14, 0.04], abs=0.04)
    assert (fathers != NOBODY).mean() == approx(0.31, abs=0.04)
    assert not (fathers == mothers).any()


@pytest.mark.parametrize(("solved", "share"), [(0, 0.04), (1, 0)])
def test_genes_are_redrawn_only_until_the_goal_is_reached(solved, share, rng):
    search = make_search(Layout(400), SearchOptions(population=200))
    for _ in range(7):
        step(search, rng, solved=solved)
    batch = search.ask(rng)
    adjusted = 0.4
    redrawn = 1 - (1 - batch.mutated[1:].mean()) / (1 - adjusted)
    assert redrawn == approx(share, abs=0.01)


@pytest.mark.parametrize(("growth", "fresh_starts"), [(1.05, 1), (1.001, 2)])
def test_only_a_real_gain_puts_off_a_fresh_start(growth, fresh_starts, rng):
    search = new()
    batches = [step(search, rng, growth**generation, solved=0) for generation in range(15)]
    assert sum((batch.parents == NOBODY).all() for batch in batches) == fresh_starts


def test_the_ga_carries_over_its_elites_unchanged_and_no_others(rng):
    search = new(search="ga", population=10, elites=3)
    first = step(search, rng, last_gene)
    second = search.ask(rng)
    best = np.argsort(-last_gene(first))[:3]
    again = np.isin(second.ids, first.ids)
    assert second.ids[again].tolist() == first.ids[best].tolist()
    assert np.array_equal(second.genes[again], first.genes[best])
    assert len(second.ids) == 10


def test_steady_state_children_replace_the_worst(rng):
    search = new(replacement="steady-state", population=10)
    first = step(search, rng, last_gene)
    children = step(search, rng, -1)
    kept = first.ids[np.argsort(-last_gene(first))[:8]]
    assert set(search.ids) == {*kept, *children.ids}


def test_cma_moves_to_an_outsider_only_if_it_is_the_best(rng):
    def next_centre(outsiders_score):
        search = new(search="cma", population=200)
        search.admit(np.full(LAYOUT.size, 0.3))
        step(search, rng, lambda batch: batch.ids == 0)
        who = search.admit(np.full(LAYOUT.size, 0.7))
        step(search, rng, lambda batch: outsiders_score * (batch.ids == who))
        return search.ask(rng).genes.mean()

    assert (next_centre(1), next_centre(-1)) == approx((0.7, 0.3), abs=0.03)


@pytest.mark.parametrize("name", SEARCHES)
def test_founders_take_places_in_the_first_batch(name, rng):
    search = new(search=name, population=6)
    founders = [search.admit(np.full(LAYOUT.size, gene)) for gene in (0.2, 0.4)]
    batch = search.ask(rng)
    assert (batch.ids[:2].tolist(), len(set(batch.ids))) == (founders, 6)
    assert batch.genes[:2, 0].tolist() == [0.2, 0.4]


def test_a_search_takes_over_the_best_of_another_and_whoever_was_waiting(rng):
    former = new(search="ga", population=10)
    last = step(former, rng, last_gene)
    waiting = former.admit(np.zeros(LAYOUT.size))
    search = new(population=4)
    search.take_over(former)
    best = last.ids[np.argsort(-last_gene(last))[:4]]
    assert step(search, rng).ids.tolist() == [waiting, *best]
    assert search.ask(rng).ids.max() == waiting + 3


def test_custom_operators_get_the_scores_the_parents_and_the_generator(rng):
    def drawing(given, result):
        assert given is rng
        return result

    custom = CustomOperators(
        selection=lambda scores, count, r: drawing(r, np.resize(np.argsort(scores)[:2], count)),
        crossover=lambda mothers, fathers, r: drawing(r, 0.75 * mothers + 0.25 * fathers),
        mutation=lambda genes, r: drawing(r, genes + 0.5),
    )
    options = SearchOptions("ga", population=4, elites=0, crossover_rate=1)
    search = make_search(LAYOUT, options, custom)
    first = step(search, rng, last_gene)
    mother, father = first.genes[np.argsort(last_gene(first))[:2]]
    child = np.minimum(0.75 * mother + 0.25 * father + 0.5, 1)
    assert search.ask(rng).genes == approx(np.tile(child, (4, 1)))
