"""The default search: an evolution strategy for scores that are partly luck."""

import numpy as np

from boxcar.arrays import Rng
from boxcar.search import dependable_operators
from boxcar.search.base import NOBODY, Batch, Feedback, Search
from boxcar.search.selection import best_first

PARENT_SHARE = 0.25
CROSSOVER_RATE = 0.5
REMODEL_RATE, SETTLED_REMODEL_RATE = 0.3, 0.1
FIRST_STEP, SMALLEST_STEP, LARGEST_STEP = 0.08, 0.015, 0.25
FINEST_STEP = 0.001  # for tasks with no goal, where only precision is left to gain
STEP_GAIN = 1.3
SOLVING_TARGET, IMPROVING_TARGET = 0.5, 0.15
WALL_GENERATIONS, WALL_GROWTH = 14, 1.5
REAL_GAIN = 0.03


class Dependable(Search):
    """Scores are never carried over, so a family survives only by doing well again and again.

    The step is steered so that about half of each batch reaches the goal, which keeps the
    parents well inside the region that works. A population stuck before one obstacle starts
    afresh, with more patience each time; the caller keeps the champion.
    """

    SAVED = ("step", "level", "stuck", "patience", "solving")
    step = FIRST_STEP
    level = -np.inf  # the parents' best mean score since the last fresh start
    stuck = 0
    patience = float(WALL_GENERATIONS)
    solving = 0.0  # the recent share of each batch that reached the goal

    def _breed(self, rng: Rng) -> Batch:
        if self.stuck >= self.patience:
            return self._random(self.options.population, rng)
        count, ranks = self.options.population - 1, np.arange(1, len(self.ids) + 1)
        weights = np.log((len(ranks) + 0.5) / ranks)
        pairs = rng.choice(len(ranks), (count, 2), p=weights / weights.sum())
        crossed = (rng.random(count) < CROSSOVER_RATE) & (pairs[:, 0] != pairs[:, 1])
        mothers, fathers = self.genes[pairs.T]
        mixed = dependable_operators.cross(mothers, fathers, self.layout, rng)
        inherited = np.where(crossed[:, None], mixed, mothers)
        genes = dependable_operators.adjust(
            inherited, self.step * self.options.boldness, self.layout, rng
        )
        rate = REMODEL_RATE + self.solving * (SETTLED_REMODEL_RATE - REMODEL_RATE)
        for child in np.flatnonzero(rng.random(count) < rate * self.options.boldness):
            dependable_operators.remodel(genes[child], self.layout, rng)
        parents = self.ids[pairs]
        parents[~crossed, 1] = NOBODY
        return self._again(slice(1)).plus(Batch.born(parents, inherited, genes))

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        if self.stuck >= self.patience:
            self.step, self.level, self.stuck = FIRST_STEP, -np.inf, 0
            self.patience *= WALL_GROWTH
        elif len(self.scores):
            self._adapt_step(feedback)
        parents = max(1, round(self.options.population * PARENT_SHARE))
        self._keep(batch, feedback.scores, best_first(feedback.scores)[:parents])
        level = float(self.scores.mean())
        reaching_goal = feedback.solved is not None and feedback.solved.mean() > 0.1
        if level - REAL_GAIN * abs(level - feedback.nothing) > self.level or reaching_goal:
            self.level, self.stuck = max(level, self.level), 0
        else:
            self.stuck += 1

    def _adapt_step(self, feedback: Feedback) -> None:
        if feedback.solved is None:
            improving = float((feedback.scores > np.median(self.scores)).mean())
            surplus, smallest = 3 * (improving - IMPROVING_TARGET), FINEST_STEP
        else:
            solving = float(feedback.solved.mean())
            self.solving = (self.solving + solving) / 2
            surplus, smallest = (solving - SOLVING_TARGET) * (solving > 0.05), SMALLEST_STEP
        self.step = min(max(self.step * STEP_GAIN**surplus, smallest), LARGEST_STEP)
