"""Breeding by hand: the player's votes are the scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

import numpy as np

from boxcar.arrays import Floats, Mask, Rng
from boxcar.search.crossover import CROSS
from boxcar.search.gene_layout import Layout
from boxcar.search.mutation import MUTATE
from boxcar.search.options import SearchOptions

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Candidate(Generic[T]):
    body: T  # whatever the genes grow into
    genes: Floats
    score: float = 0.0  # its own votes, and what it inherited
    born: int = 0  # how many births there had been, its own included
    votes: int = 0


@dataclass(frozen=True)
class Ballot(Generic[T]):
    """A grid of candidates. Every change gives a new ballot, which makes undo free."""

    candidates: tuple[Candidate[T], ...]

    @property
    def ranking(self) -> list[int]:
        """Positions, best first; between equals, the younger."""
        merit = [(candidate.score, candidate.born) for candidate in self.candidates]
        return sorted(range(len(merit)), key=lambda position: merit[position], reverse=True)

    @property
    def favourites(self) -> list[int]:
        """Positions, the top-voted first. An inherited score only settles a tie."""
        return sorted(self.ranking, key=lambda position: -self.candidates[position].votes)

    @property
    def births(self) -> int:
        return max(candidate.born for candidate in self.candidates)

    def vote(self, position: int, change: int) -> Self:
        """With `change` added to the votes and the score of the candidate at `position`."""
        chosen = self.candidates[position]
        voted_for = replace(chosen, score=chosen.score + change, votes=chosen.votes + change)
        return self._with(position, voted_for)

    def breed(
        self,
        position: int,
        grow: Callable[[Floats, Mask, Sequence[T]], T],
        layout: Layout,
        options: SearchOptions,
        rng: Rng,
    ) -> Self:
        """Vote for a candidate and cross it with the top-voted other. The child replaces the last.

        It starts with its parents' scores, weighted by how much it takes after each. The
        ballot needs at least three candidates.

        Args:
            position: of the chosen candidate.
            grow: makes the child's body from its genes, shape (size,), which of them mutated,
                shape (size,), and the bodies of its two parents.
            layout: which genes belong together.
            options: the crossover and the mutation, with their settings.
        """
        voted = self.vote(position, 1)
        mate = next(other for other in voted.favourites if other != position)
        others = [other for other in voted.ranking if other not in (position, mate)]
        mother, father = voted.candidates[position], voted.candidates[mate]

        # The operators work on batches, so these are batches of one.
        parents = np.array([[mother.genes, father.genes]])
        inherited = parents[:, 0]
        if rng.random() < options.crossover_rate:
            inherited = CROSS[options.crossover](parents, rng, options, layout)
        mutate = MUTATE[options.mutation]
        genes = mutate(inherited, rng, options.mutation_rate, options.mutation_size, layout)[0]

        unlike_mother, unlike_father = np.abs(inherited - parents[0]).sum(axis=1).tolist()
        unlike_both = unlike_mother + unlike_father
        fathers_share = unlike_mother / unlike_both if unlike_both else 0.0
        mutated = genes != inherited[0]
        child = Candidate(
            body=grow(genes, mutated, (mother.body, father.body)),
            genes=genes,
            score=mother.score + fathers_share * (father.score - mother.score),
            born=self.births + 1,
        )
        return voted._with(others[-1], child)

    def _with(self, position: int, candidate: Candidate[T]) -> Self:
        candidates = list(self.candidates)
        candidates[position] = candidate
        return replace(self, candidates=tuple(candidates))
