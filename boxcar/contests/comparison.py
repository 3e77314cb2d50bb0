"""The results of a comparison, and their statistics."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import fmean, median, stdev
from typing import NamedTuple

import numpy as np

from boxcar.inline import ShownInline
from boxcar.model.generation import Generation

CONFIDENCE = 0.95
FEWEST_FOR_INTERVAL = 6  # runs; even the whole range of five misses the median too often


class Spent(NamedTuple):
    """A budget, or a checkpoint on the way to it. Exactly one of the two is set."""

    drives: int | None = None
    simulated_seconds: float | None = None

    @property
    def measure(self) -> str:
        """The name of the field that is set."""
        return "simulated_seconds" if self.drives is None else "drives"

    @property
    def amount(self) -> float:
        return float(getattr(self, self.measure))

    @property
    def unit(self) -> str:
        return self.measure.replace("_", " ")

    def share(self, share: float) -> "Spent":
        if self.drives is None:
            return Spent(simulated_seconds=share * self.amount)
        return Spent(drives=round(share * self.drives))

    def covers(self, generation: Generation) -> bool:
        """Whether the run had spent no more than this by the end of that generation."""
        return bool(getattr(generation, self.measure) <= self.amount)

    def __str__(self) -> str:
        return f"{self.amount:,.0f} {self.unit}"


class Reading(NamedTuple):
    """One run's champion as it stood when no more than `drives` had been spent."""

    label: str
    seed: int
    track: str
    drives: int | None  # None where the budget is in simulated seconds
    finish_rate: float | None  # None on an expedition, which has no one track
    distance: float | None  # the mean, as a share of the track; likewise
    score: float  # in the comparison's `unit`
    simulated_seconds: float | None = None  # in place of `drives`


class Estimate(NamedTuple):
    """A median with an interval that holds the true one at least 95% of the time."""

    median: float
    low: float | None  # None where there are too few runs for such an interval
    high: float | None

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        ordered = sorted(values)
        if len(ordered) < FEWEST_FOR_INTERVAL:
            return cls(median(ordered), None, None)
        outside = _runs_outside_interval(len(ordered))
        return cls(median(ordered), ordered[outside], ordered[-1 - outside])


@cache
def _runs_outside_interval(runs: int) -> int:
    """On each side, by the sign test: a run is as likely to fall below the median as above it."""
    outcomes = 2**runs
    outside = 0
    misses = 2  # outcomes in which every run falls on one side
    while (misses + 2 * math.comb(runs, outside + 1)) / outcomes <= 1 - CONFIDENCE:
        outside += 1
        misses += 2 * math.comb(runs, outside)
    return outside


@dataclass(frozen=True)
class Summary:
    label: str
    drives: int | None
    runs: int
    score: Estimate
    finish_rate: Estimate | None
    mean_score: float
    mean_finish_rate: float | None
    simulated_seconds: float | None


class Difference(NamedTuple):
    """An entrant's gain in score over the first, on average over the seeds that they share."""

    label: str
    against: str
    drives: int | None
    pairs: int
    mean: float
    low: float | None  # Student's 95% interval; None for a single pair
    high: float | None
    simulated_seconds: float | None = None


def spent_by(row: Reading | Summary | Difference) -> Spent:
    return Spent(row.drives, row.simulated_seconds)


@dataclass(frozen=True)
class Comparison(ShownInline):
    readings: list[Reading]  # in the order of the entrants
    unit: str  # of the scores

    @property
    def budget(self) -> Spent:
        return spent_by(self.readings[-1])

    @cached_property
    def summaries(self) -> list[Summary]:
        groups: dict[tuple[str, Spent], list[Reading]] = {}
        for reading in self.readings:
            groups.setdefault((reading.label, spent_by(reading)), []).append(reading)
        return [_summary(group) for group in groups.values()]

    @cached_property
    def differences(self) -> list[Difference]:
        first = self.readings[0].label
        baseline = {(r.seed, spent_by(r)): r.score for r in self.readings if r.label == first}
        gains: dict[tuple[str, Spent], list[float]] = {}
        for reading in self.readings:
            spent = spent_by(reading)
            if reading.label != first and (reading.seed, spent) in baseline:
                gain = reading.score - baseline[reading.seed, spent]
                gains.setdefault((reading.label, spent), []).append(gain)
        return [_difference(label, first, spent, each) for (label, spent), each in gains.items()]

    def __repr__(self) -> str:
        labels = ", ".join(dict.fromkeys(reading.label for reading in self.readings))
        return f"<Comparison of {labels} at up to {self.budget}>"


def _summary(group: Sequence[Reading]) -> Summary:
    scores = [reading.score for reading in group]
    rates = [reading.finish_rate for reading in group if reading.finish_rate is not None]
    return Summary(
        label=group[0].label,
        drives=group[0].drives,
        runs=len(group),
        score=Estimate.of(scores),
        finish_rate=Estimate.of(rates) if rates else None,
        mean_score=fmean(scores),
        mean_finish_rate=fmean(rates) if rates else None,
        simulated_seconds=group[0].simulated_seconds,
    )


def _difference(label: str, against: str, spent: Spent, gains: Sequence[float]) -> Difference:
    mean = fmean(gains)
    low = high = None
    if len(gains) > 1:
        reach = _student_t(len(gains) - 1) * stdev(gains) / math.sqrt(len(gains))
        low, high = mean - reach, mean + reach
    return Difference(
        label=label,
        against=against,
        drives=spent.drives,
        pairs=len(gains),
        mean=mean,
        low=low,
        high=high,
        simulated_seconds=spent.simulated_seconds,
    )


@cache
def _student_t(degrees: int) -> float:
    """Its 97.5th percentile to within about 0.5%, which spares a dependency on SciPy."""
    return float(np.percentile(abs(np.random.default_rng(0).standard_t(degrees, 1_000_000)), 95))
