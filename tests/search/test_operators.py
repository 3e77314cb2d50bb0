import numpy as np
import pytest
from pytest import approx

from boxcar.errors import BoxCarError
from boxcar.model.car.body_plan import BodyPlan
from boxcar.search import dependable_operators
from boxcar.search.base import Feedback
from boxcar.search.crossover import CROSS
from boxcar.search.gene_layout import Layout
from boxcar.search.manual_breeding import Ballot, Candidate
from boxcar.search.mutation import MUTATE
from boxcar.search.options import (
    CROSSOVERS,
    MUTATIONS,
    SELECTIONS,
    SearchOptions,
    with_search_resolved,
)
from boxcar.search.registry import make_search
from boxcar.search.selection import SELECT, best_first, shared

CAR, MANY = BodyPlan().layout, 20_000
SCORES = np.array([1.0, 2, 3, 10])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_every_named_operator_exists():
    assert (list(SELECT), list(CROSS), list(MUTATE)) == tuple(
        map(list, (SELECTIONS, CROSSOVERS, MUTATIONS))
    )


@pytest.mark.parametrize(
    ("name", "options", "weights"),
    [
        ("truncation", {"top": 2}, [0, 0, 1, 1]),
        ("above-mean", {}, [0, 0, 0, 1]),
        ("roulette", {}, SCORES),
        ("roulette", {"exponent": 2}, SCORES**2),
        ("rank", {}, [1, 2, 3, 4]),
        ("tournament", {"tournament_size": 2}, [1, 3, 5, 7]),
        ("boltzmann", {"temperature": 2}, np.exp(SCORES / (2 * SCORES.std()))),
    ],
)
def test_selection_follows_its_distribution(name, options, weights, rng):
    picks = SELECT[name](SCORES, MANY, rng, SearchOptions(**options))
    assert np.bincount(picks, minlength=4) / MANY == approx(weights / np.sum(weights), abs=0.012)


@pytest.mark.parametrize("name", sorted(set(SELECT) - {"truncation"}))
@pytest.mark.parametrize("score", [0.0, -5.0])
def test_equal_scores_breed_equally(name, score, rng):
    picks = SELECT[name](np.full(4, score), MANY, rng, SearchOptions())
    assert np.bincount(picks) / MANY == approx([0.25] * 4, abs=0.012)


def test_sharing_splits_a_score_between_clones():
    genes = np.array([[0.1, 0.1]] * 3 + [[0.9, 0.9]])
    assert shared(np.full(4, 6.0), genes, 0.2) == approx([2, 2, 2, 6], abs=1e-4)


def crossed(name, rng, levels=(0, 1), **options):
    parents = np.broadcast_to(np.array(levels, float)[:, None], (2000, len(levels), CAR.size))
    return CROSS[name](parents, rng, SearchOptions(**options), CAR)


@pytest.mark.parametrize(("name", "cuts"), [("none", 0), ("one-point", 1), ("k-point", 3)])
def test_point_crossovers_cut_exactly_so_often_and_anywhere(name, cuts, rng):
    switches = np.diff(crossed(name, rng, cuts=3)) != 0
    assert (switches.sum(axis=1) == cuts).all()
    assert switches.mean(axis=0) == approx([cuts / 30] * 30, abs=0.025)


def test_uniform_crossover_keeps_its_bias(rng):
    assert crossed("uniform", rng, bias=0.8).mean() == approx(0.2, abs=0.01)


def test_blend_is_centred_and_overshoots_a_little(rng):
    children = crossed("blend", rng, (0.4, 0.6))
    assert (children.min(), children.mean(), children.max()) == approx((0.35, 0.5, 0.65), abs=0.003)


def test_multi_parent_takes_whole_parts_from_all(rng):
    children = crossed("multi-parent", rng, (0, 0.5, 1))
    assert (children == children[:, CAR.part_of]).all()
    assert (children == 0.5).mean() == approx(1 / 3, abs=0.02)


@pytest.mark.parametrize(
    ("name", "spread"), [("redraw", 12**-0.5), ("gaussian", 0.1), ("creep", 0.1 / 3**0.5)]
)
def test_mutation_has_its_rate_and_size(name, spread, rng):
    change = MUTATE[name](np.full((2000, CAR.size), 0.5), rng, 0.2, 0.1, CAR) - 0.5
    assert (change != 0).mean() == approx(0.2, abs=0.01)
    assert change[change != 0].std() == approx(spread, rel=0.03)


@pytest.mark.parametrize("name", ["gaussian", "creep", "dependable"])
def test_small_mutations_neither_drift_nor_pile_up_at_the_ends(name, rng):
    genes = rng.random((1500, CAR.size))
    for _ in range(100):
        if name == "dependable":
            genes = dependable_operators.adjust(genes, 0.03, CAR, rng)
        else:
            genes = MUTATE[name](genes, rng, 0.5, 0.05, CAR)
    assert np.histogram(genes, 10, (0, 1))[0] / genes.size == approx([0.1] * 10, abs=0.008)


def test_swap_trades_whole_parts(rng):
    genes = rng.random((50, CAR.size))
    swapped = MUTATE["swap"](genes, rng, 0.3, 0, CAR)
    assert not np.array_equal(swapped, genes)
    for group in CAR.groups:
        for before, after in zip(genes[:, group.indices], swapped[:, group.indices], strict=True):
            assert sorted(before.tolist()) == sorted(after.tolist())


def test_insert_delete_switches_wheels_and_nothing_else(rng):
    genes = rng.random((50, CAR.size))
    changed = MUTATE["insert-delete"](genes, rng, 1, 0, CAR)
    assert ((genes < 0.75) != (changed < 0.75))[:, CAR.switches].all()
    assert np.array_equal(np.delete(genes, CAR.switches, 1), np.delete(changed, CAR.switches, 1))


def test_insert_delete_shifts_a_plain_sequence(rng):
    genes = np.tile(np.linspace(0, 1, 20), (400, 1))
    changed = MUTATE["insert-delete"](genes, rng, 0.03, 0, Layout(20))
    assert (changed[:, -1] == genes[:, -2]).any()
    assert (changed[:, -2] == genes[:, -1]).any()


def test_equal_scores_keep_their_order():
    scores = np.arange(200.0) % 2
    assert best_first(scores).tolist() == [*range(1, 200, 2), *range(0, 200, 2)]


def test_the_default_search_averages_kin_and_trades_whole_parts_between_strangers(rng):
    mothers = np.full((2000, CAR.size), 0.4)
    kin = dependable_operators.cross(mothers, mothers + 0.1, CAR, rng)
    blended = np.delete(kin, CAR.switches, 1)
    assert (blended.min(), blended.mean(), blended.max()) == approx((0.39, 0.44, 0.49), abs=0.002)
    assert set(kin[:, CAR.switches].round(9).flat) == {0.4, 0.5}
    strangers = dependable_operators.cross(mothers, mothers + 0.2, CAR, rng).round(9)
    assert (strangers == strangers[:, CAR.part_of]).all()
    assert set(strangers.flat) == {0.4, 0.6}
    assert (strangers == 0.6).mean() == approx(0.25, abs=0.01)


def test_an_adjustment_switches_no_part_and_at_times_moves_like_parts_together(rng):
    change = dependable_operators.adjust(np.full((4000, CAR.size), 0.5), 0.01, CAR, rng) - 0.5
    assert not change[:, CAR.switches].any()
    assert (change[:, -1] != 0).mean() == approx(0.4, abs=0.03)
    like_genes = change[:, CAR.groups[0].indices[:, 0]]
    assert (like_genes != 0).all(axis=1).mean() == approx(0.25, abs=0.03)


def remodelled(genes, rng):
    children = np.tile(genes, (2000, 1))
    for child in children:
        dependable_operators.remodel(child, CAR, rng)
    return children


def test_remodelling_adds_a_wheel_like_one_of_the_others(rng):
    wheels = CAR.groups[1]
    genes = rng.random(CAR.size)
    genes[CAR.switches] = 0.9
    parts = remodelled(genes, rng)[:, wheels.indices]
    added = parts[parts[..., 0] < wheels.absent_above]
    assert len(added) / len(parts) == approx(0.5, abs=0.04)
    assert set(map(tuple, added[:, 1:])) == set(map(tuple, genes[wheels.indices[:, 1:]]))


def test_remodelling_removes_a_wheel_or_moves_it_to_a_neighbouring_place(rng):
    wheels = CAR.groups[1]
    place = wheels.absent_above / wheels.places
    switches = remodelled(np.full(CAR.size, place / 2), rng)[:, CAR.switches]
    removed = (switches >= wheels.absent_above).any(axis=1)
    assert removed.mean() == approx(0.24, abs=0.03)
    for neighbour in (1, wheels.places - 1):
        moved = np.isclose(switches, (neighbour + 0.5) * place).any(axis=1)
        assert moved.mean() == approx(0.11, abs=0.03)


def on_a_plateau(generations, rng, solved=None, **options):
    search, batches = make_search(CAR, SearchOptions(**with_search_resolved(options))), []
    for _ in range(generations):
        batches.append(search.ask(rng))
        count = len(batches[-1].ids)
        search.tell(batches[-1], Feedback(np.ones(count), solved and np.full(count, *solved)))
    return search, batches


def test_the_rate_rises_with_stagnation(rng):
    _, batches = on_a_plateau(12, rng, mutation_rate=0.0, rate_rise=0.05, elites=0)
    assert (batches[1].mutated.mean(), batches[11].mutated.mean()) == approx((0, 0.5), abs=0.05)


def test_a_restart_keeps_only_the_elites(rng):
    _, batches = on_a_plateau(6, rng, restart_after=3, elites=2)
    assert [(batch.parents >= 0).any() for batch in batches] == [0, 1, 1, 1, 0, 1]
    assert set(batches[4].ids[:2]) <= set(batches[3].ids)


def test_steady_state_replaces_a_few(rng):
    search, batches = on_a_plateau(3, rng, replacement="steady-state", population=20)
    assert [len(batch.ids) for batch in batches] == [20, 4, 4]
    assert len(search.ids) == 20


def test_the_default_search_leaves_a_wall_but_not_a_finish_line(rng):
    def fresh_starts(solved):
        return sum((batch.parents < 0).all() for batch in on_a_plateau(30, rng, solved)[1])

    assert (fresh_starts([False]), fresh_starts([True])) == (3, 1)


def test_the_best_of_earlier_lines_breed_together_at_the_third_wall(rng):
    search, batches = on_a_plateau(50, rng, [False])
    starts = [batch.ids[0] for batch in batches if (batch.parents < 0).all()]
    lines = [set(np.searchsorted(starts, b.parents[b.parents >= 0], "right")) for b in batches]
    assert (len(starts), max(map(len, lines))) == (3, 3)
    assert set(search.hall_ids) <= set(search.possible_parents)


def test_a_lucky_parent_stays_until_its_score_has_faded(rng):
    search, [first] = on_a_plateau(1, rng, [False])
    search.scores, rests = search.scores * 1.1, []
    for _ in range(5):
        batch = search.ask(rng)
        search.tell(batch, Feedback(np.ones(len(batch.ids)), np.zeros(len(batch.ids), bool)))
        rests.append(first.ids[3] in search.ids and search.scores.max() > 1)
    assert (rests[0], rests[-1]) == (True, False)


def test_operators_imply_the_ga_and_presets_come_and_go():
    assert with_search_resolved({"selection": "rank"})["search"] == "ga"
    classic = SearchOptions(**with_search_resolved({"search": "classic"}))
    assert (classic.population, classic.cuts, classic.mutation_rate) == (20, 2, 0.05)
    assert with_search_resolved({"search": "cma"}, classic)["population"] == 32
    with pytest.raises(BoxCarError, match="does not use selection"):
        with_search_resolved({"search": "cma", "selection": "rank"})


def test_a_click_breeds_with_the_top_voted_and_the_child_has_a_weighted_score(rng):
    ballot = Ballot(tuple(Candidate(n, np.full(400, n / 4)) for n in range(4)))
    options = SearchOptions("ga", crossover_rate=1, bias=0.75, mutation_rate=0)
    voted = ballot.vote(3, 5).vote(1, -1)
    bred = voted.breed(0, lambda _genes, _mutated, parents: parents, Layout(400), options, rng)
    child = bred.candidates[1]
    assert (child.body, bred.candidates[0].score) == ((0, 3), 1)
    assert child.score == approx(1 + 4 * (child.genes == 0.75).mean())


def test_between_equal_scores_the_youngest_child_ranks_first(rng):
    ballot = Ballot(tuple(Candidate(n, np.full(4, 0.5)) for n in range(4)))
    for position in (0, 1):
        ballot = ballot.breed(position, lambda *_: "child", Layout(4), SearchOptions("ga"), rng)
    assert sorted(candidate.born for candidate in ballot.candidates) == [0, 0, 1, 2]
    equals = Ballot(tuple(Candidate(n, np.zeros(4), born=born) for n, born in enumerate((1, 2, 0))))
    assert equals.ranking == [1, 0, 2]
