"""What every search promises."""

import numpy as np
import pytest

from boxcar.search.base import NOBODY, Feedback
from boxcar.search.gene_layout import Group, Layout
from boxcar.search.options import SEARCHES, SearchOptions, with_search_resolved
from boxcar.search.registry import make_search
from boxcar.storage.checkpoint import ArrayDocument

LAYOUT = Layout(9, (Group(0, 2, 2), Group(4, 2, 2, absent_above=0.75)))
SETUPS = [{"search": name} for name in SEARCHES] + [
    {"replacement": "steady-state"},
    {"sharing": 0.1, "restart_after": 3, "rate_rise": 0.01},
    {"selection": "boltzmann", "crossover": "multi-parent", "mutation": "creep"},
]
pytestmark = pytest.mark.parametrize("setup", SETUPS, ids=str)


def new(setup):
    return make_search(LAYOUT, SearchOptions(**with_search_resolved(setup)))


def bowl(genes):
    return 9 - ((genes - 0.3) ** 2).sum(axis=1) * 9


def evolve(search, generations, seed=0):
    batches = []
    for generation in generations:
        batches.append(search.ask(np.random.default_rng([seed, generation])))
        search.tell(batches[-1], Feedback(bowl(batches[-1].genes)))
    return np.concatenate([batch.genes for batch in batches]), batches


def test_genes_stay_in_bounds_and_parents_came_earlier(setup):
    genes, batches = evolve(new(setup), range(30))
    assert ((genes >= 0) & (genes <= 1)).all()
    seen = {NOBODY}
    for batch in batches:
        assert set(batch.parents.flat) <= seen
        assert len(set(batch.ids)) == len(batch.ids)
        seen |= set(batch.ids)


def test_the_seed_decides_everything(setup):
    first, again, other = (evolve(new(setup), range(8), seed)[0] for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first[:5], other[:5])


def test_resumes_exactly_even_after_an_abandoned_ask(setup):
    whole, interrupted, resumed = new(setup), new(setup), new(setup)
    for search in (whole, interrupted):
        evolve(search, range(7))
    interrupted.ask(np.random.default_rng(99))
    resumed.restore({k: ArrayDocument.of(v).array() for k, v in interrupted.state().items()})
    assert np.array_equal(evolve(resumed, range(7, 30))[0], evolve(whole, range(7, 30))[0])


def test_improves_on_a_bowl(setup):
    genes, batches = evolve(new(setup), range(60))
    control = bowl(evolve(new({"search": "random"}), range(60), seed=5)[0]).max()
    assert bowl(genes).max() > bowl(batches[0].genes).max()
    assert setup == {"search": "random"} or bowl(genes).max() > control


def test_an_outsider_is_scored_and_kept(setup):
    search = new(setup)
    evolve(search, range(2))
    who = search.admit(np.full(9, 0.3))
    assert who in evolve(search, [2])[1][0].ids
    assert who in search.ids
