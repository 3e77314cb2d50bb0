"""Functions that a script supplies in place of the built-in ones."""

from dataclasses import dataclass

from boxcar.search.base import CustomOperators
from boxcar.training.evaluation_plan import TrackMaker
from boxcar.training.scoring import Fitness


@dataclass(frozen=True)
class Custom(CustomOperators):
    fitness: Fitness | None = None
    tracks: TrackMaker | None = None

    @property
    def names(self) -> list[str]:
        return sorted(name for name, function in vars(self).items() if function)
