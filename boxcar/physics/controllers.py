"""Who works the pedals. With no controller, a car drives at full throttle."""

from collections.abc import Callable, Sequence

from boxcar.model.pedals import Pedal
from boxcar.physics.simulation import Observation

Controller = Callable[[Observation], int | None]
"""Asked before each frame. It answers with the pedal to hold, or with None to give up."""


def repeating(pedals: Sequence[int]) -> Controller:
    """Repeats a player's drive from its pedals, one for each frame."""
    return lambda seen: pedals[seen.frame] if seen.frame < len(pedals) else None


class HeldPedal:
    """The player as a controller: it holds whatever `pedal` is set to, and remembers it."""

    def __init__(self) -> None:
        self.pedal: int = Pedal.COAST
        self.pedals = bytearray()

    def __call__(self, _seen: Observation) -> int:
        self.pedals.append(self.pedal)
        return self.pedal
