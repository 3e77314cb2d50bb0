"""The picture lesson: an image beside its copy in triangles."""

from pathlib import Path

import pygame
from PIL import Image
from pygame import FRect, Surface

from boxcar.game.scenes.lessons.lesson_scene import LessonScene
from boxcar.game.ui import settings_panel
from boxcar.game.ui.layout import grid
from boxcar.game.ui.widgets import Button
from boxcar.lessons.picture import Picture
from boxcar.render.canvas import BODY, Canvas
from boxcar.storage.files import free_path
from boxcar.storage.saves_folder import EXPORTS

REPAINT_GENERATIONS = 20


class PictureScene(LessonScene[Picture]):
    title = "Picture"
    pace = 400.0
    controls = tuple(
        name for name in settings_panel.EVERYTHING if name not in ("search", "population")
    )
    help = (
        "Sixty translucent triangles. Each generation is a few mutants of a single parent, and the "
        "one most like the image takes its place. Drop any image on the window to copy that."
    )

    def remake(self, seed: int) -> Picture:
        return Picture(seed, self.lesson.target)

    def begin(self, lesson: Picture) -> None:
        super().begin(lesson)
        self._target = Surface((1, 1))
        self._copy = Surface((1, 1))
        self._painted_in = 0

    def take_file(self, path: Path) -> bool:
        self.begin(Picture(self.lesson.seed, path))
        return True

    def buttons(self) -> list[Button]:
        return [Button("Save", self._save, key="s", look="primary")]

    def draw_population(self, canvas: Canvas, area: FRect) -> None:
        lesson = self.lesson
        left, right = grid(area, columns=2, rows=1, gap=18)
        side = round(min(left.w, left.h - 30) * canvas.scale)
        if self._target.width != side:
            self._target = _surface(lesson.target.resize((side, side)))
        if self._copy.width != side or lesson.generation - self._painted_in >= REPAINT_GENERATIONS:
            self._copy = _surface(lesson.paint(lesson.genes[0], side))
            self._painted_in = lesson.generation
        for image, caption, cell in (
            (self._target, "The image; drop your own here", left),
            (self._copy, f"Triangles: {lesson.status()}", right),
        ):
            place = canvas.image(image, (cell.centerx, cell.centery - 15))
            canvas.text(caption, (cell.centerx, place.bottom + 20), BODY, "center")

    def _save(self) -> None:
        path = free_path(EXPORTS, "picture", ".png")
        self.lesson.save(path)
        self.app.notices.show("The picture is saved", file=path)


def _surface(image: Image.Image) -> Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB")
