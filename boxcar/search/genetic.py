"""The textbook genetic algorithm."""

import numpy as np

from boxcar.arrays import Ints, Rng
from boxcar.errors import BoxCarError
from boxcar.search.base import Batch, Feedback, Search
from boxcar.search.selection import SELECT, best_first, shared

STEADY_SHARE = 0.2  # of the population is replaced in each steady-state generation


class Genetic(Search):
    """Selects, crosses, mutates and replaces by the operators that the options name."""

    def _breed(self, rng: Rng) -> Batch:
        options = self.options
        elites = self._again(best_first(self.scores)[: options.elites])
        if self._restarting(self.stagnation):
            return elites.plus(self._random(options.population - len(elites.ids), rng))
        if options.replacement == "steady-state":
            count = max(1, round(options.population * STEADY_SHARE))
            # The members stay without another test, unless their scores are stale.
            retests = len(self.ids) if self.stale else 0
            retested = self._again(slice(retests))
        else:
            count = options.population - len(elites.ids)
            retested = elites
        children = self._children(lambda wanted: self._select(wanted, rng), count, rng)
        return retested.plus(children)

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        options = self.options
        scores = feedback.scores
        restarted = self._restarting(self.stagnation - 1)
        if options.replacement == "steady-state" and not (self.stale or restarted):
            room = max(options.population - len(scores), 0)
            survivors = best_first(self.scores)[:room]
            scores = np.concatenate([self.scores[survivors], scores])
            batch = self._again(survivors).plus(batch)
        best = best_first(scores)[: options.population]
        self._keep(batch, scores, np.sort(best))

    def _restarting(self, stagnation: int) -> bool:
        period = self.options.restart_after
        return period > 0 and stagnation > 0 and stagnation % period == 0

    def _select(self, count: int, rng: Rng) -> Ints:
        options = self.options
        scores = self.scores
        if options.sharing:
            scores = shared(scores, self.genes, options.sharing)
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
