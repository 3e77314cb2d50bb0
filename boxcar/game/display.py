"""Whether a window would be seen."""

import os
import platform

import boxcar.render  # noqa: F401  (hides pygame's banner, and checks that it is pygame-ce)
from boxcar.errors import BoxCarError

UNSEEN_DRIVERS = ("offscreen", "dummy")


def has_display() -> bool:
    """With no screen, SDL quietly falls back on a driver that draws nowhere."""
    import pygame

    asked_for = os.environ.get("SDL_VIDEODRIVER")
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if platform.system() == "Linux" and not (asked_for or desktop):
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    return driver not in UNSEEN_DRIVERS or driver == asked_for


def require_display(what: str, cure: str = "") -> None:
    if not has_display():
        alternative = f", or {cure}" if cure else ""
        raise BoxCarError(
            f"{what} needs a window and there is no display; use a desktop{alternative}"
        )
