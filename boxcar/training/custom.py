"""Functions that a script supplies in place of the built-in ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from boxcar.arrays import Floats
from boxcar.model.car.body_plan import BodyPlan
from boxcar.search.base import CustomOperators, checked_genes
from boxcar.training.scoring import Fitness
from boxcar.training.stage import TrackMaker


@dataclass(frozen=True)
class Custom(CustomOperators):
    fitness: Fitness | None = None
    tracks: TrackMaker | None = None

    @property
    def names(self) -> list[str]:
        return sorted(name for name, function in vars(self).items() if function)

    def operators_for(self, plan: BodyPlan) -> CustomOperators:
        """As a search calls them. They see the vectors that `boxcar.drive` takes."""
        return CustomOperators(
            self.selection,
            self.crossover and partial(_on_vectors, self.crossover, plan),
            self.mutation and partial(_on_vectors, self.mutation, plan),
        )


def _on_vectors(operator: Callable[..., Floats], plan: BodyPlan, *arguments: Any) -> Floats:
    *parents, rng = arguments
    vectors = [plan.as_vectors(genes) for genes in parents]
    return checked_genes(operator(*vectors, rng), like=vectors[0])[:, : plan.size]
