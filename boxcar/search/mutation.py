"""How children change. Each operator returns a changed copy of genes (n, size)."""

from collections.abc import Callable

import numpy as np

from boxcar.arrays import Floats, Rng
from boxcar.search.gene_layout import Group, Layout, reflect


def redraw(genes: Floats, rng: Rng, rate: float, _size: float, _layout: Layout) -> Floats:
    return np.where(rng.random(genes.shape) < rate, rng.random(genes.shape), genes)


def gaussian(genes: Floats, rng: Rng, rate: float, size: float, _layout: Layout) -> Floats:
    return reflect(genes + (rng.random(genes.shape) < rate) * rng.normal(0, size, genes.shape))


def creep(genes: Floats, rng: Rng, rate: float, size: float, _layout: Layout) -> Floats:
    return reflect(genes + (rng.random(genes.shape) < rate) * rng.uniform(-size, size, genes.shape))


def swap(genes: Floats, rng: Rng, rate: float, _size: float, layout: Layout) -> Floats:
    genes = genes.copy()
    for group in _groups(layout):
        for left, right in zip(group.indices, group.indices[1:], strict=False):
            rows = np.flatnonzero(rng.random(len(genes)) < rate)[:, None]
            genes[rows, left], genes[rows, right] = genes[rows, right], genes[rows, left]
    return genes


def insert_delete(genes: Floats, rng: Rng, rate: float, _size: float, layout: Layout) -> Floats:
    """Switch optional parts on or off; where there are none, shift the sequence of parts."""
    genes = genes.copy()
    optional = [group for group in layout.groups if group.absent_above is not None]
    for group in optional or _groups(layout):
        for row, part in np.argwhere(rng.random((len(genes), group.count)) < rate):
            (toggle if optional else _shift)(genes[row], group, part, rng)
    return genes


MUTATE: dict[str, Callable[[Floats, Rng, float, float, Layout], Floats]] = {
    "redraw": redraw,
    "gaussian": gaussian,
    "creep": creep,
    "swap": swap,
    "insert-delete": insert_delete,
}


def toggle(genes: Floats, group: Group, part: int, rng: Rng) -> None:
    """In place, on one individual: remove the part if it is there, or add it somewhere."""
    switch, limit = group.indices[part, 0], group.absent_above or 1.0
    genes[switch] = rng.uniform(limit, 1) if genes[switch] < limit else rng.uniform(0, limit)


def _shift(genes: Floats, group: Group, part: int, rng: Rng) -> None:
    tail, fresh = genes[group.indices[part:]], rng.random((1, group.width))
    pieces = (fresh, tail[:-1]) if rng.random() < 0.5 else (tail[1:], fresh)
    genes[group.indices[part:]] = np.concatenate(pieces)


def _groups(layout: Layout) -> tuple[Group, ...]:
    return layout.groups or (Group(0, layout.size, 1),)
