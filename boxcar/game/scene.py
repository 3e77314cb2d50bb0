"""One screen of the game, and the frame that most screens share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from pygame import Event, FRect

from boxcar.game.app import App
from boxcar.game.ui.layout import BAR, PAD, ROW
from boxcar.game.ui.sound_controls import sound_button
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.render import theme
from boxcar.render.canvas import NOTE, TITLE, Canvas


class Scene(ABC):
    """One screen. The app keeps a stack of them, and only the top one is updated and drawn.

    Everything is called on the main thread, so slow work goes to `app.task_pool`. Any method but
    `draw` may raise BoxCarError, which is shown to the player while the game goes on.
    """

    name: str  # for the window's title; by default, the class's name
    help = ""

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name", cls.__name__)
        super().__init_subclass__()

    def __init__(self, app: App) -> None:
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

    def close_panel(self) -> bool:
        """Close whatever is open within the scene, for Esc. Returns whether anything was."""
        return False

    def _escape(self) -> None:
        if not self.close_panel():
            self.app.back()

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
        ui.button(FRect(PAD, 10, 78, ROW), Button("Back", self.app.back))
        ui.shortcut(Button("Back", self._escape, "escape"))
        speaker = FRect(width - PAD - 44, 10, 44, ROW)
        sound_button(canvas, ui, speaker, self.app.speaker, self.app.show_sound)
        buttons = [*buttons, Button("Help", self.app.show_help, "h")]
        row = FRect(0, 10, 108 * len(buttons) - 8, ROW)
        row.right = speaker.x - 8
        ui.row(row, buttons)
        heading = canvas.text(title, (108, BAR / 2), TITLE, width=row.x - 124)
        room = row.x - heading.right
        if room > 90:
            canvas.text(detail, (heading.right + 16, BAR / 2 + 3), NOTE, width=room - 30)
        return FRect(0, BAR, width, canvas.area.h - BAR)
