"""The line of news at the top of the window."""

import time
from pathlib import Path

import click
from pygame import FRect

from boxcar.game.ui.layout import BAR
from boxcar.game.ui.widgets import Widgets
from boxcar.model.colour import Colour
from boxcar.model.text import one_line
from boxcar.render import theme
from boxcar.render.canvas import BODY, Canvas

NOTICE_SECONDS = 5.0
FILE_NOTICE_SECONDS = 10.0


class Notices:
    def __init__(self) -> None:
        self.text = ""
        self._colour = theme.TEXT
        self._until = 0.0
        self._file: Path | None = None

    def show(self, text: str, colour: Colour = theme.GREEN, file: Path | None = None) -> None:
        """With a file, a click on the notice shows it in the system's file manager."""
        self.text = one_line(text)
        if file:
            self.text += ". Click here to find it"
        self._colour = colour
        self._file = file
        self._until = time.monotonic() + (FILE_NOTICE_SECONDS if file else NOTICE_SECONDS)

    def withdraw(self, text: str) -> None:
        """Take this notice down early, unless another has replaced it."""
        if self.text == text:
            self.text = ""
            self._until = 0.0

    def draw(self, canvas: Canvas, ui: Widgets, status: str) -> None:
        """The `status` of a long task is shown while there is no notice."""
        at = (canvas.area.centerx, BAR + 96)
        if time.monotonic() < self._until:
            area = canvas.chip(self.text, at, BODY.tinted(self._colour))
            if self._file:
                self._offer(ui, area, self._file)
        elif status:
            canvas.chip(status, at)

    def _offer(self, ui: Widgets, area: FRect, file: Path) -> None:
        ui.zone("Find the file", area, lambda _: click.launch(str(file.absolute()), locate=True))
