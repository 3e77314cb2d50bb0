"""The clock of a replay, and its controls. It only ever moves through a finished recording."""

import math

from pygame import FRect

from boxcar.game.ui.layout import ROW
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.render.canvas import Canvas

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
HOLD = 0.3  # s of real time on the last frame
JUMP = 2.0  # s


class Playback:
    def __init__(self) -> None:
        self.time = 0.0  # s
        self.duration = 0.0  # s
        self._held = 0.0  # s of real time that the last frame has been shown for
        self.paused = False
        self.speed: float = 1

    @property
    def over(self) -> bool:
        return self._held >= HOLD / math.sqrt(max(self.speed, 1))

    def start(self, duration: float) -> None:
        self.time = 0.0
        self.duration = duration
        self._held = 0.0

    def advance(self, elapsed: float) -> None:
        if not self.paused:
            self._held = self._held + elapsed if self.time >= self.duration else 0.0
            self.time = min(self.time + elapsed * self.speed, self.duration)

    def seek(self, time: float) -> None:
        self.time = min(max(time, 0.0), self.duration)
        self._held = 0.0

    def draw(self, canvas: Canvas, ui: Widgets, area: FRect, *extra: Button) -> None:
        """Buttons on the left of a row, and a bar to scrub in the rest of it."""
        buttons = [
            Button("Play" if self.paused else "Pause", self._toggle, "space"),
            Button(f"Speed {self.speed:g}×", self._cycle),
            *extra,
        ]
        row = FRect(area.x, area.y, 108 * len(buttons) - 8, ROW)
        ui.row(row, buttons)
        ui.shortcut(Button("Faster", lambda: self._shift(1), "up"))
        ui.shortcut(Button("Slower", lambda: self._shift(-1), "down"))
        ui.shortcut(Button("Rewind", lambda: self.seek(self.time - JUMP), "left"))
        ui.shortcut(Button("Forward", lambda: self.seek(self.time + JUMP), "right"))
        bar = FRect(row.right + 22, row.centery - 10, area.right - row.right - 32, 20)
        played = self.time / (self.duration or 1)
        ui.slider("Timeline", bar, played, lambda share: self.seek(share * self.duration))

    def _toggle(self) -> None:
        self.paused = not self.paused

    def _shift(self, by: int) -> None:
        index = SPEEDS.index(self.speed) + by
        if 0 <= index < len(SPEEDS):
            self.speed = SPEEDS[index]

    def _cycle(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
