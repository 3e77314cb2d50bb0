"""The default search: an evolution strategy for scores that are partly luck."""

import numpy as np

from boxcar.arrays import Floats, Ints, Rng
from boxcar.search import dependable_operators
from boxcar.search.base import NOBODY, Batch, CustomOperators, Feedback, Search
from boxcar.search.gene_layout import Layout
from boxcar.search.mutation import redraw
from boxcar.search.options import SearchOptions
from boxcar.search.selection import best_first

# A population is settled once it reaches the goal often.
PARENT_SHARE = 0.125  # of the population
SETTLED_PARENT_SHARE = 0.25
FADE = 0.03  # of a parent's score in each generation, so that a lucky one does not last
CROSSOVER_RATE = 0.5  # of children
REMODEL_RATE = 0.6  # of children
SETTLED_REMODEL_RATE = 0.1
SHELTERED_KITS = 2
REDRAW_RATE = 0.04  # of genes, until the goal is reached

FIRST_STEP = 0.12  # of a gene's range, like every step
SMALLEST_STEP = 0.015
LARGEST_STEP = 0.25
FINEST_STEP = 0.001  # for tasks with no goal, where only precision is left to gain
STEP_GAIN = 2.0  # how strongly the step is steered
FINE_STEP_GAIN = 1.3  # the same, for tasks with no goal
SOLVING_TARGET = 0.5  # of a batch should reach the goal
IMPROVING_TARGET = 0.15  # of a batch should beat the median parent, in tasks with no goal
FEW_SOLVING = 0.05  # of a batch; up to this, too few reach the goal to steer by

REAL_GAIN = 0.03  # of the parents' mean score; a smaller gain counts as being stuck
UNSTUCK_SOLVING = 0.1  # of a batch; if more reach the goal, the population is not stuck
WALL_GENERATIONS = 10  # of being stuck make the first wall
WALL_GROWTH = 1.3  # times as many make each later one
REUNION_EVERY = 3  # walls
HALL_SIZE = 8  # individuals
HALL = ("hall_ids", "hall_genes", "hall_scores")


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
    stuck = 0  # generations without a real gain
    patience = float(WALL_GENERATIONS)  # how many of those make the next wall
    solving = 0.0  # the recent share of each batch that reached the goal
    walls = 0

    def __init__(
        self, layout: Layout, options: SearchOptions, custom: CustomOperators | None = None
    ) -> None:
        super().__init__(layout, options, custom)
        self.hall_ids: Ints = np.empty(0, np.int64)
        self.hall_genes: Floats = np.empty((0, layout.size))
        self.hall_scores: Floats = np.empty(0)

    @property
    def possible_parents(self) -> Ints:
        return np.concatenate([self.ids, self.hall_ids])

    def _breed(self, rng: Rng) -> Batch:
        if self.stuck >= self.patience:
            return self._random(self.options.population, rng)
        count = self.options.population - 1  # the best parent takes the other place
        pairs = self._pairs(count, rng)
        is_crossed = (rng.random(count) < CROSSOVER_RATE) & (pairs[:, 0] != pairs[:, 1])
        mothers, fathers = self.genes[pairs[:, 0]], self.genes[pairs[:, 1]]
        mixed = dependable_operators.cross(mothers, fathers, self.layout, rng)
        inherited = np.where(is_crossed[:, None], mixed, mothers)
        genes = self._varied(inherited, rng)

        parents = self.ids[pairs]
        parents[~is_crossed, 1] = NOBODY
        best_parent = self._again(slice(1))
        return best_parent.plus(Batch.born(parents, inherited, genes))

    def _pairs(self, count: int, rng: Rng) -> Ints:
        """Positions among the members, shape (count, 2). Better ones are drawn more often."""
        members = len(self.ids)
        ranks = np.arange(1, members + 1)
        weights = np.log((members + 0.5) / ranks)
        return rng.choice(members, (count, 2), p=weights / weights.sum())

    def _varied(self, inherited: Floats, rng: Rng) -> Floats:
        """Small steps for every child, and large changes that get rarer as more reach the goal."""
        boldness = self.options.boldness
        genes = dependable_operators.adjust(inherited, self.step * boldness, self.layout, rng)
        remodel_rate = REMODEL_RATE + self.solving * (SETTLED_REMODEL_RATE - REMODEL_RATE)
        is_remodelled = rng.random(len(genes)) < remodel_rate * boldness
        for child in np.flatnonzero(is_remodelled):
            dependable_operators.remodel(genes[child], self.layout, rng)
        redraw_rate = REDRAW_RATE * (1 - self.solving) * boldness
        return redraw(genes, rng, redraw_rate, 0.0, self.layout)

    def _learn(self, batch: Batch, feedback: Feedback) -> None:
        candidates = batch
        scores = feedback.scores
        if self.stuck >= self.patience:
            self._begin_again()
        elif len(self.scores):
            self._adapt_step(feedback)
            if not self.stale:
                resting = np.flatnonzero(~np.isin(self.ids, batch.ids))
                faded = self.scores - FADE * np.abs(self.scores - feedback.nothing)
                candidates = batch.plus(self._again(resting))
                scores = np.concatenate([scores, faded[resting]])
        self._keep(candidates, scores, self._parents_among(candidates, scores))
        self._note_progress(feedback)
        if self.stuck >= self.patience:
            self._meet_wall()

    def _parents_among(self, candidates: Batch, scores: Floats) -> Ints:
        """The best, and then the best of each of a few other kits of parts.

        A new part seldom helps until it has been tuned, so this gives its family time for that.
        """
        order = best_first(scores)
        parents = order[: self._parent_count()]
        if not self.layout.mixed_groups:
            return parents
        kits = self.layout.kits(candidates.genes[order])
        _, firsts = np.unique(kits, return_index=True)
        others = np.sort(firsts[firsts >= len(parents)])[:SHELTERED_KITS]
        return np.concatenate([parents, order[others]])

    def _parent_count(self) -> int:
        settled = min(self.solving / SOLVING_TARGET, 1)
        share = PARENT_SHARE + settled * (SETTLED_PARENT_SHARE - PARENT_SHARE)
        return max(2, round(self.options.population * share))

    def _note_progress(self, feedback: Feedback) -> None:
        level = float(self.scores[: self._parent_count()].mean())
        margin = REAL_GAIN * abs(level - feedback.nothing)
        has_gained = level - margin > self.level
        reaching_goal = feedback.solved is not None and feedback.solved.mean() > UNSTUCK_SOLVING
        if has_gained or reaching_goal:
            self.level = max(level, self.level)
            self.stuck = 0
        else:
            self.stuck += 1

    def _meet_wall(self) -> None:
        self._enter_best_in_hall()
        self.walls += 1
        if self.walls % REUNION_EVERY == 0:
            self.ids = self.hall_ids
            self.genes = self.hall_genes
            self.scores = self.hall_scores
            self._begin_again()

    def _enter_best_in_hall(self) -> None:
        others = self.hall_ids != self.ids[0]
        ids = np.append(self.hall_ids[others], self.ids[0])
        genes = np.vstack([self.hall_genes[others], self.genes[0]])
        scores = np.append(self.hall_scores[others], self.scores.mean())
        best = best_first(scores)[:HALL_SIZE]
        self.hall_ids = ids[best]
        self.hall_genes = genes[best]
        self.hall_scores = scores[best]

    def _begin_again(self) -> None:
        self.step = FIRST_STEP
        self.level = -np.inf
        self.stuck = 0
        self.patience *= WALL_GROWTH

    def _adapt_step(self, feedback: Feedback) -> None:
        """The step grows if more children did well than the target, and shrinks if fewer did."""
        if feedback.solved is None:
            improving = float((feedback.scores > np.median(self.scores)).mean())
            change = FINE_STEP_GAIN ** (3 * (improving - IMPROVING_TARGET))
            smallest = FINEST_STEP
        else:
            solving = float(feedback.solved.mean())
            self.solving = (self.solving + solving) / 2
            surplus = solving - SOLVING_TARGET if solving > FEW_SOLVING else 0.0
            change = STEP_GAIN**surplus
            smallest = SMALLEST_STEP
        self.step = min(max(self.step * change, smallest), LARGEST_STEP)
