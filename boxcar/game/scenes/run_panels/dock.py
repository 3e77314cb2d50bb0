"""The strip below a run's replay: its chart, the playback controls, its leaders and buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from boxcar.game.app import App
from boxcar.game.scenes.run_panels.chart import RunChart
from boxcar.game.scenes.run_panels.viewer import GenerationViewer
from boxcar.game.ui.layout import ROW, padded
from boxcar.game.ui.run_leaders import RunLeaders
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.render import theme
from boxcar.render.canvas import Canvas

DOCK_HEIGHT = 156
CHART_WIDTH = 440


class RunDock:
    def __init__(
        self,
        app: App,
        viewer: GenerationViewer,
        go_to: Callable[[int], object],
        skip: Callable[[], object],
    ) -> None:
        """`go_to` is called with a generation that the player asks for, and `skip` for the next."""
        self._viewer = viewer
        self._go_to = go_to
        self._skip = skip
        self.chart = RunChart(viewer, go_to)
        self.leaders = RunLeaders(viewer.run_record, app.task_pool)
        viewer.on_show = self.leaders.show

    def draw(self, canvas: Canvas, ui: Widgets, area: FRect, buttons: Sequence[Button]) -> None:
        canvas.fill(area, theme.PANEL)
        inner = padded(area)
        self.chart.draw(canvas, ui, FRect(inner.topleft, (CHART_WIDTH, inner.h)))
        desk = FRect(inner.x + CHART_WIDTH + 16, inner.y, inner.w - CHART_WIDTH - 16, inner.h)
        go_back = partial(self._go_to, self._viewer.wanted - 1)
        previous = Button("Previous", go_back, "p", hint="Previous generation")
        skip = Button("Skip", self._skip, "n", hint="Next generation")
        self._viewer.replay_view.playback.draw(canvas, ui, desk, previous, skip)
        ui.row(FRect(desk.x, desk.bottom - ROW, desk.w, ROW), buttons)
        leaders = FRect(desk.x, desk.y + ROW + 8, desk.w, 40)
        self.leaders.draw(canvas, ui, leaders, has_ended=self._result_is_out(), go_to=self._go_to)

    def _result_is_out(self) -> bool:
        if not self._viewer.individuals:  # turbo shows the champion alone
            return True
        view = self._viewer.replay_view
        return view.drives[0].has_ended(view.playback.time)
