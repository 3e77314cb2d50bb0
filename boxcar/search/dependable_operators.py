"""The default search's operators. They know which genes make a part, and which switch one on."""

import numpy as np

from boxcar.arrays import Floats, Rng
from boxcar.search.gene_layout import Group, Layout, reflect
from boxcar.search.mutation import toggle

KIN = 0.15  # mean gene distance below which two parents share a build
STRANGERS_SHARE = 0.25  # of parts taken from an unrelated mate
GENE_RATE = 0.4  # of genes take a step of their own
TOGETHER_RATE = 0.25  # of traits take one step in all like parts at once
STEP_SPREAD = 0.7  # of the log of each child's step, so that a batch tries every scale
BOLDNESS = 1.5  # for changes to a whole car
REARRANGE_RATE = 0.45  # of remodellings change an optional part
MOVE_RATE = 0.5  # of those, if the part is there, move it and do not remove it
REFIT_RATE = 0.5  # of remodellings change a part that comes in several kinds, if there are any
COPY_RATE = 0.4  # of the parts that those add are like one that is there


def cross(mothers: Floats, fathers: Floats, layout: Layout, rng: Rng) -> Floats:
    """Similar parents are averaged. Others swap whole parts, as their mean would not work.

    `mothers`, `fathers` and the children that it returns have the shape (n, size).
    """
    are_kin = np.abs(mothers - fathers).mean(axis=1, keepdims=True) < KIN
    draws = rng.random(mothers.shape)
    is_traded = draws[:, layout.part_of] < STRANGERS_SHARE  # one draw decides for a whole part
    kins_share = rng.uniform(-0.1, 0.9, are_kin.shape)
    fathers_share = np.where(are_kin, kins_share, is_traded)
    # A switch comes whole from one parent.
    fathers_share[:, layout.switches] = fathers_share[:, layout.switches] > 0.5
    return reflect(mothers + fathers_share * (fathers - mothers))


def adjust(genes: Floats, step: float, layout: Layout, rng: Rng) -> Floats:
    """Gaussian steps on some genes, and at times on one trait of all like parts at once.

    Returns a changed copy of `genes`, shape (n, size). `step` is a share of a gene's range.
    """
    count = len(genes)
    noise = _sparse_noise(genes.shape, GENE_RATE, rng)
    for group in layout.groups:
        together = _sparse_noise((count, 1, group.width), TOGETHER_RATE, rng)
        noise[:, group.indices] = noise[:, group.indices] / BOLDNESS + together
    noise[:, layout.switches] = 0
    childrens_steps = step * rng.lognormal(0, STEP_SPREAD, (count, 1))
    return reflect(genes + childrens_steps * noise)


def remodel(genes: Floats, layout: Layout, rng: Rng) -> None:
    """Add, remove, move or exchange an optional part, or redraw one gene.

    `genes` are one individual's, shape (size,), and are changed in place.
    """
    optional = [group for group in layout.optional_groups if group.kinds == 1]
    if layout.mixed_groups and rng.random() < REFIT_RATE:
        _refit(genes, layout.mixed_groups[rng.integers(len(layout.mixed_groups))], rng)
    elif optional and rng.random() < REARRANGE_RATE:
        group = optional[rng.integers(len(optional))]
        part = int(rng.integers(group.count))
        _rearrange(genes, group, part, rng)
    else:
        fresh = rng.random()
        genes[rng.integers(len(genes))] = fresh


def _sparse_noise(shape: tuple[int, ...], rate: float, rng: Rng) -> Floats:
    """Bell-curved noise in about `rate` of the places, and zero in the others."""
    noise = BOLDNESS * rng.normal(size=shape)
    is_chosen = rng.random(shape) < rate
    return noise * is_chosen


def _rearrange(genes: Floats, group: Group, part: int, rng: Rng) -> None:
    """Move the part one place along, or else switch it and give it a sibling's traits."""
    switch, *traits = group.indices[part]
    limit = group.absent_above or 1.0
    is_present = genes[switch] < limit
    if is_present and rng.random() < MOVE_RATE:
        direction = rng.choice([-1, 1])
        genes[switch] = (genes[switch] + direction * limit / group.places) % limit
    else:
        toggle(genes, group, part, rng)
        sibling = rng.integers(group.count)
        siblings_traits = group.indices[sibling, 1:]
        genes[traits] = genes[siblings_traits]


def _refit(genes: Floats, group: Group, rng: Rng) -> None:
    """Fill an empty slot; or remove its part, move it, or exchange it for another kind."""
    part = int(rng.integers(group.count))
    switch, *traits = group.indices[part]
    limit = group.absent_above or 1.0
    present = np.flatnonzero(genes[group.indices[:, 0]] < limit)
    fresh = rng.random(len(traits))
    fresh[-1] = (rng.choice(group.allowed) + 0.5) / group.kinds
    if part not in present:
        toggle(genes, group, part, rng)
        is_copy = len(present) and rng.random() < COPY_RATE
        genes[traits] = genes[group.indices[rng.choice(present), 1:]] if is_copy else fresh
        return
    change = rng.choice(["remove", "move", "exchange"])
    if change == "remove":
        toggle(genes, group, part, rng)
    elif change == "move":
        genes[switch] = (genes[switch] + rng.choice([-1, 1]) * limit / group.places) % limit
    else:
        genes[traits] = fresh
