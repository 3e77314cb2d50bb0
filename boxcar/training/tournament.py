"""Ranks cars on the same tracks, from the same starts and under one set of rules."""

from collections.abc import Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from boxcar.model.champion import Champion
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.track.track import Track
from boxcar.parallel.evaluator import Evaluator
from boxcar.parallel.jobs import Job
from boxcar.physics.driving import ShowProgress
from boxcar.training.evaluation_plan import fresh_starts


class TournamentPlace(NamedTuple):
    rank: int  # shared by equal scores
    car: Champion
    score: float  # in track lengths, the mean over all drives
    finish_rate: float
    track_scores: list[float]


def hold_tournament(
    cars: Sequence[Champion],
    tracks: Sequence[Track],
    rules: Rules,
    starts: int,
    seed: int,
    evaluator: Evaluator,
    show_progress: ShowProgress,
) -> list[TournamentPlace]:
    """Best first. Each car drives `starts` times on each track, at full throttle."""
    genomes = {(car.genome.plan, car.genome.code): car.genome for car in cars}  # copies drive once
    jobs = [
        Job(genome, *start, rules)
        for track in tracks
        for genome, start in product(genomes.values(), fresh_starts((track,), starts, seed))
    ]
    done: dict[int, Outcome] = {}

    def report() -> None:
        show_progress(len(done) / len(jobs))

    outcomes = evaluator.drive(jobs, report, done)
    scores = [
        o.score(rules.seconds_for(job.track)) / job.track.length
        for job, o in zip(jobs, outcomes, strict=True)
    ]
    by_track = np.reshape(scores, (len(tracks), -1, starts)).mean(axis=2).T
    rates = np.reshape([o.finished for o in outcomes], (len(tracks), -1, starts)).mean(axis=(0, 2))
    results = dict(zip(genomes, zip(rates.tolist(), by_track.tolist(), strict=True), strict=True))
    entries = [(car, *results[car.genome.plan, car.genome.code]) for car in cars]
    ranks: dict[float, int] = {}
    return [
        TournamentPlace(ranks.setdefault(fmean(each), place), car, fmean(each), rate, each)
        for place, (car, rate, each) in enumerate(sorted(entries, key=lambda e: -fmean(e[2])), 1)
    ]
