"""Who works the pedals. With no controller, a car drives at full throttle."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from boxcar.errors import BoxCarError
from boxcar.model.drive_spec import Driver
from boxcar.model.pedals import Pedal, pedal_for
from boxcar.physics.simulation import Simulation

Controller = Callable[[Simulation], int | None]
"""Asked before each frame. It answers with the pedal to hold, or with None to stop."""


def controller_for(driver: bytes | Driver | None) -> Controller | None:
    if driver is None:
        return None
    return repeating(driver) if isinstance(driver, bytes) else ScriptedPedal(driver)


def repeating(pedals: Sequence[int]) -> Controller:
    """Repeats a drive from its pedals, one for each frame."""
    return lambda simulation: pedals[simulation.frame] if simulation.frame < len(pedals) else None


class HeldPedal:
    """The player as a controller: it holds whatever `pedal` is set to, and remembers it."""

    def __init__(self) -> None:
        self.pedal: int = Pedal.COAST
        self.pedals = bytearray()

    def __call__(self, _simulation: Simulation) -> int:
        self.pedals.append(self.pedal)
        return self.pedal


class ScriptedPedal(HeldPedal):
    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self._driver = driver

    def __call__(self, simulation: Simulation) -> int:
        self.pedal = checked_pedal(self._driver(simulation.observe()))
        return super().__call__(simulation)


def checked_pedal(throttle: Any) -> int:
    """From a number, or an array that holds one."""
    try:
        number = throttle if isinstance(throttle, float) else np.asarray(throttle, float).item()
    except (TypeError, ValueError):
        number = math.nan
    if math.isnan(number):
        raise BoxCarError(f"a throttle is one number from -1 to 1, not {throttle!r:.40}")
    return pedal_for(number)
