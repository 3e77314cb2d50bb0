"""The landscape lesson: dots on a map of fitness."""

import numpy as np
import pygame
from pygame import FRect, Surface

from boxcar.game.scenes.lessons.lesson_scene import LessonScene
from boxcar.game.ui.settings_panel import Control
from boxcar.lessons.landscape import Landscape
from boxcar.lessons.names import LANDSCAPES
from boxcar.render import theme
from boxcar.render.canvas import BODY, FIGURE, NOTE, Canvas


class LandscapeScene(LessonScene[Landscape]):
    title = "Landscape"
    help = (
        "Each dot has two traits, from -10 to 10, which place it on the map. Bright ground is "
        "fit. Try a small mutation size on many peaks, or strong selection on the moving one."
    )
    MAP = 96  # samples a side

    def remake(self, seed: int) -> Landscape:
        return Landscape(seed, self.lesson.kind)

    def own_controls(self) -> list[Control]:
        def choose(kind: str) -> None:
            self.lesson.kind = kind
            self.restart()

        return [
            Control("Map", self.lesson.kind, list(LANDSCAPES), choose, LANDSCAPES[self.lesson.kind])
        ]

    def begin(self, lesson: Landscape) -> None:
        super().begin(lesson)
        self._painted: tuple[object, Surface] | None = None

    def draw_population(self, canvas: Canvas, area: FRect) -> None:
        lesson, side = self.lesson, min(area.size)
        square = FRect(area.x + (area.w - 220 - side) / 2, area.y, side, side)
        key = lesson.generation, canvas.pixels(square).size
        if self._painted is None or self._painted[0] != key:
            self._painted = key, self._paint(Canvas(Surface(key[1], depth=32), canvas.scale))
        canvas.image(self._painted[1], square.topleft, "topleft")
        x = square.right + 28
        canvas.paragraph(
            "Across and up are the two traits, from −10 to 10. Bright ground is fit.",
            (x, area.y),
            200,
            BODY,
        )
        for row, (name, score) in enumerate(
            (("Best", lesson.scores[0]), ("Mean", lesson.scores.mean()))
        ):
            canvas.text(f"{name} fitness", (x, area.y + 120 + 28 * row), NOTE)
            canvas.text(f"{score:.3f}", (x + 110, area.y + 120 + 28 * row), FIGURE)

    def _paint(self, canvas: Canvas) -> Surface:
        lesson, size = self.lesson, canvas.surface.get_size()
        points = (np.indices((self.MAP, self.MAP)).reshape(2, -1).T + 0.5) / self.MAP
        heights = lesson.fitness(points, lesson.genes).reshape(self.MAP, self.MAP)[:, ::-1]
        ramp = np.array([theme.PANEL, theme.rgb("33508f"), theme.BLUE, theme.ICE])
        pixels = np.stack(
            [np.interp(heights, (0, 0.3, 0.75, 1), channel) for channel in ramp.T], -1
        )
        image = pygame.image.frombytes(
            pixels.astype(np.uint8).swapaxes(0, 1).tobytes(), (self.MAP,) * 2, "RGB"
        )
        canvas.surface.blit(pygame.transform.smoothscale(image, size), (0, 0))
        for x, y in (lesson.genes * canvas.area.size).tolist():
            canvas.dot((x, canvas.area.h - y), 2, theme.rgb("ff7a3d"))
        return canvas.surface
