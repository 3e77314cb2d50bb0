"""How near a run is to its limits."""

import time
from dataclasses import replace

from boxcar.training.settings import DEFAULT_SIMULATED_SECONDS, Limits
from boxcar.training.trainer import Trainer


class RunProgress:
    """Counts from the moment that it is made."""

    def __init__(self, trainer: Trainer, limits: Limits) -> None:
        self._trainer = trainer
        self._limits = limits
        self._began = time.monotonic()
        self._at_first = self._readings()

    @property
    def share(self) -> float:
        """From 0 at the beginning to 1 at the nearest limit."""
        shares = [0.0]
        for name, now in self._readings().items():
            first = self._at_first[name]
            limit = getattr(self._limits, name)
            if limit is not None and now >= limit:
                return 1.0
            if limit is not None and limit > first and name not in ("target", "patience"):
                shares.append((now - first) / (limit - first))
        return max(shares)

    @property
    def speed(self) -> float:
        """Simulated seconds per second."""
        simulated = self._trainer.simulated_seconds - self._at_first["simulated_seconds"]
        return simulated / max(time.monotonic() - self._began, 1e-6)

    def _readings(self) -> dict[str, float]:
        trainer = self._trainer
        champion = trainer.selection.champion
        reached = -1.0
        if champion and champion.standard:
            # A target past the end of the track is met by finishing.
            reached = float("inf") if champion.standard.finished else champion.standard.distance
        return {
            "generations": trainer.generation,
            "drives": trainer.drives,
            "simulated_seconds": trainer.simulated_seconds,
            "seconds": time.monotonic() - self._began,
            "target": reached,
            "patience": trainer.search.stagnation,
        }


def limits_to_use(trainer: Trainer, asked: Limits, stored: Limits | None = None) -> Limits:
    """Those asked for; else those that an interrupted run had yet to meet; else the default."""
    if asked == Limits() and stored and RunProgress(trainer, stored).share < 1:
        asked = stored
    if asked == Limits():
        return replace(
            asked, simulated_seconds=trainer.simulated_seconds + DEFAULT_SIMULATED_SECONDS
        )
    return asked
