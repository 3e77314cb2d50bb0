"""Ranks cars on the same tracks, from the same starts and under one set of rules."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.champion import Champion
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.track.track import Track
from boxcar.parallel.evaluator import Evaluator
from boxcar.physics.driving import ShowProgress
from boxcar.training.starts import fresh_starts


class TournamentPlace(NamedTuple):
    rank: int  # shared by equal scores
    car: Champion
    score: float  # in track lengths, the mean over all drives
    finish_rate: float
    track_scores: list[float]
    entry: int  # the car's index among those given
    same_car: int | None  # a number from 1 that identical cars share; None if it has no copy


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
    genomes = {_design(car): car.genome for car in cars}  # copies drive once
    specs = [
        start.spec(genome, rules)
        for track in tracks
        for genome, start in product(genomes.values(), fresh_starts((track,), starts, seed))
    ]
    done: dict[int, Outcome] = {}

    def report() -> None:
        show_progress(len(done) / len(specs))

    outcomes = evaluator.drive(specs, report, done)
    scores = [
        outcome.score(rules.seconds_for(spec.track)) / spec.track.length
        for spec, outcome in zip(specs, outcomes, strict=True)
    ]
    shape = len(tracks), len(genomes), starts
    by_track = np.reshape(scores, shape).mean(axis=2).T
    rates = np.reshape([outcome.finished for outcome in outcomes], shape).mean(axis=(0, 2))
    results = dict(zip(genomes, zip(rates.tolist(), by_track.tolist(), strict=True), strict=True))
    return _ranked(cars, [results[_design(car)] for car in cars])


def _design(car: Champion) -> tuple[BodyPlan, bytes]:
    """All that decides how a car drives: not its name or its colours."""
    return car.genome.plan, car.genome.code


def _ranked(
    cars: Sequence[Champion], results: Sequence[tuple[float, list[float]]]
) -> list[TournamentPlace]:
    """`results` has each car's finish rate and its score on each track."""
    scores = [fmean(track_scores) for _, track_scores in results]
    best_first = sorted(range(len(cars)), key=lambda entry: -scores[entry])
    copies = Counter(_design(cars[entry]) for entry in best_first)
    copied = [design for design, count in copies.items() if count > 1]
    numbers = {design: number for number, design in enumerate(copied, start=1)}
    ranks: dict[float, int] = {}
    places = []
    for position, entry in enumerate(best_first, start=1):
        finish_rate, track_scores = results[entry]
        place = TournamentPlace(
            rank=ranks.setdefault(scores[entry], position),
            car=cars[entry],
            score=scores[entry],
            finish_rate=finish_rate,
            track_scores=track_scores,
            entry=entry,
            same_car=numbers.get(_design(cars[entry])),
        )
        places.append(place)
    return places
