"""Stands in until the training thread has opened a run."""

from collections.abc import Callable

from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scene import Scene
from boxcar.game.ui.widgets import Widgets
from boxcar.render import theme
from boxcar.render.canvas import HEADING, Canvas
from boxcar.training.run import Run


class OpeningRun(Scene):
    def __init__(self, app: App, training: TrainingThread, then: Callable[[Run], object]) -> None:
        """`then` is called with the open run, and must replace this scene."""
        super().__init__(app)
        self._training = training
        self._then = then

    def update(self, elapsed: float) -> None:
        if self._training.run:
            self._then(self._training.run)
        elif self._training.error:
            self.app.back()

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        area = self.top_bar(canvas, ui, "Evolve")
        canvas.text("Opening the run…", area.center, HEADING, "center")

    def leave(self) -> None:
        self._training.close()
