"""Short sounds, as samples between -1 and 1 that begin and end in silence."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from boxcar.arrays import Floats

SAMPLE_RATE = 44_100
# A sound that began or ended at once would click.
ATTACK = 0.006  # s
RELEASE = 0.03  # s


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
    """A tone that glides from one frequency to another, in hertz."""
    hertz = np.geomspace(first, last, len(_times(seconds)))
    samples: Floats = np.sin(math.tau * hertz.cumsum() / SAMPLE_RATE)
    return samples


def _rumble(seconds: float, hertz: float) -> Floats:
    """Noise with little above this frequency."""
    knots = np.arange(0, seconds + 1, 0.5 / hertz)
    levels = np.random.default_rng(0).uniform(-1, 1, len(knots))
    return np.interp(_times(seconds), knots, levels)


def _tune(semitones: Sequence[int], beat: float, ring: float = 0.6) -> Floats:
    """Notes counted from the A at 440 Hz. Each rings on under the next."""
    samples = np.zeros(len(_times(beat * len(semitones) + ring)))
    for index, semitone in enumerate(semitones):
        phase = math.tau * 440 * 2 ** (semitone / 12) * _times(ring)
        tone = np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase)
        note = _fading(tone, half_life=ring / 5)
        start = len(_times(beat * index))
        samples[start : start + len(note)] += note
    return samples


def _landing() -> Floats:
    thud = _sweep(0.25, first=150, last=50)
    dirt = _rumble(0.25, hertz=500)
    return _fading(thud + 0.5 * dirt, half_life=0.045)


def _breakage() -> Floats:
    crack = _rumble(0.35, hertz=2200)
    twang = _sweep(0.35, first=900, last=300)
    return _fading(crack + 0.6 * twang, half_life=0.05)


def _crate() -> Floats:
    knock = _sweep(0.4, first=260, last=170)
    rattle = _rumble(0.4, hertz=1100)
    return _fading(knock + 0.8 * rattle, half_life=0.06)


def _barrel() -> Floats:
    boom = _sweep(0.7, first=190, last=180)
    ring = _sweep(0.7, first=447, last=440)
    return _fading(boom + 0.6 * ring, half_life=0.13)


def _eggs() -> Floats:
    crunch = _rumble(0.4, hertz=2600) * _rumble(0.4, hertz=40)
    splat = _sweep(0.4, first=700, last=200)
    return _fading(crunch + 0.3 * splat, half_life=0.09)


def _splash() -> Floats:
    plunge = _fading(_sweep(0.8, first=260, last=60), half_life=0.05)
    spray = _fading(_rumble(0.8, hertz=3800) * (1 + _rumble(0.8, hertz=25)), half_life=0.13)
    return plunge + 0.6 * spray


def _pop() -> Floats:
    bang = _rumble(0.2, hertz=4500)
    thump = _sweep(0.2, first=520, last=70)
    return _fading(bang + 1.2 * thump, half_life=0.016)


def _bubbles() -> Floats:
    """Each bubble is a short tone that rises."""
    blips = [_sweep(0.09, hertz, 1.9 * hertz) for hertz in (310, 420, 260, 480, 350, 230)]
    return np.concatenate([_fading(blip, half_life=0.03) for blip in blips])


EFFECTS: dict[str, Callable[[], Floats]] = {
    "landing": _landing,
    "breakage": _breakage,
    "crate": _crate,
    "barrel": _barrel,
    "eggs": _eggs,
    "splash": _splash,
    "pop": _pop,
    "bubbles": _bubbles,
    "finish": lambda: _tune((3, 7, 10), beat=0.09),
    "fanfare": lambda: _tune((3, 7, 10, 15, 10, 15, 19), beat=0.11, ring=0.9),
    "failure": lambda: _tune((-5, -9), beat=0.18, ring=0.5),
    "ready": lambda: _tune((0,), beat=0, ring=0.3),
    "go": lambda: _tune((12,), beat=0, ring=0.7),
}
