"""The results of a comparison, and their statistics."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from boxcar.inline import ShownInline

RESAMPLES = 2000


class Reading(NamedTuple):
    """One run's champion as it stood when no more than `drives` had been spent."""

    label: str
    seed: int
    track: str
    drives: int
    finish_rate: float
    distance: float  # the mean, as a share of the track
    score: float  # the mean, in the `score_unit`; on an expedition, the others are shares cleared


class Estimate(NamedTuple):
    """A median with its 95% bootstrap interval."""

    median: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        samples = np.random.default_rng(0).choice(values, (RESAMPLES, len(values)))
        low, high = np.percentile(np.median(samples, axis=1), [2.5, 97.5]).tolist()
        return cls(float(np.median(values)), low, high)


@dataclass(frozen=True)
class Summary:
    label: str
    drives: int
    runs: int
    score: Estimate
    finish_rate: Estimate
    mean_score: float
    mean_finish_rate: float


def _summaries(readings: Sequence[Reading]) -> list[Summary]:
    groups: dict[tuple[str, int], list[Reading]] = {}
    for reading in readings:
        groups.setdefault((reading.label, reading.drives), []).append(reading)
    table = []
    for (label, drives), group in groups.items():
        scores, rates = [r.score for r in group], [r.finish_rate for r in group]
        estimates = Estimate.of(scores), Estimate.of(rates)
        table.append(Summary(label, drives, len(group), *estimates, fmean(scores), fmean(rates)))
    return table


class Difference(NamedTuple):
    """An entrant's gain in score over the first, on average over the seeds that they share."""

    label: str
    against: str
    drives: int
    pairs: int
    mean: float
    low: float | None  # Student's 95% interval; None for a single pair
    high: float | None


@dataclass(frozen=True)
class Comparison(ShownInline):
    readings: list[Reading]  # in the order of the entrants
    unit: str  # of the scores

    @cached_property
    def summaries(self) -> list[Summary]:
        return _summaries(self.readings)

    @cached_property
    def differences(self) -> list[Difference]:
        first = self.readings[0].label
        baseline = {(r.seed, r.drives): r.score for r in self.readings if r.label == first}
        gains: dict[tuple[str, int], list[float]] = {}
        for label, seed, _, drives, *_, score in self.readings:
            if label != first and (seed, drives) in baseline:
                gains.setdefault((label, drives), []).append(score - baseline[seed, drives])
        return [
            Difference(label, first, drives, len(each), fmean(each), *_interval(each))
            for (label, drives), each in gains.items()
        ]

    def __repr__(self) -> str:
        labels = ", ".join(dict.fromkeys(reading.label for reading in self.readings))
        return f"<Comparison of {labels} at up to {self.readings[-1].drives:,} drives>"


def _interval(values: Sequence[float]) -> tuple[float, float] | tuple[None, None]:
    if len(values) < 2:
        return None, None
    reach = _student_t(len(values) - 1) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - reach, fmean(values) + reach


@cache
def _student_t(degrees: int) -> float:
    """Its 97.5th percentile to within about 0.5%, which spares a dependency on SciPy."""
    return float(np.percentile(abs(np.random.default_rng(0).standard_t(degrees, 1_000_000)), 95))
