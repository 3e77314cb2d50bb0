"""The menu of lessons."""

import secrets
from functools import partial

from pygame import FRect

from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.scenes.lessons.faces import Faces
from boxcar.game.scenes.lessons.landscape import LandscapeScene
from boxcar.game.scenes.lessons.phrase import PhraseScene
from boxcar.game.scenes.lessons.picture import PictureScene
from boxcar.game.ui.layout import grid, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.lessons.base import Lesson
from boxcar.lessons.faces import face_picture
from boxcar.lessons.landscape import Landscape
from boxcar.lessons.names import LESSONS
from boxcar.lessons.phrase import Phrase
from boxcar.lessons.picture import Picture
from boxcar.render import theme
from boxcar.render.canvas import TITLE, Canvas, Style

SAMPLE_FACE = (0.7, 0.5, 0.5, 0.5, 0.6, 0.3, 0.4, 0.7, 0.95, 0.6, 0.1)
SAMPLE_GUESSES = (("Jx#q!", theme.MUTED), ("Hfmlp", theme.GOLD), ("Hello", theme.GREEN))
SAMPLE_DOTS = ((-50, 34), (-30, 40), (-24, 14), (-6, 8), (6, -6), (20, 30), (-38, -20), (4, 16))
ABOUT = Style(17, theme.MUTED)


def scene_for(app: App, lesson: Lesson) -> Scene:
    if isinstance(lesson, Phrase):
        return PhraseScene(app, lesson)
    if isinstance(lesson, Landscape):
        return LandscapeScene(app, lesson)
    assert isinstance(lesson, Picture)
    return PictureScene(app, lesson)


class LessonMenu(Scene):
    help = "Four small problems that run on the very same searches as the cars."

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        area = padded(self.top_bar(canvas, ui, "Lessons", "The idea, before the cars"), 40)
        cells = grid(area, columns=2, rows=2, gap=28)
        for number, (name, cell) in enumerate(zip(LESSONS, cells, strict=True), start=1):
            pointed = ui.zone(name, cell, partial(self._open, name))
            ui.shortcut(Button(name.title(), partial(self._open, name, None), key=str(number)))
            canvas.panel(cell, theme.RAISED if pointed else theme.PANEL, radius=16)
            emblem = FRect(cell.x + 30, cell.centery - 90, 180, 180)
            _draw_emblem(canvas, emblem, name)
            canvas.text(name.title(), (emblem.right + 30, cell.centery - 34), TITLE)
            at = (emblem.right + 30, cell.centery - 8)
            width = cell.right - emblem.right - 60
            canvas.paragraph(f"{LESSONS[name]}.", at, width, ABOUT)

    def _open(self, name: str, _at: object) -> None:
        if name == "faces":
            self.app.open(Faces(self.app))
        else:
            kind = {"phrase": Phrase, "landscape": Landscape, "picture": Picture}[name]
            lesson = kind(seed=secrets.randbelow(1_000_000))
            self.app.open(scene_for(self.app, lesson))


def _draw_emblem(canvas: Canvas, area: FRect, name: str) -> None:
    canvas.panel(area, theme.INK, radius=14)
    x, y = area.center
    if name == "phrase":
        for row, (text, colour) in enumerate(SAMPLE_GUESSES):
            canvas.text(text, (x, y + 44 * (row - 1)), Style(32, colour, "mono"), "center")
    elif name == "landscape":
        for radius, share in ((76, 0.15), (58, 0.35), (40, 0.6), (22, 0.9)):
            canvas.dot((x, y), radius, theme.mix(theme.INK, theme.BLUE, share))
        for dx, dy in SAMPLE_DOTS:
            canvas.dot((x + dx, y + dy), 4, theme.GOLD)
    elif name == "faces":
        canvas.image(face_picture(SAMPLE_FACE, round(150 * canvas.scale)), (x, y))
    else:
        canvas.polygon([(x - 68, y + 56), (x - 16, y - 62), (x + 34, y + 44)], theme.BLUE)
        canvas.polygon([(x - 14, y + 64), (x + 40, y - 34), (x + 70, y + 52)], theme.VIOLET)
        canvas.polygon([(x - 56, y - 8), (x + 30, y - 6), (x - 20, y + 50)], theme.GOLD)
