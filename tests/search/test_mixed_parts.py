"""Parts that come in several kinds, of which a search may use only some."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxcar.search import dependable_operators
from boxcar.search.base import Feedback
from boxcar.search.gene_layout import Group, Layout
from boxcar.search.options import SEARCHES, SearchOptions
from boxcar.search.registry import make_search


def layout_allowing(*allowed):
    return Layout(10, (Group(2, 2, 4, absent_above=0.5, places=8, kinds=4, allowed=allowed),))


@pytest.mark.parametrize("name", SEARCHES)
def test_every_search_uses_all_the_allowed_kinds_and_no_others(name):
    layout = layout_allowing(1, 3)
    search = make_search(layout, SearchOptions(name, population=12))
    rng = np.random.default_rng(1)
    seen = set()
    for _ in range(8):
        batch = search.ask(rng)
        seen |= set(layout.groups[0].kinds_in(batch.genes).flat)
        search.tell(batch, Feedback(rng.random(len(batch.ids))))
    assert seen == {-1, 1, 3}


@given(st.lists(st.floats(0, 1), min_size=10, max_size=10), st.sets(st.integers(0, 3), min_size=1))
def test_only_the_kind_of_a_forbidden_part_changes(values, allowed):
    layout = layout_allowing(*sorted(allowed))
    [group] = layout.groups
    genes = np.array([values])
    mended = layout.with_allowed_kinds(genes)
    is_forbidden = ~np.isin(group.kinds_in(genes)[0], (-1, *allowed))
    assert np.flatnonzero(mended != genes).tolist() == group.indices[is_forbidden, -1].tolist()
    assert set(group.kinds_in(mended).flat) <= {-1, *allowed}


def test_remodelling_adds_drops_moves_and_exchanges_parts():
    layout = layout_allowing(0, 1, 2, 3)
    [group] = layout.groups
    parent = np.array([0.5, 0.5, 0.1, 0.5, 0.5, 0.1, 0.9, 0.5, 0.5, 0.5])  # one part, of kind 0
    rng = np.random.default_rng(1)
    changes = Counter()
    for _ in range(600):
        child = parent.copy()
        dependable_operators._refit(child, group, rng)
        first, second = group.kinds_in(child[None])[0]
        is_moved = int(child[2] * 16) != int(parent[2] * 16)
        changes["added"] += second >= 0
        changes["dropped"] += first < 0
        changes["exchanged"] += first > 0
        changes["moved"] += first == 0 and is_moved
    assert min(changes.values()) > 50


def test_small_steps_never_change_what_a_part_is():
    layout = layout_allowing(0, 1, 2, 3)
    rng = np.random.default_rng(1)
    genes = rng.random((50, 10))
    stepped = dependable_operators.adjust(genes, 0.25, layout, rng)
    assert (layout.groups[0].kinds_in(stepped) == layout.groups[0].kinds_in(genes)).all()


def test_the_best_with_other_kits_stay_parents_though_they_score_less():
    layout = layout_allowing(0, 1, 2, 3)
    search = make_search(layout, SearchOptions(population=64))
    batch = search.ask(np.random.default_rng(1))
    kits = layout.kits(batch.genes)
    scores = np.where(kits == 0, 100, kits) + np.arange(64) / 100  # no parts at all is best
    search.tell(batch, Feedback(scores))
    best_kits = sorted(set(kits), reverse=True)[:2]
    assert layout.kits(search.genes).tolist() == [0] * 8 + best_kits
    assert search.scores[-1] == scores[kits == best_kits[1]].max()
