"""The contract of every search: ask for a batch, then tell it the scores."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boxcar.arrays import Floats, Ints, Mask, Rng
from boxcar.errors import BoxCarError
from boxcar.search.crossover import CROSS
from boxcar.search.gene_layout import Layout
from boxcar.search.mutation import MUTATE
from boxcar.search.options import SearchOptions
from boxcar.search.selection import best_first

NOBODY = -1
State = dict[str, NDArray[Any]]


class Batch(NamedTuple):
    """Individuals to score. One that was asked for before comes again under the same id."""

    ids: Ints  # (n,)
    genes: Floats  # (n, size)
    parents: Ints  # (n, 2), NOBODY where there is none
    mutated: Mask  # (n, size)

    @classmethod
    def of(cls, genes: Floats, ids: Ints | None = None) -> "Batch":
        """Individuals with no parents to report. Without ids they are new."""
        nobody = np.full((len(genes), 2), NOBODY)
        return cls(nobody[:, 0] if ids is None else ids, genes, nobody, np.zeros(genes.shape, bool))

    @classmethod
    def born(cls, parents: Ints, inherited: Floats, genes: Floats) -> "Batch":
        return cls(np.full(len(genes), NOBODY), genes, parents, genes != inherited)

    def plus(self, other: "Batch") -> "Batch":
        return Batch._make(np.concatenate(pair) for pair in zip(self, other, strict=True))


class Feedback(NamedTuple):
    scores: Floats  # (n,), higher is better
    solved: Mask | None = None  # who reached the goal, if the task has one
    niches: Ints | None = None  # what kind each one is, if the search needs that
    nothing: float = 0.0  # the score from which relative gains are measured


@dataclass(frozen=True)
class CustomOperators:
    """Functions that stand in for the named operators."""

    selection: Callable[[Floats, int, Rng], Ints] | None = None  # scores, count -> positions
    crossover: Callable[[Floats, Floats, Rng], Floats] | None = None  # mothers, fathers -> children
    mutation: Callable[[Floats, Rng], Floats] | None = None  # genes -> genes


class Search(ABC):
    """Proposes gene vectors in [0, 1] and learns from their scores: `ask`, `tell`, and again.

    A subclass writes `_breed` and `_learn`, and lists its own state in `SAVED`.
    """

    SAVED: ClassVar[tuple[str, ...]] = ()  # a subclass's own attributes that a checkpoint keeps
    needs_niches: ClassVar[bool] = False  # if so, its members are the best of each niche

    def __init__(
        self, layout: Layout, options: SearchOptions, custom: CustomOperators | None = None
    ) -> None:
        self.layout, self.options, self.custom = layout, options, custom or CustomOperators()
        self.next_id = 0
        self.ids: Ints = np.empty(0, np.int64)  # the members: whoever may still have children
        self.genes: Floats = np.empty((0, layout.size))
        self.scores: Floats = np.empty(0)
        self.arrival_ids, self.arrival_genes = self.ids, self.genes
        self.record = -np.inf
        self.stagnation = 0  # generations since the record was beaten
        self.stale = False

    @property
    def possible_parents(self) -> Ints:
        """The ids that a later batch may name."""
        return self.ids

    def ask(self, rng: Rng) -> Batch:
        """The individuals to score next: any that were admitted, then the search's own.

        It changes nothing and draws only from `rng`, so a batch may be abandoned and asked for
        again. Raises BoxCarError if a custom operator returns the wrong shape.
        """
        arrivals = Batch.of(self.arrival_genes, self.arrival_ids)
        if len(self.ids):
            batch = arrivals.plus(self._breed(rng))
        else:
            batch = arrivals.plus(self._random(self.options.population - len(arrivals.ids), rng))
        new = batch.ids == NOBODY
        batch.ids[new] = self.next_id + np.arange(new.sum())
        return batch

    def tell(self, batch: Batch, feedback: Feedback) -> None:
        """Learn from the batch that `ask` gave last, with one finite score for each of its rows."""
        best = float(feedback.scores.max())
        self.stagnation = 0 if best > self.record else self.stagnation + 1
        self.record = max(self.record, best)
        self._learn(batch, feedback)
        self.next_id = max(self.next_id, int(batch.ids.max()) + 1)
        self.arrival_ids, self.arrival_genes = self.ids[:0], self.genes[:0]
        self.stale = False

    def admit(self, genes: Floats) -> int:
        """Add an outsider to the next batch, and return its id."""
        self.arrival_ids = np.append(self.arrival_ids, self.next_id)
        self.arrival_genes = np.vstack([self.arrival_genes, genes])
        self.next_id += 1
        return self.next_id - 1

    def take_over(self, other: "Search") -> None:
        """Begin with the best members of another search, to be scored afresh."""
        best = best_first(other.scores)[: self.options.population]
        self.arrival_ids = np.concatenate([other.arrival_ids, other.ids[best]])
        self.arrival_genes = np.concatenate([other.arrival_genes, other.genes[best]])
        self.next_id = other.next_id

    def forget_scores(self) -> None:
        """The task has changed, so scores so far must not be compared with the next ones."""
        self.stale, self.record = True, -np.inf

    def state(self) -> State:
        """Everything that `restore` needs to go on exactly, as arrays by name."""
        return {name: np.asarray(getattr(self, name)) for name in self._saved_names()}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        """Take up the `state` of a search of the same kind, layout and options."""
        for name in self._saved_names():
            setattr(self, name, state[name].copy() if state[name].ndim else state[name].item())

    @abstractmethod
    def _breed(self, rng: Rng) -> Batch:
        """The next individuals, given at least one member."""

    @abstractmethod
    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        """Choose the members."""

    def _saved_names(self) -> tuple[str, ...]:
        members = "next_id", "ids", "genes", "scores", "arrival_ids", "arrival_genes"
        return *members, "record", "stagnation", "stale", *self.SAVED

    def _random(self, count: int, rng: Rng) -> Batch:
        return Batch.of(rng.random((max(count, 0), self.layout.size)))

    def _again(self, positions: Ints | slice) -> Batch:
        return Batch.of(self.genes[positions], self.ids[positions])

    def _keep(self, batch: Batch, scores: Floats, positions: Ints | slice) -> None:
        self.ids, self.genes = batch.ids[positions], batch.genes[positions]
        self.scores = scores[positions]

    def _children(self, select: Callable[[int], Ints], count: int, rng: Rng) -> Batch:
        """Cross and mutate, by the named or custom operators, the members that `select` picks."""
        options, custom = self.options, self.custom
        ways = options.parents if options.crossover == "multi-parent" else 2
        families = select(count * ways).reshape(count, ways)
        parents = self.genes[families]
        if custom.crossover:
            mixed = checked_genes(
                custom.crossover(parents[:, 0], parents[:, 1], rng), parents[:, 0]
            )
        else:
            mixed = CROSS[options.crossover](parents, rng, options, self.layout)
        crossed = rng.random(count) < options.crossover_rate
        inherited = np.where(crossed[:, None], mixed, parents[:, 0])
        if custom.mutation:
            genes = checked_genes(custom.mutation(inherited.copy(), rng), inherited)
        else:
            rate = min(1.0, options.mutation_rate + options.rate_rise * self.stagnation)
            mutate = MUTATE[options.mutation]
            genes = mutate(
                inherited, rng, rate, options.mutation_size * options.boldness, self.layout
            )
        parent_ids = self.ids[families[:, :2]]
        parent_ids[(inherited == parents[:, 0]).all(axis=1), 1] = NOBODY
        return Batch.born(parent_ids, inherited, genes)


def checked_genes(result: Floats, like: Floats) -> Floats:
    """A custom operator's result, clipped. Raises BoxCarError unless it is shaped as `like`."""
    genes = np.asarray(result, dtype=float)
    if genes.shape != like.shape or np.isnan(genes).any():
        raise BoxCarError(f"a custom operator must return numbers in the shape {like.shape}")
    return genes.clip(0, 1)
