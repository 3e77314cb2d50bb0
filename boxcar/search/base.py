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
        count = len(genes)
        return cls(
            ids=np.full(count, NOBODY) if ids is None else ids,
            genes=genes,
            parents=np.full((count, 2), NOBODY),
            mutated=np.zeros(genes.shape, bool),
        )

    @classmethod
    def born(cls, parents: Ints, inherited: Floats, genes: Floats) -> "Batch":
        """New children, who get their ids when they are asked for.

        Args:
            parents: the ids of each child's parents, shape (n, 2).
            inherited: the children's genes before mutation, shape (n, size).
            genes: their genes after mutation, shape (n, size).
        """
        return cls(
            ids=np.full(len(genes), NOBODY),
            genes=genes,
            parents=parents,
            mutated=genes != inherited,
        )

    def plus(self, other: "Batch") -> "Batch":
        """These individuals, followed by those of `other`."""
        return Batch(
            ids=np.concatenate([self.ids, other.ids]),
            genes=np.concatenate([self.genes, other.genes]),
            parents=np.concatenate([self.parents, other.parents]),
            mutated=np.concatenate([self.mutated, other.mutated]),
        )


class Feedback(NamedTuple):
    """How a batch did. Each array has one value for each of its individuals, in their order."""

    scores: Floats  # (n,), higher is better
    solved: Mask | None = None  # (n,), who reached the goal, if the task has one
    niches: Ints | None = None  # (n,), what kind each one is, if the search needs that
    nothing: float = 0.0  # the score from which relative gains are measured


@dataclass(frozen=True)
class CustomOperators:
    """Functions that stand in for the named operators.

    Each is given a random generator last, and should draw from nothing else. Genes that one
    returns are clipped to [0, 1]. A wrong shape or a NaN makes `Search.ask` raise BoxCarError.

    Attributes:
        selection: from the members' scores, shape (members,), and a count, to the positions
            of those who breed, shape (count,).
        crossover: from mothers and fathers, each of shape (n, size), to children of that shape.
        mutation: from genes, shape (n, size), to changed genes of that shape.
    """

    selection: Callable[[Floats, int, Rng], Ints] | None = None
    crossover: Callable[[Floats, Floats, Rng], Floats] | None = None
    mutation: Callable[[Floats, Rng], Floats] | None = None


class Search(ABC):
    """Proposes gene vectors in [0, 1] and learns from their scores: `ask`, `tell`, and again.

    A subclass writes `_breed` and `_learn`, and lists its own state in `SAVED`.

    Args:
        layout: how many genes there are (`size` in every shape here), and which belong together.
        options: the population, and the operators with their settings.
        custom: functions to use in place of the operators that `options` names.
    """

    SAVED: ClassVar[tuple[str, ...]] = ()  # a subclass's own attributes that a checkpoint keeps
    needs_niches: ClassVar[bool] = False  # if so, its members are the best of each niche

    def __init__(
        self, layout: Layout, options: SearchOptions, custom: CustomOperators | None = None
    ) -> None:
        self.layout = layout
        self.options = options
        self.custom = custom or CustomOperators()
        self.next_id = 0
        # The members: whoever may still have children.
        self.ids: Ints = np.empty(0, np.int64)
        self.genes: Floats = np.empty((0, layout.size))
        self.scores: Floats = np.empty(0)
        # The arrivals: outsiders who wait for the next batch.
        self.arrival_ids: Ints = np.empty(0, np.int64)
        self.arrival_genes: Floats = np.empty((0, layout.size))
        self.record = -np.inf  # the best score so far
        self.stagnation = 0  # generations since the record was beaten
        self.stale = False  # whether the task has changed since the members were scored

    @property
    def possible_parents(self) -> Ints:
        """The ids that a later batch may name."""
        return self.ids

    def ask(self, rng: Rng) -> Batch:
        """The individuals to score next: any that were admitted, then the search's own.

        It changes nothing and draws only from `rng`, so a batch may be abandoned and asked for
        again.

        Returns:
            A batch in which everyone has an id. Its length need not be the population.

        Raises:
            BoxCarError: a custom operator returned the wrong shape or impossible values.
        """
        arrivals = Batch.of(self.arrival_genes, self.arrival_ids)
        if len(self.ids):
            own = self._breed(rng)
        else:
            own = self._random(self.options.population - len(arrivals.ids), rng)
        batch = arrivals.plus(own._replace(genes=self.layout.with_allowed_kinds(own.genes)))
        new = batch.ids == NOBODY
        batch.ids[new] = self.next_id + np.arange(new.sum())
        return batch

    def tell(self, batch: Batch, feedback: Feedback) -> None:
        """Learn from a batch's scores.

        Args:
            batch: the one that `ask` gave last, with n individuals.
            feedback: a finite score for each of them, shape (n,). It is not checked.
        """
        best = float(feedback.scores.max())
        self.stagnation = 0 if best > self.record else self.stagnation + 1
        self.record = max(self.record, best)
        self._learn(batch, feedback)
        self.next_id = max(self.next_id, int(batch.ids.max()) + 1)
        self.arrival_ids = np.empty(0, np.int64)
        self.arrival_genes = np.empty((0, self.layout.size))
        self.stale = False

    def admit(self, genes: Floats) -> int:
        """Add an outsider to the next batch.

        Args:
            genes: its genes in [0, 1], shape (size,).

        Returns:
            The id that it has in that batch.
        """
        new_id = self.next_id
        self.arrival_ids = np.append(self.arrival_ids, new_id)
        self.arrival_genes = np.vstack([self.arrival_genes, genes])
        self.next_id += 1
        return new_id

    def take_over(self, other: "Search") -> None:
        """Begin with the best members of another search, to be scored afresh.

        Args:
            other: a search of any kind with the same layout. Its individuals keep their ids.
        """
        best = best_first(other.scores)[: self.options.population]
        self.arrival_ids = np.concatenate([other.arrival_ids, other.ids[best]])
        self.arrival_genes = np.concatenate([other.arrival_genes, other.genes[best]])
        self.next_id = other.next_id

    def forget_scores(self) -> None:
        """The task has changed, so scores so far must not be compared with the next ones."""
        self.stale = True
        self.record = -np.inf

    def state(self) -> State:
        """Everything that `restore` needs to go on exactly, as arrays by name."""
        return {name: np.asarray(getattr(self, name)) for name in self._saved_names()}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        """Go on from where another search was.

        Args:
            state: what `state` gave for a search of the same kind, layout and options.

        Raises:
            KeyError: one of its arrays is missing.
        """
        for name in self._saved_names():
            saved = state[name]
            is_single_value = saved.ndim == 0
            setattr(self, name, saved.item() if is_single_value else saved.copy())

    @abstractmethod
    def _breed(self, rng: Rng) -> Batch:
        """The next individuals, given at least one member. New ones have the id NOBODY.

        It must change nothing, and draw only from `rng`.
        """

    @abstractmethod
    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        """Choose the members, by setting `ids`, `genes` and `scores`.

        The arguments are those of `tell`, and the batch begins with the arrivals. `record` and
        `stagnation` count this batch already. If `stale`, the members' old scores mean nothing.
        """

    def _saved_names(self) -> tuple[str, ...]:
        members = ("ids", "genes", "scores")
        arrivals = ("arrival_ids", "arrival_genes")
        progress = ("record", "stagnation", "stale")
        return ("next_id", *members, *arrivals, *progress, *self.SAVED)

    def _random(self, count: int, rng: Rng) -> Batch:
        return Batch.of(rng.random((max(count, 0), self.layout.size)))

    def _again(self, positions: Ints | slice) -> Batch:
        """These members as a batch, under the ids that they have."""
        return Batch.of(self.genes[positions], self.ids[positions])

    def _keep(self, batch: Batch, scores: Floats, positions: Ints | slice) -> None:
        """Make these individuals of the batch the only members."""
        self.ids = batch.ids[positions]
        self.genes = batch.genes[positions]
        self.scores = scores[positions]

    def _children(self, select: Callable[[int], Ints], count: int, rng: Rng) -> Batch:
        """Cross and mutate members, by the named or custom operators.

        Args:
            select: given a number, returns that many positions among the members.
            count: how many children to breed.
        """
        options = self.options
        parents_each = options.parents if options.crossover == "multi-parent" else 2
        families = select(count * parents_each).reshape(count, parents_each)
        parents = self.genes[families]
        mothers = parents[:, 0]

        mixed = self._crossed(parents, rng)
        is_crossed = rng.random(count) < options.crossover_rate
        inherited = np.where(is_crossed[:, None], mixed, mothers)
        genes = self._mutated(inherited, rng)

        parent_ids = self.ids[families[:, :2]]
        copies_mother = (inherited == mothers).all(axis=1)
        parent_ids[copies_mother, 1] = NOBODY
        return Batch.born(parent_ids, inherited, genes)

    def _crossed(self, parents: Floats, rng: Rng) -> Floats:
        if self.custom.crossover:
            mothers, fathers = parents[:, 0], parents[:, 1]
            return checked_genes(self.custom.crossover(mothers, fathers, rng), like=mothers)
        cross = CROSS[self.options.crossover]
        return cross(parents, rng, self.options, self.layout)

    def _mutated(self, genes: Floats, rng: Rng) -> Floats:
        if self.custom.mutation:
            return checked_genes(self.custom.mutation(genes.copy(), rng), like=genes)
        options = self.options
        rate = min(1.0, options.mutation_rate + options.rate_rise * self.stagnation)
        step = options.mutation_size * options.boldness
        mutate = MUTATE[options.mutation]
        return mutate(genes, rng, rate, step, self.layout)


def checked_genes(result: Floats, like: Floats) -> Floats:
    """A custom operator's result, clipped to [0, 1].

    Raises:
        BoxCarError: it holds a NaN, or has another shape than `like`.
    """
    genes = np.asarray(result, dtype=float)
    if genes.shape != like.shape or np.isnan(genes).any():
        raise BoxCarError(f"a custom operator must return numbers in the shape {like.shape}")
    return genes.clip(0, 1)
