"""How parents mix. Each operator turns parents (n, k, genes) into children (n, genes)."""

from collections.abc import Callable

import numpy as np

from boxcar.arrays import Floats, Ints, Rng
from boxcar.search.gene_layout import Layout, reflect
from boxcar.search.options import SearchOptions

BLEND_OVERSHOOT = 0.25


def none(parents: Floats, _rng: Rng, _options: SearchOptions, _layout: Layout) -> Floats:
    return parents[:, 0]


def one_point(parents: Floats, rng: Rng, _options: SearchOptions, _layout: Layout) -> Floats:
    return _alternate(parents, 1, rng)


def k_point(parents: Floats, rng: Rng, options: SearchOptions, _layout: Layout) -> Floats:
    return _alternate(parents, options.cuts, rng)


def uniform(parents: Floats, rng: Rng, options: SearchOptions, _layout: Layout) -> Floats:
    return _take(parents, (rng.random(parents[:, 0].shape) >= options.bias).astype(int))


def blend(parents: Floats, rng: Rng, _options: SearchOptions, _layout: Layout) -> Floats:
    first, second = parents[:, 0], parents[:, 1]
    share = rng.uniform(-BLEND_OVERSHOOT, 1 + BLEND_OVERSHOOT, first.shape)
    return reflect(first + share * (second - first))


def multi_parent(parents: Floats, rng: Rng, _options: SearchOptions, layout: Layout) -> Floats:
    donors = rng.integers(parents.shape[1], size=parents[:, 0].shape)
    return _take(parents, donors[:, layout.part_of])


CROSS: dict[str, Callable[[Floats, Rng, SearchOptions, Layout], Floats]] = {
    "none": none,
    "one-point": one_point,
    "k-point": k_point,
    "uniform": uniform,
    "blend": blend,
    "multi-parent": multi_parent,
}


def _alternate(parents: Floats, cuts: int, rng: Rng) -> Floats:
    count, _, size = parents.shape
    cut_before = rng.permuted(np.tile(np.arange(size - 1) < cuts, (count, 1)), axis=1)
    return _take(parents, np.pad(cut_before.cumsum(axis=1), ((0, 0), (1, 0))) % 2)


def _take(parents: Floats, donors: Ints) -> Floats:
    return np.take_along_axis(parents, donors[:, None], axis=1)[:, 0]
