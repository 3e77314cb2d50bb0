"""Mixes the drones and the effects into one stream."""

from collections import deque

import numpy as np

from boxcar.arrays import Floats
from boxcar.game.sound.drones import BLOCK, MotorDrone, PropellerDrone, WindDrone
from boxcar.game.sound.effects import effect

IDLE_HERTZ = 60.0
HERTZ_PER_SPEED = 9.0  # for each m/s of the tyres
IDLE_BEATS = 7.0  # a second, of a propeller that barely turns
FULL_BEATS = 23.0
GUSTS = 0.3  # a second
LOUDEST_WIND = 18.0  # m/s
EFFECT_LEVEL = 0.55  # of full scale
MOST_EFFECTS = 8
CEILING = 0.9  # of full scale


def motor_hertz(speed: float) -> float:
    return IDLE_HERTZ + HERTZ_PER_SPEED * min(speed, 50.0)


class Mixer:
    """One thread may call `next_block` while another calls the rest."""

    def __init__(self) -> None:
        self.gain = 0.0  # from 0 to 1
        self._gain = 0.0  # where the last block ended, for the next to glide on from
        self._motor = MotorDrone(IDLE_HERTZ)
        self._propeller = PropellerDrone(IDLE_BEATS)
        self._wind = WindDrone(GUSTS)
        self._drones = (self._motor, self._propeller, self._wind)
        self._waiting: deque[tuple[str, float]] = deque(maxlen=MOST_EFFECTS)
        self._playing: list[Floats] = []  # what is left of each

    def run_motor(self, speed: float) -> None:
        """Call it on every frame, with the speed of the tyres in m/s."""
        self._motor.run(motor_hertz(speed))

    def run_propeller(self, throttle: float) -> None:
        """Call it on every frame, with its speed as a share of its greatest."""
        beats = IDLE_BEATS + (FULL_BEATS - IDLE_BEATS) * throttle
        self._propeller.run(beats, loudness=0.4 + 0.6 * throttle)

    def blow(self, speed: float) -> None:
        """Call it on every frame, with the wind's speed in m/s."""
        self._wind.run(GUSTS, loudness=min(abs(speed) / LOUDEST_WIND, 1))

    def play(self, name: str, loudness: float = 1.0) -> None:
        if self.gain:
            self._waiting.append((name, loudness))

    @property
    def is_silent(self) -> bool:
        is_droning = not all(drone.is_silent for drone in self._drones)
        has_sound = is_droning or self._waiting or self._playing
        return not (has_sound and (self.gain or self._gain))

    def next_block(self) -> Floats:
        """Samples that stay within `CEILING`."""
        while self._waiting:
            name, loudness = self._waiting.popleft()
            self._playing.append(EFFECT_LEVEL * loudness * effect(name))
        block = np.sum([drone.next_block() for drone in self._drones], axis=0)
        for samples in self._playing:
            block[: len(samples)] += samples[:BLOCK]
        gain = self.gain  # read once, since the other thread may change it
        gains = np.linspace(self._gain, gain, BLOCK)
        self._gain = gain
        self._playing = [rest[BLOCK:] for rest in self._playing if len(rest) > BLOCK and gain]
        limited: Floats = CEILING * np.tanh(block) * gains
        return limited
