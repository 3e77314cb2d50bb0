"""MAP-Elites (Mouret and Clune): one elite for each kind of individual."""

from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats, Ints, Rng
from boxcar.search.base import Batch, Feedback, Search
from boxcar.search.selection import tournament

RETEST_SHARE = 0.25  # of each batch, so that a lucky score does not hold a niche for ever
GRID = 8  # cells along each of the first two genes, for a task that names no kinds


class Elite(NamedTuple):
    id: int
    genes: Floats
    score: float  # the mean over its tests
    tests: int


class MapElites(Search):
    """Its members are the best that it has found in each niche that the feedback names."""

    needs_niches = True
    SAVED = ("niches", "tests")
    niches: Ints = np.empty(0, np.int64)
    tests: Ints = np.empty(0, np.int64)  # how many scores each elite's mean rests on

    def _breed(self, rng: Rng) -> Batch:
        options = self.options
        retests = min(int(options.population * RETEST_SHARE), len(self.ids))
        # Those with the fewest tests, and among them the best.
        doubtful = np.lexsort((-self.scores, self.tests))[:retests]
        children = self._children(
            lambda count: tournament(self.scores, count, rng, options),
            options.population - retests,
            rng,
        )
        everyone = slice(None)
        retested = self._again(everyone if self.stale else doubtful)
        return retested.plus(children)

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        niches = _by_first_genes(batch.genes) if feedback.niches is None else feedback.niches
        elites = {} if self.stale else self._elites_by_niche()
        for niche, who, genes, score in zip(
            niches.tolist(), batch.ids, batch.genes, feedback.scores, strict=True
        ):
            holder = elites.get(niche)
            if holder and holder.id == who:
                mean = holder.score + (score - holder.score) / (holder.tests + 1)
                elites[niche] = Elite(who, genes, mean, holder.tests + 1)
            elif holder is None or score > holder.score:
                elites[niche] = Elite(who, genes, score, 1)
        self.niches = np.array(list(elites))
        self.ids = np.array([elite.id for elite in elites.values()])
        self.genes = np.array([elite.genes for elite in elites.values()])
        self.scores = np.array([elite.score for elite in elites.values()])
        self.tests = np.array([elite.tests for elite in elites.values()])

    def _elites_by_niche(self) -> dict[int, Elite]:
        return {
            niche: Elite(self.ids[row], self.genes[row], self.scores[row], self.tests[row])
            for row, niche in enumerate(self.niches.tolist())
        }


def _by_first_genes(genes: Floats) -> Ints:
    """The kinds for a task that names none."""
    cells = (genes[:, :2] * GRID).astype(np.int64).clip(max=GRID - 1)
    niches: Ints = cells[:, 0] * GRID + cells[:, -1]
    return niches
