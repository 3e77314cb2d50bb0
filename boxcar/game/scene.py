"""One screen of the game, and the frame that most screens share."""

from collections.abc import Sequence

from pygame import FRect

from boxcar.game.app import App
from boxcar.game.screen import Screen
from boxcar.game.ui.layout import BAR, PAD, ROW
from boxcar.game.ui.sound_controls import sound_button
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.render import theme
from boxcar.render.canvas import NOTE, TITLE, Canvas


class Scene(Screen):
    """A screen with the app at hand, and a top bar. `Screen` explains the methods to override."""

    def __init__(self, app: App) -> None:
        self.app = app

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
