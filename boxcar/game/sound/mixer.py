"""Mixes the motor and the effects into one stream. Every change glides, so that none clicks."""

import math
from collections import deque

import numpy as np

from boxcar.arrays import Floats
from boxcar.game.sound.effects import SAMPLE_RATE, effect

BLOCK = 1536  # samples
IDLE_HERTZ = 60.0
HERTZ_PER_SPEED = 9.0  # for each m/s of the tyres
MOTOR_LEVEL = 0.2  # of full scale
EFFECT_LEVEL = 0.55  # of full scale
HARMONICS = np.array([1, 0.7, 0.55, 0.3, 0.22, 0.12, 0.08])
MOTOR_BLOCKS = 6  # for which the motor runs on after it was last told its speed
MOST_EFFECTS = 8
CEILING = 0.9  # of full scale


def motor_hertz(speed: float) -> float:
    return IDLE_HERTZ + HERTZ_PER_SPEED * min(speed, 50.0)


class Mixer:
    """One thread may call `next_block` while another calls the rest."""

    def __init__(self) -> None:
        self.gain = 0.0  # from 0 to 1
        self._wanted_hertz = IDLE_HERTZ
        self._motor_blocks = 0  # that it still has to run for
        # Where the last block ended, for the next to glide on from.
        self._gain = 0.0
        self._motor_level = 0.0
        self._phase = 0.0
        self._hertz = IDLE_HERTZ
        self._waiting: deque[tuple[str, float]] = deque(maxlen=MOST_EFFECTS)
        self._playing: list[Floats] = []  # what is left of each

    def run_motor(self, speed: float) -> None:
        """Call it on every frame, with the speed of the tyres in m/s."""
        self._wanted_hertz = motor_hertz(speed)
        self._motor_blocks = MOTOR_BLOCKS

    def play(self, name: str, loudness: float = 1.0) -> None:
        if self.gain:
            self._waiting.append((name, loudness))

    @property
    def is_silent(self) -> bool:
        has_sound = self._motor_blocks or self._motor_level or self._waiting or self._playing
        return not (has_sound and (self.gain or self._gain))

    def next_block(self) -> Floats:
        """Samples that stay within `CEILING`."""
        while self._waiting:
            name, loudness = self._waiting.popleft()
            self._playing.append(EFFECT_LEVEL * loudness * effect(name))
        block = self._motor()
        for samples in self._playing:
            block[: len(samples)] += samples[:BLOCK]
        gain = self.gain  # read once, since the other thread may change it
        gains = np.linspace(self._gain, gain, BLOCK)
        self._gain = gain
        self._playing = [rest[BLOCK:] for rest in self._playing if len(rest) > BLOCK and gain]
        limited: Floats = CEILING * np.tanh(block) * gains
        return limited

    def _motor(self) -> Floats:
        change = 0.25 * MOTOR_LEVEL * (1 if self._motor_blocks else -1)
        level = min(max(self._motor_level + change, 0), MOTOR_LEVEL)
        hertz = self._hertz + 0.5 * (self._wanted_hertz - self._hertz)
        glide = np.linspace(self._hertz, hertz, BLOCK)
        phases = self._phase + math.tau * glide.cumsum() / SAMPLE_RATE
        multiples = 1 + np.arange(len(HARMONICS))
        overtones = np.sin(np.outer(phases, multiples))  # a column for each harmonic
        wave = overtones @ HARMONICS / 2
        samples: Floats = wave * np.linspace(self._motor_level, level, BLOCK)
        self._phase = phases[-1] % math.tau
        self._hertz = hertz
        self._motor_level = level
        self._motor_blocks = max(self._motor_blocks - 1, 0)
        return samples
