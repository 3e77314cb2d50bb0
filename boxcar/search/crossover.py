"""How parents mix.

Every operator in `CROSS` takes:
    parents: genes of shape (n, k, size), for n children with k parents each. Only
        `multi_parent` looks beyond the first two.
    rng: the only source of chance.
    options: for the operator's own setting, such as `cuts`.
    layout: which genes make a part.

It returns the children's genes in [0, 1], shape (n, size), and leaves `parents` as they were.
"""

from collections.abc import Callable

import numpy as np

from boxcar.arrays import Floats, Ints, Rng
from boxcar.search.gene_layout import Layout, reflect
from boxcar.search.options import SearchOptions

BLEND_OVERSHOOT = 0.25  # of the distance between the parents' genes


def none(parents: Floats, _rng: Rng, _options: SearchOptions, _layout: Layout) -> Floats:
    return parents[:, 0]


def one_point(parents: Floats, rng: Rng, _options: SearchOptions, _layout: Layout) -> Floats:
    return _alternate(parents, 1, rng)


def k_point(parents: Floats, rng: Rng, options: SearchOptions, _layout: Layout) -> Floats:
    return _alternate(parents, options.cuts, rng)


def uniform(parents: Floats, rng: Rng, options: SearchOptions, _layout: Layout) -> Floats:
    from_second = rng.random(parents[:, 0].shape) >= options.bias
    return _take(parents, from_second.astype(int))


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
    """Genes come from the first two parents in turn, changing over at each random cut."""
    count, _, size = parents.shape
    is_cut = np.arange(size - 1) < cuts  # for each place between two genes
    is_cut = rng.permuted(np.tile(is_cut, (count, 1)), axis=1)
    cuts_before = np.zeros((count, size), np.int64)
    cuts_before[:, 1:] = is_cut.cumsum(axis=1)
    return _take(parents, cuts_before % 2)


def _take(parents: Floats, donors: Ints) -> Floats:
    """`donors`, shape (n, size), says which parent gives each gene of each child."""
    return np.take_along_axis(parents, donors[:, None], axis=1)[:, 0]
