"""What is kept of one generation of a run."""

from dataclasses import dataclass
from typing import NamedTuple

from boxcar.model.car.genome import Genome
from boxcar.model.champion import Check
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Ending, Outcome


class Scores(NamedTuple):
    """Of a generation's training drives."""

    best: float
    mean: float
    spread: float  # the standard deviation


@dataclass(frozen=True, slots=True)
class Generation:
    number: int
    drives: int  # in the run so far
    simulated_seconds: float  # in the run so far
    best: Individual
    nudge: float  # the best car's start
    outcome: Outcome  # the best car's, from that start
    median_distance: float
    diversity: float  # 0 for clones, about 1 for random genes
    finishers: int
    faults: int
    ends: tuple[tuple[float, Ending], ...]  # where and why cars ended; a sample of a large field
    champion_id: int
    champion: Genome
    champion_outcome: Outcome  # from the standard start
    ancestors: tuple[Individual, ...] = ()  # of the best and the champion, not yet kept elsewhere
    rules_version: int = 1
    tracks: tuple[str, ...] = ()  # each one's `label`
    scores: Scores | None = None
    level: int | None = None  # of an expedition
    cleared: Check | None = None  # the champion's finish rate, if it cleared the level just now

    def __repr__(self) -> str:
        return f"<Generation {self.number}: its best car {self.outcome}>"


class Record(NamedTuple):
    """A drive that went further than any before it, or finished faster."""

    distance: float
    generation: int
    time: float | None = None  # if it finished

    @classmethod
    def of(cls, outcome: Outcome, generation: int = 0) -> "Record":
        return cls(outcome.distance, generation, outcome.time if outcome.finished else None)

    def gain(self, outcome: Outcome) -> str:
        """In words, by how much a drive beats it. Empty unless that is enough to show."""
        if self.time is not None:
            margin = self.time - outcome.time if outcome.finished else 0
            return f"{margin:.2f} s faster" if margin >= 0.01 else ""
        if outcome.finished:
            return "the first to finish"
        margin = outcome.distance - self.distance
        return f"{margin:.1f} m further" if margin >= 0.1 else ""

    def __str__(self) -> str:
        return f"{self.distance:.1f} m" if self.time is None else f"{self.time:.2f} s"
