"""A small line chart of progress over generations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pygame import FRect

from boxcar.arrays import Floats
from boxcar.model.colour import Colour
from boxcar.render import theme
from boxcar.render.canvas import NOTE, Canvas, Style

LEAST_GENERATIONS = 10
MOST_POINTS = 160
SMALL = Style(13, theme.MUTED)


class Series(NamedTuple):
    name: str
    colour: Colour
    shares: Floats  # of the chart's height, one for each generation


class Chart(NamedTuple):
    area: FRect
    generations: range

    @property
    def plot(self) -> FRect:
        return FRect(self.area.x + 12, self.area.y + 30, self.area.w - 24, self.area.h - 40)

    def generation_at(self, x: float) -> int:
        index = round((x - self.plot.x) / self.plot.w * self._steps)
        return self.generations[min(max(index, 0), len(self.generations) - 1)]

    def draw(self, canvas: Canvas, series: Sequence[Series], marked: int | None = None) -> None:
        plot = self.plot
        canvas.panel(self.area, theme.INK)
        for share in (0, 0.5, 1):
            canvas.fill(FRect(plot.x, plot.y + plot.h * share, plot.w, 1.4), theme.RAISED)
        x = plot.x
        for name, colour, _ in series:
            canvas.dot((x + 4, self.area.y + 15), 4, colour)
            x = canvas.text(name, (x + 13, self.area.y + 15), SMALL).right + 12
        if not self.generations:
            canvas.text("Waiting for the first generation", plot.center, NOTE, "center")
            return
        span = f"{self.generations[0]:,} – {self.generations[-1]:,}"
        canvas.text(span, (plot.right, self.area.y + 15), SMALL, "midright")
        if marked is not None and marked in self.generations:
            x = plot.x + plot.w * self.generations.index(marked) / self._steps
            canvas.fill(FRect(x - 1, plot.y - 3, 2, plot.h + 6), theme.TEXT)
        for _, colour, shares in reversed(series):
            picks = np.linspace(0, len(shares) - 1, min(len(shares), MOST_POINTS)).astype(int)
            xs, ys = (
                plot.x + plot.w * picks / self._steps,
                plot.bottom - plot.h * shares[picks].clip(0, 1),
            )
            points = list(zip(xs.tolist(), ys.tolist(), strict=True))
            canvas.line(points, colour, 2)
            canvas.dot(points[-1], 3, colour)

    @property
    def _steps(self) -> int:
        return max(len(self.generations), LEAST_GENERATIONS) - 1
