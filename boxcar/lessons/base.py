"""A small problem driven by the same searches as the cars."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from boxcar.arrays import Floats
from boxcar.search.base import Feedback
from boxcar.search.gene_layout import Layout, diversity
from boxcar.search.options import SearchOptions, with_search_resolved
from boxcar.search.registry import make_search
from boxcar.search.selection import best_first


class Lesson(ABC):
    generations = 200  # how many a headless run takes unless told otherwise
    scores_drift = False  # whether the same genes may score differently later

    def __init__(self, layout: Layout, options: SearchOptions, seed: int) -> None:
        self.options = options
        self.seed = seed
        self.search = make_search(layout, options)
        self.generation = 0
        self.history = {name: array("d") for name in ("best", "median", "diversity")}
        self.genes: Floats = np.empty((0, layout.size))  # the population, best first
        self.scores: Floats = np.empty(0)

    @abstractmethod
    def score(self, genes: Floats) -> Floats:
        """Shape (n, size) to (n,); higher is better."""

    @abstractmethod
    def status(self) -> str:
        """The best individual, in a few words."""

    @property
    def solved(self) -> bool:
        return False

    def step(self) -> None:
        if self.scores_drift:
            self.search.forget_scores()
        batch = self.search.ask(np.random.default_rng([self.generation, self.seed]))
        self.search.tell(batch, Feedback(self.score(batch.genes)))
        order = best_first(self.search.scores)
        self.genes = self.search.genes[order]
        self.scores = self.search.scores[order]
        self.history["best"].append(self.scores[0])
        self.history["median"].append(self.scores[len(order) // 2])
        self.history["diversity"].append(diversity(self.genes))
        self.generation += 1

    def change(self, changes: Mapping[str, Any]) -> None:
        self.use(changed_options(changes, self.options))

    def use(self, options: SearchOptions) -> None:
        search = make_search(self.search.layout, options)
        search.take_over(self.search)
        self.options = options
        self.search = search


def changed_options(changes: Mapping[str, Any], current: SearchOptions) -> SearchOptions:
    return replace(current, **with_search_resolved(changes, current))
