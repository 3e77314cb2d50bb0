"""The window of `render_mode="human"`, in a process whose other code may use pygame too."""

from weakref import WeakSet

from boxcar.model.trace import FRAME_RATE

import boxcar.render  # noqa: F401  # isort: skip  (before pygame, whose banner it hides)
import pygame  # isort: skip

TITLE = "BoxCar"
SIZE = 960, 540

_in_use: "WeakSet[EpisodeWindow]" = WeakSet()
# Windows that `pygame.display.quit` has destroyed. They are kept because pygame would destroy
# each again when it is freed, and with it any newer window at the same address.
_destroyed: list[pygame.Window] = []


class EpisodeWindow:
    """It opens when it is first drawn on, and again if other code has shut pygame down."""

    def __init__(self) -> None:
        self._window: pygame.Window | None = None
        self._clock = pygame.Clock()
        self._was_dismissed = False
        _in_use.add(self)

    def surface(self) -> pygame.Surface | None:
        """What to draw the next frame on, or None once the user has closed the window."""
        if self._was_dismissed:
            return None
        for each in _in_use:
            each._forget_if_destroyed()
        if self._window is None:
            pygame.display.init()
            self._window = pygame.Window(TITLE, SIZE)
        if pygame.event.get((pygame.QUIT, pygame.WINDOWCLOSE)):
            self._was_dismissed = True
            self.close()
            return None
        pygame.event.clear()
        return self._window.get_surface()

    def flip(self) -> None:
        """Show what was drawn, and wait so that the episode runs in real time."""
        assert self._window
        self._window.flip()
        self._clock.tick(FRAME_RATE)

    def close(self) -> None:
        self._forget_if_destroyed()
        if self._window:
            self._window.destroy()
            self._window = None

    def _forget_if_destroyed(self) -> None:
        if self._window and self._window.title != TITLE:
            _destroyed.append(self._window)
            self._window = None
