"""A run's chart, which the player clicks to revisit a generation."""

from collections.abc import Callable

from pygame import FRect

from boxcar.game.scenes.run_panels.viewer import GenerationViewer
from boxcar.game.ui.progress_chart import draw_progress
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.geometry import Point
from boxcar.render.canvas import CachedDrawing, Canvas
from boxcar.render.chart import Chart


class RunChart:
    def __init__(self, viewer: GenerationViewer, go_to: Callable[[int], object]) -> None:
        self._viewer = viewer
        self._go_to = go_to
        self.as_scores = "fitness" in viewer.run_record.custom
        self._drawing = CachedDrawing()

    def draw(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        run_record = self._viewer.run_record
        number = self._viewer.number
        span = self._revealed_span()
        chart = Chart(area, span)

        def paint() -> None:
            draw_progress(canvas, area, run_record, span, marked=number, as_scores=self.as_scores)

        def revisit(point: Point) -> None:
            if span:
                self._go_to(chart.generation_at(point[0]))

        self._drawing.draw(canvas, area, key=(span, number, self.as_scores), paint=paint)
        if run_record.history.has_scores:
            switch = Button("Scores", self._switch, "z", look="on" if self.as_scores else "")
            ui.button(FRect(area.right - 76, area.y + 4, 72, 22), switch)
        ui.zone("Chart", chart.plot.inflate(20, 16), press=revisit, drag=revisit)

    def _revealed_span(self) -> range:
        """Training ahead must not give itself away."""
        viewer = self._viewer
        span = viewer.run_record.comparable_span(viewer.number)
        revealed = max(viewer.revealed, viewer.number + 1)
        return range(span.start, min(span.stop, revealed))

    def _switch(self) -> None:
        self.as_scores = not self.as_scores
