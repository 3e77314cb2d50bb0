"""CMA-ES, by the cmaes package."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boxcar.arrays import Floats, Rng
from boxcar.search.base import NOBODY, Batch, Feedback, Search, State
from boxcar.search.gene_layout import reflect
from boxcar.search.selection import best_first

FIRST_STEP = 0.15
WIDEST_STEP = 1.0
# The attributes of the optimiser that a checkpoint keeps.
LEARNED = ("_mean", "_C", "_sigma", "_p_sigma", "_pc", "_g")


class Cma(Search):
    """Starts at the best of a random generation, and again at any outsider who beats its own."""

    _optimiser: Any = None

    def state(self) -> State:
        state = super().state()
        if self._optimiser is not None:
            for key in LEARNED:
                state[key] = np.asarray(getattr(self._optimiser, key))
        return state

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        super().restore(state)
        if LEARNED[0] in state:
            self._begin(self.genes[0])
            for key in LEARNED:
                value = state[key].copy()[()]  # [()] unwraps a single number, and keeps an array
                setattr(self._optimiser, key, value)

    def _breed(self, rng: Rng) -> Batch:
        sampler = copy.deepcopy(self._optimiser)  # sampling touches the optimiser's state
        sampler.reseed_rng(int(rng.integers(2**31)))
        samples = [sampler.ask() for _ in range(self.options.population)]
        genes = reflect(np.array(samples))
        # A sample has no parent as such; the last best stands in, so that family lines go on.
        parents = np.tile([self.ids[0], NOBODY], (len(genes), 1))
        inherited = np.broadcast_to(self.genes[0], genes.shape)
        return Batch.born(parents, inherited, genes)

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        order = best_first(feedback.scores)
        self._keep(batch, feedback.scores, order)
        outsiders = len(self.arrival_ids)  # they come first in the batch
        outsider_won = order[0] < outsiders
        if self._optimiser is None or outsider_won:
            self._begin(self.genes[0])
            return
        samples = batch.genes[outsiders:]
        costs = -feedback.scores[outsiders:]  # the optimiser seeks the lowest
        self._optimiser.tell(list(zip(samples, costs, strict=True)))
        if not self._can_go_on():
            self._begin(self.genes[0])

    def _can_go_on(self) -> bool:
        optimiser = copy.deepcopy(self._optimiser)  # `should_stop` touches its state
        return not optimiser.should_stop() and self._optimiser._sigma < WIDEST_STEP

    def _begin(self, mean: Floats) -> None:
        from cmaes import CMA  # slow to import, and only this search needs it

        self._optimiser = CMA(mean.copy(), FIRST_STEP, population_size=self.options.population)
