"""The default search: an evolution strategy for scores that are partly luck."""

import numpy as np

from boxcar.arrays import Ints, Rng
from boxcar.search import dependable_operators
from boxcar.search.base import NOBODY, Batch, CustomOperators, Feedback, Search
from boxcar.search.gene_layout import Layout
from boxcar.search.mutation import redraw
from boxcar.search.options import SearchOptions
from boxcar.search.selection import best_first

PARENT_SHARE, SETTLED_PARENT_SHARE = 0.125, 0.25
FADE = 0.03  # of a parent's score in each generation, so that a lucky one does not last
CROSSOVER_RATE = 0.5
REMODEL_RATE, SETTLED_REMODEL_RATE = 0.6, 0.1
REDRAW_RATE = 0.04  # of genes, until the goal is reached
FIRST_STEP, SMALLEST_STEP, LARGEST_STEP = 0.12, 0.015, 0.25
FINEST_STEP = 0.001  # for tasks with no goal, where only precision is left to gain
STEP_GAIN, FINE_STEP_GAIN = 2.0, 1.3
SOLVING_TARGET, IMPROVING_TARGET = 0.5, 0.15
WALL_GENERATIONS, WALL_GROWTH = 10, 1.3
REUNION_EVERY, HALL_SIZE = 3, 8  # walls, and cars
REAL_GAIN = 0.03
HALL = "hall_ids", "hall_genes", "hall_scores"


class Dependable(Search):
    """A few parents have bold children until some reach the goal, and careful ones from then on.

    A parent's score fades, so a family survives only by doing well again and again. The step is
    steered so that about half of each batch reaches the goal, which keeps the parents well inside
    the region that works. A population stuck before one obstacle starts afresh, with more
    patience each time, and its best enters a hall of fame. At every third wall, the hall's
    members breed with each other instead.
    """

    SAVED = ("step", "level", "stuck", "patience", "solving", "walls", *HALL)
    step = FIRST_STEP
    level = -np.inf  # the parents' best mean score since the last fresh start
    stuck = 0
    patience = float(WALL_GENERATIONS)
    solving = 0.0  # the recent share of each batch that reached the goal
    walls = 0

    def __init__(
        self, layout: Layout, options: SearchOptions, custom: CustomOperators | None = None
    ) -> None:
        super().__init__(layout, options, custom)
        self.hall_ids, self.hall_genes, self.hall_scores = self.ids, self.genes, self.scores

    @property
    def possible_parents(self) -> Ints:
        return np.concatenate([self.ids, self.hall_ids])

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
        redraw_rate = REDRAW_RATE * (1 - self.solving) * self.options.boldness
        genes = redraw(genes, rng, redraw_rate, 0.0, self.layout)
        parents = self.ids[pairs]
        parents[~crossed, 1] = NOBODY
        return self._again(slice(1)).plus(Batch.born(parents, inherited, genes))

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        candidates, scores = batch, feedback.scores
        if self.stuck >= self.patience:
            self._begin_again()
        elif len(self.scores):
            self._adapt_step(feedback)
            if not self.stale:
                resting = np.flatnonzero(~np.isin(self.ids, batch.ids))
                faded = self.scores - FADE * np.abs(self.scores - feedback.nothing)
                candidates = batch.plus(self._again(resting))
                scores = np.concatenate([scores, faded[resting]])
        settled = min(self.solving / SOLVING_TARGET, 1)
        share = PARENT_SHARE + settled * (SETTLED_PARENT_SHARE - PARENT_SHARE)
        parents = max(2, round(self.options.population * share))
        self._keep(candidates, scores, best_first(scores)[:parents])
        level = float(self.scores.mean())
        reaching_goal = feedback.solved is not None and feedback.solved.mean() > 0.1
        if level - REAL_GAIN * abs(level - feedback.nothing) > self.level or reaching_goal:
            self.level, self.stuck = max(level, self.level), 0
        else:
            self.stuck += 1
        if self.stuck >= self.patience:
            self._meet_wall()

    def _meet_wall(self) -> None:
        others = self.hall_ids != self.ids[0]
        ids = np.append(self.hall_ids[others], self.ids[0])
        genes = np.vstack([self.hall_genes[others], self.genes[0]])
        scores = np.append(self.hall_scores[others], self.scores.mean())
        best = best_first(scores)[:HALL_SIZE]
        self.hall_ids, self.hall_genes, self.hall_scores = ids[best], genes[best], scores[best]
        self.walls += 1
        if self.walls % REUNION_EVERY == 0:
            self.ids, self.genes, self.scores = self.hall_ids, self.hall_genes, self.hall_scores
            self._begin_again()

    def _begin_again(self) -> None:
        self.step, self.level, self.stuck = FIRST_STEP, -np.inf, 0
        self.patience *= WALL_GROWTH

    def _adapt_step(self, feedback: Feedback) -> None:
        if feedback.solved is None:
            improving = float((feedback.scores > np.median(self.scores)).mean())
            change, smallest = FINE_STEP_GAIN ** (3 * (improving - IMPROVING_TARGET)), FINEST_STEP
        else:
            solving = float(feedback.solved.mean())
            self.solving = (self.solving + solving) / 2
            surplus = (solving - SOLVING_TARGET) * (solving > 0.05)
            change, smallest = STEP_GAIN**surplus, SMALLEST_STEP
        self.step = min(max(self.step * change, smallest), LARGEST_STEP)
