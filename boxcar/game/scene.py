"""One screen of the game, and the frame that most screens share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Event, FRect

from boxcar.game.widgets import Button, Widgets
from boxcar.render import theme
from boxcar.render.canvas import NOTE, TITLE, Canvas

if TYPE_CHECKING:
    from boxcar.game.app import App

BAR = 56  # the height of the top bar
PAD = 14
ROW = 36  # the height of a button


class Scene(ABC):
    help = ""

    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        """Paint the scene and name its controls."""

    def update(self, elapsed: float) -> None:  # noqa: B027
        """Called before each frame, while the scene is on top."""

    def handle(self, event: Event) -> None:  # noqa: B027
        """Called with input that no control took."""

    def take_file(self, path: Path) -> bool:
        """Whether the scene has a use of its own for a dropped file."""
        return False

    def resume(self) -> None:  # noqa: B027
        """Called when the scene above this one has been left."""

    def leave(self) -> None:  # noqa: B027
        """Keep whatever would be lost. If this raises, the scene stays."""

    def top_bar(
        self,
        canvas: Canvas,
        ui: Widgets,
        title: str,
        detail: str = "",
        buttons: Sequence[Button] = (),
    ) -> FRect:
        """Returns the area below the bar."""
        width = canvas.area.w
        canvas.fill(FRect(0, 0, width, BAR), theme.PANEL)
        ui.button(FRect(PAD, 10, 78, ROW), Button("Back", self.app.back, "escape"))
        buttons = [*buttons, Button("Help", self.app.show_help, "h")]
        row = FRect(0, 10, 108 * len(buttons) - 8, ROW)
        row.right = width - PAD
        ui.row(row, buttons)
        heading = canvas.text(title, (108, BAR / 2), TITLE, width=row.x - 124)
        if row.x - heading.right > 90:
            canvas.text(
                detail, (heading.right + 16, BAR / 2 + 3), NOTE, width=row.x - heading.right - 30
            )
        return FRect(0, BAR, width, canvas.area.h - BAR)


def cut_bottom(area: FRect, height: float) -> tuple[FRect, FRect]:
    """The rest, and the strip that was cut off."""
    return FRect(area.x, area.y, area.w, area.h - height), FRect(
        area.x, area.bottom - height, area.w, height
    )


def cut_right(area: FRect, width: float) -> tuple[FRect, FRect]:
    return FRect(area.x, area.y, area.w - width, area.h), FRect(
        area.right - width, area.y, width, area.h
    )


def padded(area: FRect, pad: float = PAD) -> FRect:
    return area.inflate(-2 * pad, -2 * pad)


def grid(area: FRect, columns: int, rows: int, gap: float = PAD) -> Iterator[FRect]:
    width, height = (area.w + gap) / columns - gap, (area.h + gap) / rows - gap
    for row in range(rows):
        for column in range(columns):
            yield FRect(
                area.x + column * (width + gap), area.y + row * (height + gap), width, height
            )
