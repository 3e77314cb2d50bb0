"""The default search's operators. They know which genes make a part, and which switch one on."""

import numpy as np

from boxcar.arrays import Floats, Rng
from boxcar.search.gene_layout import Group, Layout, reflect
from boxcar.search.mutation import toggle

KIN = 0.15  # mean gene distance below which two parents share a build
STRANGERS_SHARE = 0.25  # of parts taken from an unrelated mate
GENE_RATE = 0.4
TOGETHER_RATE = 0.25
STEP_SPREAD = 0.7  # of the log of each child's step, so that a batch tries every scale
BOLDNESS = 1.5  # for changes to a whole car


def cross(mothers: Floats, fathers: Floats, layout: Layout, rng: Rng) -> Floats:
    """Similar parents are averaged. Others swap whole parts, as their mean would not work."""
    are_kin = np.abs(mothers - fathers).mean(axis=1, keepdims=True) < KIN
    traded = (rng.random(mothers.shape) < STRANGERS_SHARE)[:, layout.part_of]
    share = np.where(are_kin, rng.uniform(-0.1, 0.9, are_kin.shape), traded)
    share[:, layout.switches] = share[:, layout.switches] > 0.5
    return reflect(mothers + share * (fathers - mothers))


def adjust(genes: Floats, step: float, layout: Layout, rng: Rng) -> Floats:
    """Gaussian steps on some genes, and at times on one trait of all like parts at once."""
    count = len(genes)
    noise = BOLDNESS * rng.normal(size=genes.shape) * (rng.random(genes.shape) < GENE_RATE)
    for group in layout.groups:
        shape = count, 1, group.width
        together = BOLDNESS * rng.normal(size=shape) * (rng.random(shape) < TOGETHER_RATE)
        noise[:, group.indices] = noise[:, group.indices] / BOLDNESS + together
    noise[:, layout.switches] = 0
    return reflect(genes + step * rng.lognormal(0, STEP_SPREAD, (count, 1)) * noise)


def remodel(genes: Floats, layout: Layout, rng: Rng) -> None:
    """In place, on one individual: add, remove or move an optional part, or redraw one gene."""
    optional = [group for group in layout.groups if group.absent_above is not None]
    if optional and rng.random() < 0.45:
        group = optional[rng.integers(len(optional))]
        _rearrange(genes, group, int(rng.integers(group.count)), rng)
    else:
        genes[rng.integers(len(genes))] = rng.random()


def _rearrange(genes: Floats, group: Group, part: int, rng: Rng) -> None:
    (switch, *traits), limit = group.indices[part], group.absent_above or 1.0
    if genes[switch] < limit and rng.random() < 0.5:
        genes[switch] = (genes[switch] + rng.choice([-1, 1]) * limit / group.places) % limit
    else:
        toggle(genes, group, part, rng)
        genes[traits] = genes[group.indices[rng.integers(group.count), 1:]]  # like a sibling
