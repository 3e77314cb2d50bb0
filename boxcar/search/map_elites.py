"""MAP-Elites (Mouret and Clune): one elite for each kind of individual."""

import numpy as np

from boxcar.arrays import Floats, Ints, Rng
from boxcar.search.base import Batch, Feedback, Search
from boxcar.search.selection import tournament

RETEST_SHARE = 0.25  # of each brood, so that a lucky score does not hold a niche for ever
GRID = 8


class MapElites(Search):
    SAVED = ("niches", "tests")
    niches: Ints = np.empty(0, np.int64)
    tests: Ints = np.empty(0, np.int64)  # how many scores each elite's mean rests on

    def _breed(self, rng: Rng) -> Batch:
        options = self.options
        retests = min(int(options.population * RETEST_SHARE), len(self.ids))
        doubtful = np.lexsort((-self.scores, self.tests))[:retests]
        children = self._children(
            lambda count: tournament(self.scores, count, rng, options),
            options.population - retests,
            rng,
        )
        return self._again(slice(None) if self.stale else doubtful).plus(children)

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        niches = _by_first_genes(batch.genes) if feedback.niches is None else feedback.niches
        held = zip(self.niches.tolist(), self.ids, self.genes, self.scores, self.tests, strict=True)
        elites = {} if self.stale else {niche: tuple(elite) for niche, *elite in held}
        for niche, who, genes, score in zip(
            niches.tolist(), batch.ids, batch.genes, feedback.scores, strict=True
        ):
            holder, _, mean, tests = elites.get(niche, (None, None, -np.inf, 0))
            if holder == who:
                elites[niche] = who, genes, mean + (score - mean) / (tests + 1), tests + 1
            elif score > mean:
                elites[niche] = who, genes, score, 1
        self.niches = np.array(list(elites))
        columns = zip(*elites.values(), strict=True)
        self.ids, self.genes, self.scores, self.tests = map(np.array, columns)


def _by_first_genes(genes: Floats) -> Ints:
    """The kinds for a task that names none."""
    cells = (genes[:, :2] * GRID).astype(np.int64).clip(max=GRID - 1)
    niches: Ints = cells[:, 0] * GRID + cells[:, -1]
    return niches
