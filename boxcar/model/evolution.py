"""What a script gets back from a run."""

from dataclasses import dataclass
from typing import NamedTuple

from boxcar.inline import ShownInline
from boxcar.model.car.kinds import Kind
from boxcar.model.champion import Champion
from boxcar.model.generation import Generation


class Member(NamedTuple):
    car: Champion  # not yet driven from the standard start
    score: float


@dataclass(frozen=True, repr=False)
class Evolution(ShownInline):
    """The totals include trials and the champion's final check."""

    champion: Champion
    history: list[Generation]
    drives: int
    simulated_seconds: float
    winners: dict[int, Champion]  # of an expedition, by the levels that they cleared
    population: list[Member]  # the last generation that this call drove, best first
    archive: dict[Kind, Member]  # of the map-elites search

    def __repr__(self) -> str:
        return f"<Evolution: {len(self.history):,} generations gave {self.champion!r}>"
