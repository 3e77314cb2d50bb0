"""How children change.

Every operator in `MUTATE` takes:
    genes: in [0, 1], one row for each child.
    rng: the only source of chance.
    rate: the chance that a gene or a part mutates.
    size: how far a gene moves, as a share of its range.
    layout: which genes make a part.

It returns a changed copy of `genes`, of the same shape and in [0, 1].
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from boxcar.arrays import Floats, Rng
from boxcar.search.gene_layout import Group, Layout, reflect


def redraw(genes: Floats, rng: Rng, rate: float, _size: float, _layout: Layout) -> Floats:
    is_chosen = rng.random(genes.shape) < rate
    fresh = rng.random(genes.shape)
    return np.where(is_chosen, fresh, genes)


def gaussian(genes: Floats, rng: Rng, rate: float, size: float, _layout: Layout) -> Floats:
    is_chosen = rng.random(genes.shape) < rate
    steps = rng.normal(0, size, genes.shape)
    return reflect(np.where(is_chosen, genes + steps, genes))


def creep(genes: Floats, rng: Rng, rate: float, size: float, _layout: Layout) -> Floats:
    is_chosen = rng.random(genes.shape) < rate
    steps = rng.uniform(-size, size, genes.shape)
    return reflect(np.where(is_chosen, genes + steps, genes))


def swap(genes: Floats, rng: Rng, rate: float, _size: float, layout: Layout) -> Floats:
    genes = genes.copy()
    for group in _groups(layout):
        for left, right in pairwise(group.indices):
            rows = np.flatnonzero(rng.random(len(genes)) < rate)[:, None]
            genes[rows, left], genes[rows, right] = genes[rows, right], genes[rows, left]
    return genes


def insert_delete(genes: Floats, rng: Rng, rate: float, _size: float, layout: Layout) -> Floats:
    """Switch optional parts on or off; where there are none, shift the sequence of parts."""
    genes = genes.copy()
    change = toggle if layout.optional_groups else _shift
    for group in layout.optional_groups or _groups(layout):
        is_chosen = rng.random((len(genes), group.count)) < rate
        for row, part in np.argwhere(is_chosen):
            change(genes[row], group, part, rng)
    return genes


MUTATE: dict[str, Callable[[Floats, Rng, float, float, Layout], Floats]] = {
    "redraw": redraw,
    "gaussian": gaussian,
    "creep": creep,
    "swap": swap,
    "insert-delete": insert_delete,
}


def toggle(genes: Floats, group: Group, part: int, rng: Rng) -> None:
    """Remove a part of the group if it is there, or else add it somewhere.

    `genes` are one individual's, shape (size,), and are changed in place.
    """
    switch = group.indices[part, 0]
    limit = group.absent_above or 1.0
    is_present = genes[switch] < limit
    genes[switch] = rng.uniform(limit, 1) if is_present else rng.uniform(0, limit)


def _shift(genes: Floats, group: Group, part: int, rng: Rng) -> None:
    """Insert a random part here and drop the last, or delete this one and add one at the end."""
    positions = group.indices[part:]
    tail = genes[positions]
    fresh = rng.random((1, group.width))
    if rng.random() < 0.5:
        genes[positions] = np.concatenate([fresh, tail[:-1]])
    else:
        genes[positions] = np.concatenate([tail[1:], fresh])


def _groups(layout: Layout) -> tuple[Group, ...]:
    """The layout's groups or, if it has none, one in which every gene is a part."""
    return layout.groups or (Group(start=0, count=layout.size, width=1),)
