"""A run, generation by generation: each one's best car against the ghost of the champion."""

from pygame import Event

from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.scenes.run_panels.buttons import export_button, inspect_button, sharing_buttons
from boxcar.game.scenes.run_panels.captions import detail_of, title_of
from boxcar.game.scenes.run_panels.dock import DOCK_HEIGHT, RunDock
from boxcar.game.scenes.run_panels.viewer import GenerationViewer
from boxcar.game.ui.layout import cut_bottom
from boxcar.game.ui.widgets import Widgets
from boxcar.render.canvas import Canvas
from boxcar.training.run_record import RunRecord


class RunReplay(Scene):
    help = (
        "Each generation's best car drives against a ghost of the champion. Ticks under the map "
        "show where its rivals ended. Click the chart to "
        "revisit any generation, and turn the wheel to zoom."
    )

    def __init__(self, app: App, run_record: RunRecord) -> None:
        super().__init__(app)
        self.run_record = run_record
        self.viewer = GenerationViewer(app, run_record)
        self.dock = RunDock(app, self.viewer, go_to=self.viewer.go_to, skip=self.viewer.advance)

    def update(self, elapsed: float) -> None:
        viewer = self.viewer
        viewer.update(elapsed)
        if viewer.has_played_out:
            viewer.advance()
        viewer.load_wanted(ready=len(self.run_record.history), drives_of=viewer.best_and_champion)

    def handle(self, event: Event) -> None:
        self.viewer.handle(event)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        app, viewer = self.app, self.viewer
        bar_buttons = [export_button(app, viewer)]
        below = self.top_bar(canvas, ui, title_of(viewer), detail_of(viewer), bar_buttons)
        area, dock = cut_bottom(below, DOCK_HEIGHT)
        waiting = "" if len(self.run_record.history) else "This run has no generations yet"
        viewer.draw(canvas, ui, area, waiting)
        dock_buttons = [inspect_button(app, viewer), *sharing_buttons(app, viewer)]
        self.dock.draw(canvas, ui, dock, dock_buttons)
