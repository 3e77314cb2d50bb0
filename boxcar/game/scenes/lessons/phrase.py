"""The phrase lesson: a population of guesses converging."""

from functools import partial

import numpy as np
from pygame import FRect

from boxcar.game.scenes.lessons.lesson_scene import LessonScene
from boxcar.game.ui.dialogs import Naming
from boxcar.game.ui.widgets import Button
from boxcar.lessons.phrase import MAX_LENGTH, Phrase
from boxcar.render import theme
from boxcar.render.canvas import NOTE, Canvas, Style


class PhraseScene(LessonScene[Phrase]):
    title = "Phrase"
    help = (
        "Each gene is one character. A guess scores by how far its characters are from the right "
        "ones, squared, so near misses count. The rows run from the best guess to the worst."
    )

    def remake(self, seed: int) -> Phrase:
        return Phrase(seed, self.lesson.target)

    def buttons(self) -> list[Button]:
        def accept(text: str) -> None:
            self.begin(Phrase(self.lesson.seed, text))

        dialog = Naming("What should it guess?", self.lesson.target, accept, MAX_LENGTH)
        return [Button("New text", partial(self.app.show_dialog, dialog), "n", "primary")]

    def draw_population(self, canvas: Canvas, area: FRect) -> None:
        lesson, target = self.lesson, self.lesson.target[:110]
        size = min(26.0, (area.w - 110) / len(target) / 0.62)
        step = 1.35 * max(size, 15)
        picks = np.linspace(0, 1, int(area.h / step) - 1) ** 2 * (len(lesson.genes) - 1)
        left = area.centerx - 0.31 * size * len(target) - 40
        rows = [
            (lesson.text(lesson.genes[pick]), f"{lesson.scores[pick] + 0:,.0f}")
            for pick in picks.astype(int)
        ]
        for row, (text, score) in enumerate([(target, "score"), *rows]):
            y = area.y + (row + 0.5) * step + 6 * (row > 0)
            canvas.text(score, (left + 0.62 * size * len(target) + 90, y), NOTE, "midright")
            for column, (char, wanted) in enumerate(zip(text, target, strict=False)):
                colour = theme.GOLD if row == 0 else theme.GREEN if char == wanted else theme.MUTED
                canvas.text(char, (left + 0.62 * size * column, y), Style(size, colour, "mono"))
