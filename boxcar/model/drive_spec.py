"""Everything that decides a drive."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from boxcar.model.car.design import Design, develop
from boxcar.model.car.genome import Genome
from boxcar.model.observation import Observation
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.track import Track

Driver = Callable[[Observation], Any]
"""A script's function from what it senses to a throttle between -1 and 1."""


class DriveSpec(NamedTuple):
    """On one engine, equal specs give equal drives, in any process and in any order."""

    car: Genome | Design  # a bare design has no colours, and cannot be saved
    track: Track
    rules: Rules = Rules()
    nudge: float = 0.0  # m ahead of the standard start
    driver: bytes | Driver | None = None
    """None for full throttle, a recorded pedal for each frame, or a function."""

    @property
    def design(self) -> Design:
        car = self.car
        return car if isinstance(car, Design) else develop(car.plan, car.code)

    @property
    def genome(self) -> Genome:
        assert isinstance(self.car, Genome), "a bare design has no genes"
        return self.car

    @property
    def pedals(self) -> bytes | None:
        """Those that were recorded, if any."""
        return self.driver if isinstance(self.driver, bytes) else None

    def varied(self, rules: Rules, nudge: float) -> "DriveSpec":
        """The same driver on the same track. The drive may take longer, so a last pedal is held."""
        spec = self._replace(rules=rules, nudge=nudge)
        if spec == self or not self.pedals:
            return spec
        frames = math.ceil(rules.seconds_for(self.track) * FRAME_RATE)
        held = self.pedals.ljust(frames, self.pedals[-1:])
        return spec._replace(driver=held[:frames])
