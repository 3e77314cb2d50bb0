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

GROUND_HEIGHTS = (0, 0.3, 0.75, 1)
GROUND_COLOURS = (theme.PANEL, theme.rgb("33508f"), theme.BLUE, theme.ICE)  # at those heights
DOT_COLOUR = theme.rgb("ff7a3d")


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

        control = Control(
            label="Map",
            value=self.lesson.kind,
            stops=list(LANDSCAPES),
            set=choose,
            explanation=LANDSCAPES[self.lesson.kind],
        )
        return [control]

    def begin(self, lesson: Landscape) -> None:
        super().begin(lesson)
        self._picture = Surface((0, 0))
        self._painted_in: int | None = None  # the generation that the picture shows

    def draw_population(self, canvas: Canvas, area: FRect) -> None:
        lesson = self.lesson
        side = min(area.size)
        square = FRect(area.x + (area.w - 220 - side) / 2, area.y, side, side)
        size = canvas.pixels(square).size
        if self._painted_in != lesson.generation or self._picture.get_size() != size:
            self._picture = self._paint(Canvas(Surface(size, depth=32), canvas.scale))
            self._painted_in = lesson.generation
        canvas.image(self._picture, square.topleft, "topleft")

        x = square.right + 28
        legend = "Across and up are the two traits, from −10 to 10. Bright ground is fit."
        canvas.paragraph(legend, (x, area.y), width=200, style=BODY)
        figures = {"Best fitness": lesson.scores[0], "Mean fitness": lesson.scores.mean()}
        for row, (name, score) in enumerate(figures.items()):
            y = area.y + 120 + 28 * row
            canvas.text(name, (x, y), NOTE)
            canvas.text(f"{score:.3f}", (x + 110, y), FIGURE)

    def _paint(self, canvas: Canvas) -> Surface:
        ground = pygame.transform.smoothscale(self._ground(), canvas.surface.get_size())
        canvas.surface.blit(ground, (0, 0))
        for x, y in (self.lesson.genes * canvas.area.size).tolist():
            canvas.dot((x, canvas.area.h - y), 2, DOT_COLOUR)
        return canvas.surface

    def _ground(self) -> Surface:
        """The map of fitness, with one pixel for each sample."""
        middles = (np.arange(self.MAP) + 0.5) / self.MAP
        xs, ys = np.meshgrid(middles, middles[::-1])  # a picture's rows run from the top down
        points = np.column_stack([xs.ravel(), ys.ravel()])
        heights = self.lesson.fitness(points, crowd=self.lesson.genes)
        channels = np.array(GROUND_COLOURS).T  # red, green and blue
        shades = [np.interp(heights, GROUND_HEIGHTS, channel) for channel in channels]
        pixels = np.column_stack(shades).astype(np.uint8)
        return pygame.image.frombytes(pixels.tobytes(), (self.MAP, self.MAP), "RGB")
