"""Compares searches at an equal number of drives, judged on starts that none of them saw."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.track.generator import sibling
from boxcar.parallel.evaluator import Evaluator, OnProgress, ignore_progress
from boxcar.training.champion_checks import NUDGED_STARTS, drive_from
from boxcar.training.evaluation_plan import EvaluationPlan
from boxcar.training.trainer import Trainer

MILESTONES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # shares of the budget at which champions are judged
RESAMPLES = 2000


class Attempt(NamedTuple):
    label: str
    evaluation: EvaluationPlan
    budget: int
    founders: tuple[Genome, ...] = ()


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


def score_unit(evaluation: EvaluationPlan) -> str:
    if evaluation.settings.expedition:
        return "levels cleared"
    return "metres" if evaluation.home.is_endless else "track lengths"


def attempts(
    entrants: Mapping[str, tuple[EvaluationPlan, tuple[Genome, ...]]],
    seeds: Sequence[int],
    budget: int,
    vary_tracks: bool,
) -> list[Attempt]:
    """Every entrant on every seed. Each seed may bring its own tracks, the same for all."""
    for label, (evaluation, _) in entrants.items():
        if (cost := evaluation.settings.population * len(evaluation.tracks)) > budget:
            raise BoxCarError(f"one generation of {label} takes {cost:,} drives; raise --drives")
    planned = []
    for seed in seeds:
        for label, (evaluation, founders) in entrants.items():
            tracks = tuple(
                sibling(track, f"compare{seed}")
                if vary_tracks and track.family and not evaluation.settings.expedition
                else track
                for track in evaluation.tracks
            )
            seeded = EvaluationPlan(replace(evaluation.settings, seed=seed), tracks)
            planned.append(Attempt(label, seeded, budget, founders))
    return planned


def run_attempts(
    planned: Sequence[Attempt], evaluator: Evaluator, on_progress: OnProgress = ignore_progress
) -> Iterator[list[Reading]]:
    return (readings for _, readings in evaluator.each(run_attempt, planned, on_progress))


def run_attempt(attempt: Attempt) -> list[Reading]:
    """A reading for each milestone, but none where the first generation already costs more."""
    trainer, evaluator = Trainer(attempt.evaluation), Evaluator()
    for genome in attempt.founders:
        trainer.admit(genome)
    latest = trainer.step(evaluator)
    champion, readings, cleared = None, [], 0
    for drives in (round(share * attempt.budget) for share in MILESTONES):
        # A run that only repeats remembered drives would never reach the budget.
        while latest.drives <= drives and latest.number < attempt.budget:
            cleared += latest.cleared is not None
            level = latest.level
            champion, latest = latest.champion, trainer.step(evaluator)
        if champion and level:
            word, share = attempt.evaluation.settings.expedition or "", cleared / level
            seed = attempt.evaluation.settings.seed
            readings.append(Reading(attempt.label, seed, word, drives, share, share, cleared))
        elif champion:
            readings.append(_reading(attempt, champion, drives))
    return readings


def summaries(readings: Sequence[Reading]) -> list[Summary]:
    groups: dict[tuple[str, int], list[Reading]] = {}
    for reading in readings:
        groups.setdefault((reading.label, reading.drives), []).append(reading)
    table = []
    for (label, drives), group in groups.items():
        scores, rates = [r.score for r in group], [r.finish_rate for r in group]
        estimates = Estimate.of(scores), Estimate.of(rates)
        table.append(Summary(label, drives, len(group), *estimates, fmean(scores), fmean(rates)))
    return table


def _reading(attempt: Attempt, champion: Genome, drives: int) -> Reading:
    evaluation = attempt.evaluation
    starts = evaluation.check_starts(NUDGED_STARTS)
    if evaluation.settings.new_track_every:
        starts = evaluation.unseen_starts(NUDGED_STARTS)
    outcomes = drive_from(champion, starts, evaluation.settings.rules, Evaluator())
    drove = list(zip(outcomes, (start.track for start in starts), strict=True))
    per = 1.0 if evaluation.home.is_endless else evaluation.home.length
    return Reading(
        attempt.label,
        evaluation.settings.seed,
        evaluation.home.name,
        drives,
        fmean(outcome.finished for outcome in outcomes),
        fmean(outcome.distance / track.length for outcome, track in drove),
        fmean(evaluation.score(outcome, track) for outcome, track in drove) / per,
    )
