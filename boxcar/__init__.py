"""BoxCar: evolve cars, drive them and keep the champions. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from boxcar.errors import BoxCarError
from boxcar.version import VERSION

if TYPE_CHECKING:
    from boxcar.api import (
        GENES,
        Evolution,
        Simulator,
        champion,
        design,
        drive,
        evolve,
        family_line,
        load,
        save,
        share_code,
        track,
    )
    from boxcar.model.car.design import Design
    from boxcar.model.champion import Champion
    from boxcar.model.generation import Generation
    from boxcar.model.outcome import Outcome
    from boxcar.model.rules import Rules
    from boxcar.model.track.track import Track

__version__ = VERSION
__all__ = [
    "GENES",
    "BoxCarError",
    "Champion",
    "Design",
    "Evolution",
    "Generation",
    "Outcome",
    "Rules",
    "Simulator",
    "Track",
    "champion",
    "design",
    "drive",
    "evolve",
    "family_line",
    "load",
    "save",
    "share_code",
    "track",
]


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that workers and `boxcar --help` do not pay for it."""
    if name not in __all__:
        raise AttributeError(f"module 'boxcar' has no attribute {name!r}")
    return getattr(import_module("boxcar.api"), name)


def __dir__() -> list[str]:
    return list(__all__)
