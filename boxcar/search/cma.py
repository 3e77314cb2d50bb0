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
LEARNED = ("_mean", "_C", "_sigma", "_p_sigma", "_pc", "_g")


class Cma(Search):
    """Starts at the best of a random generation, and again at any outsider who beats its own."""

    _optimiser: Any = None

    def state(self) -> State:
        learned = LEARNED if self._optimiser else ()
        return super().state() | {key: np.asarray(getattr(self._optimiser, key)) for key in learned}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        super().restore(state)
        if LEARNED[0] in state:
            self._begin(self.genes[0])
            for key in LEARNED:
                setattr(self._optimiser, key, state[key].copy()[()])

    def _breed(self, rng: Rng) -> Batch:
        sampler = copy.deepcopy(self._optimiser)  # sampling touches the optimiser's state
        sampler.reseed_rng(int(rng.integers(2**31)))
        genes = reflect(np.array([sampler.ask() for _ in range(self.options.population)]))
        # A sample has no parent as such; the last best stands in, so that family lines go on.
        parents = np.tile([self.ids[0], NOBODY], (len(genes), 1))
        return Batch.born(parents, np.broadcast_to(self.genes[0], genes.shape), genes)

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        order, outsiders = best_first(feedback.scores), len(self.arrival_ids)
        self._keep(batch, feedback.scores, order)
        optimiser = self._optimiser
        if optimiser is not None and order[0] >= outsiders:
            pairs = zip(batch.genes[outsiders:], -feedback.scores[outsiders:], strict=True)
            optimiser.tell(list(pairs))
            if not copy.deepcopy(optimiser).should_stop() and optimiser._sigma < WIDEST_STEP:
                return
        self._begin(self.genes[0])

    def _begin(self, mean: Floats) -> None:
        from cmaes import CMA  # slow to import, and only this search needs it

        self._optimiser = CMA(mean.copy(), FIRST_STEP, population_size=self.options.population)
