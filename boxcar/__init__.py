"""BoxCar: evolve cars, drive them and keep the champions. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from boxcar.errors import BoxCarError
from boxcar.version import VERSION

if TYPE_CHECKING:
    from boxcar.api.comparing import compare
    from boxcar.api.driving import GENES, Simulator, champion, design, drive, telemetry
    from boxcar.api.evolving import evolve, family_line
    from boxcar.api.keeping import load, save, save_film, share_code
    from boxcar.api.tracks import track
    from boxcar.contests.comparison import Comparison
    from boxcar.model.car.design import Design
    from boxcar.model.champion import Champion
    from boxcar.model.delivery import delivery
    from boxcar.model.evolution import Evolution
    from boxcar.model.generation import Generation
    from boxcar.model.observation import Observation
    from boxcar.model.outcome import Outcome
    from boxcar.model.rules import Rules
    from boxcar.model.telemetry import Telemetry
    from boxcar.model.track.track import Track

__version__ = VERSION
__all__ = [
    "GENES", "BoxCarError", "Champion", "Comparison", "Design", "Evolution", "Generation",
    "Observation", "Outcome", "Rules", "Simulator", "Telemetry", "Track", "champion", "compare",
    "delivery", "design", "drive", "evolve", "family_line", "load", "save", "save_film",
    "share_code", "telemetry", "track",
]  # fmt: skip
_NAMES_IN = {
    "api.comparing": "compare Comparison",
    "api.driving": "GENES Simulator champion design drive telemetry Design Outcome Rules Telemetry",
    "api.evolving": "evolve family_line Evolution Generation",
    "api.keeping": "load save save_film share_code Champion",
    "api.tracks": "track Track",
    "model.delivery": "delivery",
    "model.observation": "Observation",
}


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that workers and `boxcar --help` do not pay for it."""
    for module, names in _NAMES_IN.items():
        if name in names.split():
            return getattr(import_module(f"boxcar.{module}"), name)
    raise AttributeError(f"module 'boxcar' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
