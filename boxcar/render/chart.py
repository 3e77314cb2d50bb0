"""A small line chart of progress over generations."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from pygame import FRect

from boxcar.arrays import Floats
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.render import theme
from boxcar.render.canvas import NOTE, Canvas, Style

LEAST_GENERATIONS = 10
MOST_POINTS = 160
SCALE_WIDTH = 64
SMALL = Style(13, theme.MUTED)


class Series(NamedTuple):
    name: str
    colour: Colour
    shares: Floats  # of the chart's height, one for each generation; NaN leaves one out


class Chart(NamedTuple):
    area: FRect
    generations: range

    @property
    def plot(self) -> FRect:
        return FRect(
            self.area.x + SCALE_WIDTH,
            self.area.y + 32,
            self.area.w - SCALE_WIDTH - 12,
            self.area.h - 44,
        )

    def generation_at(self, x: float) -> int:
        index = round((x - self.plot.x) / self.plot.w * self._steps)
        return self.generations[min(max(index, 0), len(self.generations) - 1)]

    def draw(
        self,
        canvas: Canvas,
        series: Sequence[Series],
        scale: Mapping[float, str],
        marked: int | None = None,
    ) -> None:
        """`scale` labels some shares of the height."""
        plot = self.plot
        canvas.panel(self.area, theme.INK)
        for share, label in scale.items():
            y = plot.bottom - plot.h * share
            canvas.fill(FRect(plot.x, y, plot.w, 1.4), theme.RAISED)
            canvas.text(label, (plot.x - 7, y), SMALL, "midright", width=SCALE_WIDTH - 9)
        x = self.area.x + 12
        for name, colour, _ in series:
            canvas.dot((x + 4, self.area.y + 15), 4, colour)
            x = canvas.text(name, (x + 13, self.area.y + 15), SMALL).right + 12
        if not self.generations:
            canvas.text("Waiting for the first generation", plot.center, NOTE, "center")
            return
        span = f"{self.generations[0]:,} – {self.generations[-1]:,}"
        canvas.text(span, (plot.right, plot.bottom - 9), SMALL, "midright")
        if marked is not None and marked in self.generations:
            x = plot.x + plot.w * self.generations.index(marked) / self._steps
            canvas.fill(FRect(x - 1, plot.y - 3, 2, plot.h + 6), theme.TEXT)
        for each in reversed(series):
            points = self._points(each.shares)
            canvas.line(points, each.colour, width=2)
            if points:
                canvas.dot(points[-1], 3, each.colour)

    def _points(self, shares: Floats) -> list[Point]:
        """Of a series' line, through evenly spaced generations if there are too many."""
        plot = self.plot
        count = min(len(shares), MOST_POINTS)
        picks = np.linspace(0, len(shares) - 1, count).astype(int)
        picks = picks[np.isfinite(shares[picks])]
        xs = plot.x + plot.w * picks / self._steps
        ys = plot.bottom - plot.h * shares[picks].clip(0, 1)
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    @property
    def _steps(self) -> int:
        return max(len(self.generations), LEAST_GENERATIONS) - 1
