"""A box to type in, for any script, any input method and anything on the clipboard."""

import pygame
from pygame import Event, FRect
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.elements import UITextEntryLine

from boxcar.errors import BoxCarError
from boxcar.game.ui import clipboard
from boxcar.render import theme
from boxcar.render.canvas import Canvas, Style
from boxcar.render.fonts import font_path, load_font, needs_system_font

LONGEST_PASTE = 20_000  # characters; laying out more would freeze the window
TYPED = Style(16)


class TextEntry(UITextEntryLine):
    composing = ""  # what an input method has taken so far, before a candidate is chosen

    def process_event(self, event: Event) -> bool:
        if self.is_focused and event.type == pygame.TEXTEDITING:
            self.composing = event.text
            return True
        if event.type == pygame.TEXTINPUT:
            self.composing = ""
        return super().process_event(event)

    def unfocus(self) -> None:
        self.composing = ""
        super().unfocus()  # type: ignore[no-untyped-call]

    def rebuild(self) -> None:
        assert self.font
        self.font = _EntryFont(self.font.get_point_size())
        super().rebuild()  # type: ignore[no-untyped-call]

    def draw_over(self, canvas: Canvas) -> None:
        """pygame_gui shows nothing of an input method, and boxes for letters that it lacks."""
        if not (self.composing or needs_system_font(self.get_text())):
            return
        area = FRect([side / canvas.scale for side in self.rect])
        before, after = self._around_selection() if self.composing else (self.get_text(), "")
        canvas.panel(area, theme.INK, radius=6)
        x = area.x + 10
        for text, colour in (
            (before, theme.TEXT),
            (self.composing, theme.GOLD),
            (after, theme.TEXT),
        ):
            room = area.right - 10 - x
            if text and room > 0:
                x = canvas.text(text, (x, area.centery), TYPED.tinted(colour), width=room).right
        if self.is_focused and not after:
            canvas.fill(FRect(x + 1, area.centery - 10, 2, 20), theme.GOLD)

    def _around_selection(self) -> tuple[str, str]:
        """The text that stays before and after whatever is entered next."""
        start, end = sorted(self.select_range)
        if start == end:
            start = end = self.edit_position
        return self.text[:start], self.text[end:]

    def _do_paste(self) -> None:
        pasted = " ".join(clipboard.read_text().split())
        if len(pasted) > LONGEST_PASTE:
            raise BoxCarError(f"this box takes at most {LONGEST_PASTE:,} characters at once")
        if pasted:
            before, after = self._around_selection()
            self.select_range = [0, 0]
            self.set_text(before + pasted + after)
            self.edit_position = len(before + pasted)
            self.cursor_has_moved_recently = True

    def _do_copy(self) -> None:
        with clipboard.explained():
            super()._do_copy()  # type: ignore[no-untyped-call]

    def _do_cut(self) -> None:
        with clipboard.explained():
            super()._do_cut()  # type: ignore[no-untyped-call]


class _EntryFont(GUIFontPygame):
    """pygame refuses to draw text that has no width, such as a joiner or an accent alone."""

    def __init__(self, size: int) -> None:
        super().__init__(font_path("text"), size)

    def get_rect(self, text: str) -> pygame.Rect:
        return super().get_rect(self._drawable(text))

    def render_premul_to(
        self,
        text: str,
        text_colour: pygame.Color,
        surf_size: tuple[int, int],
        surf_position: tuple[int, int],
    ) -> pygame.Surface:
        return super().render_premul_to(self._drawable(text), text_colour, surf_size, surf_position)

    def _drawable(self, text: str) -> str:
        width, _ = load_font(font_path("text"), self.point_size).size(text)
        return " " if text and not width else text
