"""Stands in until the training thread has opened a run."""

from boxcar.expedition.run import ExpeditionRun
from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scene import Scene
from boxcar.game.scenes.expedition.live_expedition import LiveExpedition
from boxcar.game.scenes.live_run import LiveRun
from boxcar.game.ui.widgets import Widgets
from boxcar.render import theme
from boxcar.render.canvas import HEADING, Canvas


class OpeningRun(Scene):
    def __init__(self, app: App, training: TrainingThread) -> None:
        super().__init__(app)
        self._training = training

    def update(self, elapsed: float) -> None:
        if run := self._training.run:
            if isinstance(run, ExpeditionRun):
                self.app.scenes[-1] = LiveExpedition(self.app, self._training, run)
            else:
                self.app.scenes[-1] = LiveRun(self.app, self._training, run)
        elif self._training.error:
            self.app.back()

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        canvas.text(
            "Opening the run…", self.top_bar(canvas, ui, "Evolve").center, HEADING, "center"
        )

    def leave(self) -> None:
        self._training.close()
