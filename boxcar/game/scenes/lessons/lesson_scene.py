"""What the lessons that run by themselves share: pace, controls and a chart."""

import time
from abc import abstractmethod
from typing import Generic, TypeVar

import numpy as np
from pygame import FRect

from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.ui import settings_panel
from boxcar.game.ui.layout import PAD, cut_bottom, cut_right, padded
from boxcar.game.ui.lesson_guide import draw_guide
from boxcar.game.ui.settings_panel import Control, SettingsPanel, search_controls
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.lessons.base import Lesson
from boxcar.lessons.names import GUIDES
from boxcar.render import theme
from boxcar.render.canvas import Canvas
from boxcar.render.chart import Chart, Series

L = TypeVar("L", bound=Lesson)
FRAME_SHARE = 0.007  # s of each frame that may go on evolving
CHART_HEIGHT = 150


class LessonScene(Scene, Generic[L]):
    title = ""
    pace = 8.0  # generations a second, slow enough to follow
    controls: tuple[str, ...] = settings_panel.EVERYTHING

    def __init__(self, app: App, lesson: L) -> None:
        super().__init__(app)
        self.paused = False
        self.fast = False
        self._panel = SettingsPanel()
        self._due = 0.0  # generations that it is behind its pace
        self.begin(lesson)

    @abstractmethod
    def remake(self, seed: int) -> L:
        """The same problem, from the beginning."""

    @abstractmethod
    def draw_population(self, canvas: Canvas, area: FRect) -> None: ...

    def buttons(self) -> list[Button]:
        return []

    def own_controls(self) -> list[Control]:
        return []

    def begin(self, lesson: L) -> None:
        self.lesson = lesson
        lesson.step()

    def restart(self) -> None:
        """With the operators that the player has chosen."""
        lesson = self.remake(self.lesson.seed + 1)
        lesson.use(self.lesson.options)
        self.begin(lesson)

    def update(self, elapsed: float) -> None:
        if self.paused:
            self._due = 0.0
            return
        most_due = 1 + self.pace / 30  # so that it does not race after a slow frame
        self._due = min(self._due + elapsed * self.pace, most_due)
        deadline = time.perf_counter() + FRAME_SHARE
        while (self._due >= 1 or self.fast) and not self.lesson.solved:
            self.lesson.step()
            self._due = max(self._due - 1, 0)
            if time.perf_counter() > deadline:
                break

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        lesson = self.lesson
        canvas.fill(canvas.area, theme.PANEL)
        buttons = [
            Button("Play" if self.paused else "Pause", self._toggle_pause, key="space"),
            Button("Turbo", self._toggle_turbo, key="t", look="on" if self.fast else ""),
            Button("Restart", self.restart, key="r"),
            *self.buttons(),
        ]
        state = "solved in generation" if lesson.solved else "generation"
        detail = f"{state} {lesson.generation - 1:,}"
        below_bar = self.top_bar(canvas, ui, self.title, detail, buttons)
        area, side = cut_right(below_bar, settings_panel.WIDTH)

        controls = [
            *self.own_controls(),
            *search_controls(lesson.options, lesson.change, self.controls),
        ]
        self._panel.draw(canvas, ui, side, "Experiment", controls)

        below_guide = draw_guide(canvas, area, GUIDES[self.title.lower()])
        stage, chart = cut_bottom(padded(below_guide), CHART_HEIGHT)
        stage.h -= PAD
        canvas.panel(stage, theme.INK)
        self.draw_population(canvas, padded(stage, 18))
        self._draw_chart(canvas, chart)

    def _draw_chart(self, canvas: Canvas, area: FRect) -> None:
        history = self.lesson.history
        best = np.array(history["best"])
        median = np.array(history["median"])
        low = median.min()
        spread = (best.max() - low) or 1
        series = [
            Series("Best", theme.GOLD, (best - low) / spread),
            Series("Median", theme.BLUE, (median - low) / spread),
            Series("Variety", theme.VIOLET, np.array(history["diversity"])),
        ]
        decimals = 2 if spread < 10 else 0
        scale = {share: f"{low + share * spread:,.{decimals}f}" for share in (0, 0.5, 1)}
        Chart(area, range(self.lesson.generation)).draw(canvas, series, scale)

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _toggle_turbo(self) -> None:
        self.fast = not self.fast
