"""A run's progress, generation by generation."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes

from boxcar.export import plots
from boxcar.model.colour import Colour
from boxcar.model.generation import Generation, Scores
from boxcar.model.outcome import Outcome
from boxcar.render import theme


def progress_plot(history: Sequence[Generation]) -> bytes:
    """A PNG. Once cars finish, their times get a panel, since distances then stop improving."""
    numbers, scores = [g.number for g in history], [g.scores for g in history]
    has_times, has_scores = any(g.outcome.finished for g in history), any(scores)
    heights = [4, *[4] * (has_times + has_scores), 2]
    figure = plots.new_figure(10, 0.8 + 0.5 * sum(heights))
    distance, *middle, diversity = figure.subplots(
        len(heights), 1, sharex=True, height_ratios=heights
    )

    def line(axes: Axes, label: str, colour: Colour, value: Callable[[Generation], float]) -> None:
        marker = "." * (len(history) < 60)
        axes.plot(
            numbers, list(map(value, history)), color=theme.css(colour), label=label, marker=marker
        )

    line(
        distance, "median car (of scores: mean and spread)", theme.BLUE, lambda g: g.median_distance
    )
    line(distance, "best car", theme.GREEN, lambda g: g.outcome.distance)
    line(distance, "champion", theme.GOLD, lambda g: g.champion_outcome.distance)
    plots.style(distance, "", "Distance (m)")
    if has_times:
        line(middle[0], "", theme.GREEN, lambda g: _finish_time(g.outcome))
        line(middle[0], "", theme.GOLD, lambda g: _finish_time(g.champion_outcome))
        middle[0].invert_yaxis()
        plots.style(middle[0], "", "Finish time (s)")
    if has_scores:
        best, mean, spread = np.array([each or Scores(*[math.nan] * 3) for each in scores]).T
        middle[-1].fill_between(
            numbers,
            mean - spread,
            mean + spread,
            color=theme.css(theme.BLUE),
            alpha=0.2,
            linewidth=0,
        )
        middle[-1].plot(numbers, mean, theme.css(theme.BLUE), numbers, best, theme.css(theme.GREEN))
        plots.style(middle[-1], "", "Score")
    variety = [g.diversity for g in history]
    diversity.fill_between(numbers, variety, color=theme.css(theme.VIOLET), alpha=0.6, linewidth=0)
    diversity.xaxis.get_major_locator().set_params(integer=True)
    plots.style(diversity, "Generation", "Diversity")
    plots.add_legend(figure, distance)
    return plots.png(figure)


def _finish_time(outcome: Outcome) -> float:
    return outcome.time if outcome.finished else math.nan
