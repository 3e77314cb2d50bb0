"""What a drive is worth: the built-in score, or a script's own fitness function."""

import math
from collections.abc import Callable, Iterable, Sequence
from numbers import Real
from typing import NamedTuple

import numpy as np

from boxcar.errors import BoxCarError
from boxcar.model.car.design import Design, develop
from boxcar.model.car.genome import Genome
from boxcar.model.outcome import Outcome

Fitness = Callable[[Outcome, Design], float]
LARGEST_SCORE = 1e300  # beyond it, the sum over a population could overflow
SAMPLES = 32  # kept from the first generation, and as many from the latest


class Sample(NamedTuple):
    """A drive and what a custom fitness made of it."""

    genome: Genome
    outcome: Outcome
    score: float


def custom_score(fitness: Fitness, genome: Genome, outcome: Outcome) -> float:
    score = fitness(outcome, develop(genome.plan, genome.code))
    if not (isinstance(score, Real | np.bool_) and abs(score) < math.inf):
        raise BoxCarError(f"the fitness function must return a finite number, not {score!r}")
    if isinstance(score, int):
        return float(min(max(score, -LARGEST_SCORE), LARGEST_SCORE))  # it may not fit in a float
    return min(max(float(score), -LARGEST_SCORE), LARGEST_SCORE)


def with_latest(kept: Sequence[Sample], latest: Sequence[Sample]) -> list[Sample]:
    """The earliest samples stay, since later cars are too alike to tell two functions apart."""
    stride = math.ceil(len(latest) / SAMPLES)
    return [*kept[:SAMPLES], *latest[::stride]]


def scores_alike(fitness: Fitness, samples: Iterable[Sample]) -> bool:
    """A function cannot be stored, so this is how a resumed run tells that it has changed."""
    return all(custom_score(fitness, genome, outcome) == was for genome, outcome, was in samples)
