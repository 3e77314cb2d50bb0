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
    kinds: int = 1
    """If more than one, a part's last gene says which of this many kinds it is."""
    allowed: tuple[int, ...] = (0,)
    """The kinds that a search may use."""

    @cached_property
    def indices(self) -> Ints:
        """Gene positions, shape (count, width)."""
        return self.start + np.arange(self.count * self.width).reshape(self.count, self.width)

    def kinds_in(self, genes: Floats) -> Ints:
        """Each part's kind, or -1 where it is absent. Shape (n, count) for genes (n, size)."""
        kinds = (genes[:, self.indices[:, -1]] * self.kinds).astype(np.int64)
        is_present = genes[:, self.indices[:, 0]] < (self.absent_above or np.inf)
        return np.where(is_present, kinds.clip(max=self.kinds - 1), -1)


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
        """The positions of the genes that say whether, where and what an optional part is."""
        places = [group.indices[:, 0] for group in self.optional_groups]
        kinds = [group.indices[:, -1] for group in self.mixed_groups]
        return np.concatenate([np.empty(0, np.int64), *places, *kinds])

    @cached_property
    def mixed_groups(self) -> tuple[Group, ...]:
        """The groups whose parts come in several kinds."""
        return tuple(group for group in self.groups if group.kinds > 1)

    def with_allowed_kinds(self, genes: Floats) -> Floats:
        """A copy of genes (n, size), in which each part of another kind is of an allowed one."""
        genes = genes.copy()
        for group in self.mixed_groups:
            at = group.indices[:, -1]
            is_allowed = np.isin(group.kinds_in(genes), (-1, *group.allowed))
            # Where its gene lies within its own kind's range picks the new kind, all alike.
            picks = (genes[:, at] * group.kinds % 1 * len(group.allowed)).astype(np.int64)
            allowed_genes = (np.array(group.allowed)[picks] + 0.5) / group.kinds
            genes[:, at] = np.where(is_allowed, genes[:, at], allowed_genes)
        return genes

    def kits(self, genes: Floats) -> Ints:
        """Shape (n,): a number that two individuals share if they have the same kinds of part."""
        kits = np.zeros(len(genes), np.int64)
        for group in self.mixed_groups:
            kinds = group.kinds_in(genes)
            for kind in range(group.kinds):
                kits = 2 * kits + (kinds == kind).any(axis=1)
        return kits


def reflect(genes: Floats) -> Floats:
    """Fold values back into [0, 1]. Clipping would pile genes up at the ends."""
    outside = (genes < 0) | (genes > 1)
    return np.where(outside, 1 - np.abs(genes % 2 - 1), genes)


def diversity(genes: Floats) -> float:
    """How varied a population of shape (n, size) is.

    It is 0 for clones, and about 1 for random genes, whose variance is a twelfth.
    """
    return float(genes.std(axis=0).mean() * 12**0.5)
