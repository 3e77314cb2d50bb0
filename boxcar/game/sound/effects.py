"""Short sounds, as samples between -1 and 1 that begin and end in silence."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from boxcar.arrays import Floats

SAMPLE_RATE = 44_100
ATTACK, RELEASE = 0.006, 0.03  # s; a sound that began or ended at once would click


@cache
def effect(name: str) -> Floats:
    samples = EFFECTS[name]()
    scaled: Floats = samples / abs(samples).max()
    return scaled


def _times(seconds: float) -> Floats:
    return np.arange(round(seconds * SAMPLE_RATE), dtype=float) / SAMPLE_RATE


def _fading(samples: Floats, half_life: float) -> Floats:
    times = _times(len(samples) / SAMPLE_RATE)
    edges = np.minimum(times / ATTACK, (times[-1] - times) / RELEASE).clip(0, 1)
    faded: Floats = samples * edges * 0.5 ** (times / half_life)
    return faded


def _sweep(seconds: float, first: float, last: float) -> Floats:
    hertz = np.geomspace(first, last, len(_times(seconds)))
    samples: Floats = np.sin(math.tau * hertz.cumsum() / SAMPLE_RATE)
    return samples


def _rumble(seconds: float, hertz: float) -> Floats:
    """Noise with little above this frequency."""
    times, knots = _times(seconds), np.arange(0, seconds + 1, 0.5 / hertz)
    return np.interp(times, knots, np.random.default_rng(0).uniform(-1, 1, len(knots)))


def _tune(semitones: Sequence[int], beat: float, ring: float = 0.6) -> Floats:
    """Notes counted from the A at 440 Hz. Each rings on under the next."""
    samples = np.zeros(len(_times(beat * len(semitones) + ring)))
    for index, semitone in enumerate(semitones):
        phase = math.tau * 440 * 2 ** (semitone / 12) * _times(ring)
        note = _fading(np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase), ring / 5)
        samples[len(_times(beat * index)) :][: len(note)] += note
    return samples


EFFECTS = {
    "landing": lambda: _fading(_sweep(0.25, 150, 50) + 0.5 * _rumble(0.25, 500), 0.045),
    "breakage": lambda: _fading(_rumble(0.35, 2200) + 0.6 * _sweep(0.35, 900, 300), 0.05),
    "crate": lambda: _fading(_sweep(0.4, 260, 170) + 0.8 * _rumble(0.4, 1100), 0.06),
    "barrel": lambda: _fading(_sweep(0.7, 190, 180) + 0.6 * _sweep(0.7, 447, 440), 0.13),
    "eggs": lambda: _fading(
        _rumble(0.4, 2600) * _rumble(0.4, 40) + 0.3 * _sweep(0.4, 700, 200), 0.09
    ),
    "finish": lambda: _tune((3, 7, 10), 0.09),
    "fanfare": lambda: _tune((3, 7, 10, 15, 10, 15, 19), 0.11, 0.9),
    "failure": lambda: _tune((-5, -9), 0.18, 0.5),
    "ready": lambda: _tune((0,), 0, 0.3),
    "go": lambda: _tune((12,), 0, 0.7),
}
