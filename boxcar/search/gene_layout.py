"""What a search may know about a gene vector: which genes belong together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boxcar.arrays import Floats, Ints


@dataclass(frozen=True)
class Group:
    """`count` interchangeable parts of `width` genes each, the first at gene `start`."""

    start: int
    count: int
    width: int
    absent_above: float | None = None
    """If set, a part is left out when its first gene is at least this."""
    places: int = 1
    """How many places the first gene of an optional part chooses between."""

    @cached_property
    def indices(self) -> Ints:
        """Gene positions, shape (count, width)."""
        return self.start + np.arange(self.count * self.width).reshape(self.count, self.width)


@dataclass(frozen=True)
class Layout:
    """A vector of `size` genes. A gene outside every group is a part of its own."""

    size: int
    groups: tuple[Group, ...] = ()

    @cached_property
    def part_of(self) -> Ints:
        """For each gene, the position of its part's first gene. Shape (size,)."""
        first = np.arange(self.size)
        for group in self.groups:
            first[group.indices] = group.indices[:, :1]
        return first

    @cached_property
    def optional_groups(self) -> tuple[Group, ...]:
        """The groups whose parts may be left out."""
        return tuple(group for group in self.groups if group.absent_above is not None)

    @cached_property
    def switches(self) -> Ints:
        """The positions of the genes that say whether, and where, an optional part is."""
        firsts = [group.indices[:, 0] for group in self.optional_groups]
        return np.concatenate([np.empty(0, np.int64), *firsts])


def reflect(genes: Floats) -> Floats:
    """Fold values back into [0, 1]. Clipping would pile genes up at the ends."""
    outside = (genes < 0) | (genes > 1)
    return np.where(outside, 1 - np.abs(genes % 2 - 1), genes)


def diversity(genes: Floats) -> float:
    """How varied a population of shape (n, size) is.

    It is 0 for clones, and about 1 for random genes, whose variance is a twelfth.
    """
    return float(genes.std(axis=0).mean() * 12**0.5)
