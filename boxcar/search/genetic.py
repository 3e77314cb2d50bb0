"""The textbook genetic algorithm."""

import numpy as np

from boxcar.arrays import Ints, Rng
from boxcar.errors import BoxCarError
from boxcar.search.base import Batch, Feedback, Search
from boxcar.search.selection import SELECT, best_first, shared

STEADY_SHARE = 0.2  # of the population is replaced in each steady-state generation


class Genetic(Search):
    def _breed(self, rng: Rng) -> Batch:
        options = self.options
        elites = self._again(best_first(self.scores)[: options.elites])
        if self._restarting(self.stagnation):
            return elites.plus(self._random(options.population - len(elites.ids), rng))
        if options.replacement == "steady-state":
            count = max(1, round(options.population * STEADY_SHARE))
            survivors = self._again(slice(None) if self.stale else slice(0))
        else:
            count, survivors = options.population - len(elites.ids), elites
        return survivors.plus(self._children(lambda n: self._select(n, rng), count, rng))

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        scores, options = feedback.scores, self.options
        restarted = self._restarting(self.stagnation - 1)
        if options.replacement == "steady-state" and not (self.stale or restarted):
            room = max(options.population - len(scores), 0)
            survivors = best_first(self.scores)[:room]
            scores = np.concatenate([self.scores[survivors], scores])
            batch = self._again(survivors).plus(batch)
        self._keep(batch, scores, np.sort(best_first(scores)[: options.population]))

    def _restarting(self, stagnation: int) -> bool:
        period = self.options.restart_after
        return period > 0 and stagnation > 0 and stagnation % period == 0

    def _select(self, count: int, rng: Rng) -> Ints:
        options = self.options
        scores = (
            shared(self.scores, self.genes, options.sharing) if options.sharing else self.scores
        )
        if self.custom.selection:
            picks = np.asarray(self.custom.selection(scores.copy(), count, rng))
            if picks.shape != (count,) or not np.isin(picks, range(len(scores))).all():
                raise BoxCarError(f"a custom selection must return {count} positions in the scores")
            return picks.astype(np.int64)
        return SELECT[options.selection](scores, count, rng, options)


class Random(Search):
    """The control: it learns nothing."""

    def _breed(self, rng: Rng) -> Batch:
        return self._random(self.options.population, rng)

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        self._keep(batch, feedback.scores, slice(None))
