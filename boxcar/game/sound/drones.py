"""Sounds that go on for as long as they are asked to. Every change glides, so that none clicks."""

import math
from abc import ABC, abstractmethod
from functools import cache

import numpy as np

from boxcar.arrays import Floats
from boxcar.game.sound.effects import SAMPLE_RATE

BLOCK = 1536  # samples
RUN_ON_BLOCKS = 6  # for which a drone goes on after it was last asked to
FADE_BLOCKS = 4
MOTOR_HARMONICS = np.array([1, 0.7, 0.55, 0.3, 0.22, 0.12, 0.08])
PROPELLER_HARMONICS = np.array([1, 0.45, 0.6, 0.3, 0.4, 0.2, 0.25, 0.12, 0.14, 0.07])
TONES_TO_A_BEAT = 8  # of a propeller's note, for each beat of its blades
NOISE_BLOCKS = 128  # before the wind repeats


class Drone(ABC):
    """One thread may call `next_block` while another calls `run`."""

    LOUDEST: float  # of full scale

    def __init__(self, hertz: float) -> None:
        self._wanted_hertz = hertz
        self._wanted_level = 0.0
        self._blocks_left = 0
        # Where the last block ended, for the next to glide on from.
        self._hertz = hertz
        self._level = 0.0
        self._phase = 0.0

    def run(self, hertz: float, loudness: float = 1.0) -> None:
        """Call it on every frame. `loudness` is from 0 to 1."""
        self._wanted_hertz = hertz
        self._wanted_level = loudness * self.LOUDEST
        self._blocks_left = RUN_ON_BLOCKS

    @property
    def is_silent(self) -> bool:
        return not (self._blocks_left or self._level)

    def next_block(self) -> Floats:
        if self.is_silent:
            return np.zeros(BLOCK)
        wanted = self._wanted_level if self._blocks_left else 0.0
        most = self.LOUDEST / FADE_BLOCKS
        level = min(max(wanted, self._level - most), self._level + most)
        hertz = self._hertz + 0.5 * (self._wanted_hertz - self._hertz)
        glide = np.linspace(self._hertz, hertz, BLOCK)
        phases = self._phase + math.tau * glide.cumsum() / SAMPLE_RATE
        samples: Floats = self._wave(phases) * np.linspace(self._level, level, BLOCK)
        self._phase = phases[-1] % math.tau
        self._hertz = hertz
        self._level = level
        self._blocks_left = max(self._blocks_left - 1, 0)
        return samples

    @abstractmethod
    def _wave(self, phases: Floats) -> Floats:
        """A block at about full scale. It must not jump where the phase comes round."""


class MotorDrone(Drone):
    """Its frequency is that of its note."""

    LOUDEST = 0.2

    def _wave(self, phases: Floats) -> Floats:
        return _overtones(phases, MOTOR_HARMONICS) / 2


class PropellerDrone(Drone):
    """Its frequency is that at which its blades beat, which chops a buzzing note."""

    LOUDEST = 0.2

    def _wave(self, phases: Floats) -> Floats:
        beat = 0.62 + 0.38 * np.cos(phases)
        chopped: Floats = beat * _overtones(TONES_TO_A_BEAT * phases, PROPELLER_HARMONICS) / 2
        return chopped


class WindDrone(Drone):
    """Its frequency is that of its gusts."""

    LOUDEST = 0.22

    def __init__(self, hertz: float) -> None:
        super().__init__(hertz)
        self._block = 0

    def _wave(self, phases: Floats) -> Floats:
        self._block = (self._block + 1) % NOISE_BLOCKS
        gust = 0.5 + 0.5 * np.sin(phases)
        roar = _noise(hertz=220, octaves=0.9)[self._block]
        whistle = _noise(hertz=760, octaves=0.2)[self._block]
        wave: Floats = (0.6 + 0.4 * gust) * roar + 0.6 * gust**2 * whistle
        return wave


def _overtones(phases: Floats, strengths: Floats) -> Floats:
    multiples = 1 + np.arange(len(strengths))
    wave: Floats = np.sin(np.outer(phases, multiples)) @ strengths
    return wave


@cache
def _noise(hertz: float, octaves: float) -> Floats:
    """A band around a frequency, with a row for each block. The last runs on into the first."""
    count = NOISE_BLOCKS * BLOCK
    frequencies = np.fft.rfftfreq(count, 1 / SAMPLE_RATE).clip(min=1)
    strengths = np.exp(-((np.log2(frequencies / hertz) / octaves) ** 2) / 2)
    angles = np.random.default_rng(0).uniform(0, math.tau, len(frequencies))
    samples = np.fft.irfft(strengths * np.exp(1j * angles), count)
    blocks: Floats = (samples / abs(samples).max()).reshape(NOISE_BLOCKS, BLOCK)
    return blocks
