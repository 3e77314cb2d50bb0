"""Who breeds.

Every operator in `SELECT` takes:
    scores: the members' scores, shape (n,) with n at least 1. Higher is better.
    count: how many picks to make.
    rng: the only source of chance.
    options: for the operator's own setting, such as `tournament_size`.

It returns positions in `scores`, shape (count,), and may pick a member more than once.
"""

import math
from collections.abc import Callable

import numpy as np

from boxcar.arrays import Floats, Ints, Rng
from boxcar.search.options import SearchOptions

SHARING_SAMPLE = 256  # individuals, at most, by whom crowding is measured


def truncation(scores: Floats, count: int, rng: Rng, options: SearchOptions) -> Ints:
    return rng.choice(best_first(scores)[: options.top], count)


def above_mean(scores: Floats, count: int, rng: Rng, _options: SearchOptions) -> Ints:
    is_above = scores > scores.mean()
    return _spin(is_above.astype(float), count, rng)


def roulette(scores: Floats, count: int, rng: Rng, options: SearchOptions) -> Ints:
    slices = _non_negative(scores)
    largest = slices.max() or 1
    return _spin((slices / largest) ** options.exponent, count, rng)


def rank(scores: Floats, count: int, rng: Rng, _options: SearchOptions) -> Ints:
    ordered = np.sort(scores)
    lowest_rank = ordered.searchsorted(scores, "left") + 1
    highest_rank = ordered.searchsorted(scores, "right")
    ranks = (lowest_rank + highest_rank) / 2  # ties share the mean of their ranks
    return _spin(ranks, count, rng)


def tournament(scores: Floats, count: int, rng: Rng, options: SearchOptions) -> Ints:
    entrants = rng.integers(len(scores), size=(count, options.tournament_size))
    best_in_row = scores[entrants].argmax(axis=1)
    winners: Ints = entrants[np.arange(count), best_in_row]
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
    """The positions in `scores`, from the highest score down. Ties keep their order."""
    return np.argsort(-scores, kind="stable")


def spread(scores: Floats) -> float:
    """The standard deviation, even of scores whose squares are too large or small for a float."""
    # Scaling by a power of two, there and back, loses no digits.
    _, exponent = math.frexp(np.abs(scores).max())
    scaled = np.ldexp(scores, -exponent)
    return math.ldexp(scaled.std(), exponent)


def shared(scores: Floats, genes: Floats, radius: float) -> Floats:
    """Scores divided by how crowded each individual's neighbourhood is (Goldberg, Richardson).

    Args:
        scores: shape (n,).
        genes: shape (n, size).
        radius: the root mean square difference of genes within which two are neighbours.

    Returns:
        Scores of shape (n,), none of them negative.
    """
    # A sample stands in for a large population, so the cost grows linearly with it.
    stride = math.ceil(len(genes) / SHARING_SAMPLE)
    others = genes[::stride]
    # |a − b|² = |a|² + |b|² − 2 a·b, for every pair at once.
    squares = (genes**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * genes @ others.T
    distances = np.sqrt(squares.clip(min=0) / genes.shape[1])
    closeness = (1 - distances / radius).clip(min=0)
    crowd = closeness.sum(axis=1) * len(genes) / len(others)
    split: Floats = _non_negative(scores) / crowd.clip(min=1)
    return split


def _non_negative(scores: Floats) -> Floats:
    return scores - min(float(scores.min()), 0.0)


def _spin(weights: Floats, count: int, rng: Rng) -> Ints:
    """Positions drawn in proportion to their weights, or evenly if those are all zero."""
    total = weights.sum()
    chances = weights / total if total > 0 else None
    return rng.choice(len(weights), count, p=chances)
