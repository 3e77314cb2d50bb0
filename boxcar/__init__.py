"""BoxCar: evolve cars, drive them and keep the champions. See docs/api.md."""

from typing import TYPE_CHECKING, Any

from boxcar.version import VERSION

if TYPE_CHECKING:
    from boxcar.api import *  # noqa: F403

__version__ = VERSION


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that workers and `boxcar --help` do not pay for it."""
    if name == "__all__":
        return __dir__()
    if name.startswith("_") or name not in __dir__():
        raise AttributeError(f"module 'boxcar' has no attribute {name!r}")
    import boxcar.api

    return getattr(boxcar.api, name)


def __dir__() -> list[str]:
    import boxcar.api

    return boxcar.api.NAMES
