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

MOST_SHOWN = 110  # characters
LETTER_WIDTH = 0.62  # of the font's size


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
        ask = partial(self.app.show_dialog, dialog)
        return [Button("New text", ask, key="n", look="primary")]

    def draw_population(self, canvas: Canvas, area: FRect) -> None:
        target = self.lesson.target[:MOST_SHOWN]
        size = min(26.0, (area.w - 110) / len(target) / LETTER_WIDTH)
        letter_width = LETTER_WIDTH * size
        text_width = letter_width * len(target)
        row_height = 1.35 * max(size, 15)
        left = area.centerx - text_width / 2 - 40
        guesses = self._guesses(count=int(area.h / row_height) - 1)
        for row, (text, score) in enumerate([(target, "score"), *guesses]):
            is_target = row == 0
            y = area.y + (row + 0.5) * row_height + (0 if is_target else 6)
            canvas.text(score, (left + text_width + 90, y), NOTE, "midright")
            for column, (char, wanted) in enumerate(zip(text, target, strict=False)):
                if is_target:
                    colour = theme.GOLD
                elif char == wanted:
                    colour = theme.GREEN
                else:
                    colour = theme.MUTED
                canvas.text(char, (left + letter_width * column, y), Style(size, colour, "mono"))

    def _guesses(self, count: int) -> list[tuple[str, str]]:
        """Texts and their scores from the best to the worst, with more from near the best."""
        lesson = self.lesson
        picks = np.linspace(0, 1, count) ** 2 * (len(lesson.genes) - 1)
        guesses = []
        for pick in picks.astype(int):
            score = lesson.scores[pick] + 0  # adding zero turns -0 into 0
            guesses.append((lesson.text(lesson.genes[pick]), f"{score:,.0f}"))
        return guesses
