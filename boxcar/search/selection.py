"""Who breeds. Each operator returns `count` positions in `scores`; higher scores are better."""

import math
from collections.abc import Callable

import numpy as np

from boxcar.arrays import Floats, Ints, Rng
from boxcar.search.options import SearchOptions

SHARING_SAMPLE = 256


def truncation(scores: Floats, count: int, rng: Rng, options: SearchOptions) -> Ints:
    return rng.choice(best_first(scores)[: options.top], count)


def above_mean(scores: Floats, count: int, rng: Rng, _options: SearchOptions) -> Ints:
    return _spin((scores > scores.mean()).astype(float), count, rng)


def roulette(scores: Floats, count: int, rng: Rng, options: SearchOptions) -> Ints:
    slices = _non_negative(scores)
    return _spin((slices / (slices.max() or 1)) ** options.exponent, count, rng)


def rank(scores: Floats, count: int, rng: Rng, _options: SearchOptions) -> Ints:
    ordered = np.sort(scores)
    # Ties share the mean of their ranks.
    ranks = (ordered.searchsorted(scores, "left") + ordered.searchsorted(scores, "right") + 1) / 2
    return _spin(ranks, count, rng)


def tournament(scores: Floats, count: int, rng: Rng, options: SearchOptions) -> Ints:
    entrants = rng.integers(len(scores), size=(count, options.tournament_size))
    winners: Ints = entrants[np.arange(count), scores[entrants].argmax(axis=1)]
    return winners


def boltzmann(scores: Floats, count: int, rng: Rng, options: SearchOptions) -> Ints:
    heat = options.temperature * (spread(scores) or 1)
    return _spin(np.exp((scores - scores.max()) / heat), count, rng)


SELECT: dict[str, Callable[[Floats, int, Rng, SearchOptions], Ints]] = {
    "truncation": truncation,
    "above-mean": above_mean,
    "roulette": roulette,
    "rank": rank,
    "tournament": tournament,
    "boltzmann": boltzmann,
}


def best_first(scores: Floats) -> Ints:
    return np.argsort(-scores, kind="stable")


def spread(scores: Floats) -> float:
    """The standard deviation, even of scores whose squares are too large or small for a float."""
    _, exponent = math.frexp(np.abs(scores).max())
    return math.ldexp(np.ldexp(scores, -exponent).std(), exponent)  # powers of two lose no digits


def shared(scores: Floats, genes: Floats, radius: float) -> Floats:
    """Scores divided by how crowded each individual's neighbourhood is (Goldberg, Richardson)."""
    # A sample stands in for a large population, so the cost grows linearly with it.
    others = genes[:: -(-len(genes) // SHARING_SAMPLE)]
    squares = (genes**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * genes @ others.T
    distances = np.sqrt(squares.clip(0) / genes.shape[1])
    crowd = (1 - distances / radius).clip(0).sum(axis=1) * len(genes) / len(others)
    split: Floats = _non_negative(scores) / crowd.clip(1)
    return split


def _non_negative(scores: Floats) -> Floats:
    return scores - min(float(scores.min()), 0.0)


def _spin(weights: Floats, count: int, rng: Rng) -> Ints:
    total = weights.sum()
    return rng.choice(len(weights), count, p=weights / total if total > 0 else None)
