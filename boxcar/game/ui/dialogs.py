"""Boxes that take all input until they are answered."""

import math
from collections.abc import Callable, Sequence

from pygame import FRect

from boxcar.game.ui.layout import ROW, cut_bottom, padded
from boxcar.game.ui.widgets import Action, Button, Widgets
from boxcar.model.text import MAX_NAME_LENGTH, one_line
from boxcar.render import theme
from boxcar.render.canvas import BODY, FIGURE, NOTE, TITLE, Canvas

KEY_NAMES = {"escape": "Esc", "return": "Enter", "left": "←", "right": "→", "up": "↑", "down": "↓"}


class Dialog:
    """A question with buttons. Each of them closes the dialog before it acts."""

    size = (600.0, 230.0)
    closer = "Cancel"

    def __init__(self, title: str, text: str, buttons: Sequence[Button] = ()) -> None:
        self._title = title
        self.text = text
        self.buttons = buttons

    def draw(self, canvas: Canvas, ui: Widgets, close: Action) -> None:
        box = FRect((0, 0), self.size)
        box.center = canvas.area.center
        canvas.panel(box, radius=16)
        body, footer = cut_bottom(padded(box, 26), ROW)
        canvas.text(self._title, body.topleft, TITLE, "topleft", width=body.w)
        text = canvas.paragraph(self.text, (body.x, body.y + 42), body.w, BODY.tinted(theme.MUTED))
        below_text = FRect(body.x, text.bottom + 14, body.w, body.bottom - text.bottom - 28)
        self.draw_body(canvas, ui, below_text)
        buttons = [Button(self.closer, lambda: None, "escape"), *self.buttons]
        width = min(130 * len(buttons), footer.w)
        closing = [button._replace(action=self._closing(button, close)) for button in buttons]
        ui.row(FRect(footer.right - width, footer.y, width, ROW), closing)

    def draw_body(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        pass

    def _closing(self, button: Button, close: Action) -> Callable[[], None] | None:
        def act() -> None:
            close()
            assert button.action
            button.action()

        return act if button.action else None


class Naming(Dialog):
    def __init__(
        self,
        title: str,
        name: str,
        accept: Callable[[str], object],
        longest: int = MAX_NAME_LENGTH,
    ) -> None:
        self._name = name

        def accept_typed() -> None:
            typed = one_line(self._name)[:longest]
            accept(typed or name)

        done = Button("OK", accept_typed, key="return", look="primary")
        super().__init__(title, "Type, then press Enter.", [done])

    def draw_body(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        ui.entry("Name", FRect(area.topleft, (area.w, 40)), self._name, self._edit, focus=True)

    def _edit(self, text: str) -> None:
        self._name = text


class Help(Dialog):
    """The scene's own words, and the keys of whatever controls it has on show."""

    size = (820.0, 500.0)
    closer = "Close"

    def __init__(self, text: str, controls: Sequence[Button]) -> None:
        super().__init__("Help", text)
        self._keys = {button.key: button.hint or button.label for button in controls if button.key}

    def draw_body(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        rows = math.ceil(len(self._keys) / 3)
        for index, (key, meaning) in enumerate(self._keys.items()):
            column, row = divmod(index, rows)
            x = area.x + column * area.w / 3
            y = area.y + 20 + row * 32
            cap = FRect(x, y - 13, 70, 26)
            canvas.panel(cap, theme.RAISED, radius=6)
            name = KEY_NAMES.get(key, key.title())
            canvas.text(name, cap.center, FIGURE._replace(size=13), "center")
            canvas.text(meaning, (x + 80, y), NOTE.tinted(theme.TEXT), width=area.w / 3 - 88)
