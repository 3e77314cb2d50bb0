"""A run's progress, generation by generation."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from boxcar.export import plots
from boxcar.model.generation import Generation, Scores
from boxcar.model.outcome import Outcome
from boxcar.render import theme

BLUE = theme.css(theme.BLUE)
GREEN = theme.css(theme.GREEN)
GOLD = theme.css(theme.GOLD)
VIOLET = theme.css(theme.VIOLET)
MOST_MARKED = 59  # generations; more than this get no dots
NO_SCORES = Scores(math.nan, math.nan, math.nan)


def progress_plot(history: Sequence[Generation]) -> bytes:
    """A PNG. Once cars finish, their times get a panel, since distances then stop improving."""
    panels = [_plot_distances]
    if any(generation.outcome.finished for generation in history):
        panels.append(_plot_times)
    if any(generation.scores for generation in history):
        panels.append(_plot_scores)
    panels.append(_plot_diversity)

    heights = [2 if panel is _plot_diversity else 4 for panel in panels]
    figure = plots.new_figure(width=10, height=0.8 + 0.5 * sum(heights))
    all_axes = figure.subplots(len(panels), 1, sharex=True, height_ratios=heights)
    for plot, axes in zip(panels, all_axes, strict=True):
        plot(axes, history)
    plots.add_legend(figure, all_axes[0])
    return plots.png(figure)


def _plot_distances(axes: Axes, history: Sequence[Generation]) -> None:
    median = [generation.median_distance for generation in history]
    best = [generation.outcome.distance for generation in history]
    champion = [generation.champion_outcome.distance for generation in history]
    _line(axes, history, median, BLUE, label="median car (of scores: mean and spread)")
    _line(axes, history, best, GREEN, label="best car")
    _line(axes, history, champion, GOLD, label="champion")
    plots.style(axes, x_label="", y_label="Distance (m)")


def _plot_times(axes: Axes, history: Sequence[Generation]) -> None:
    best = [_finish_time(generation.outcome) for generation in history]
    champion = [_finish_time(generation.champion_outcome) for generation in history]
    _line(axes, history, best, GREEN)
    _line(axes, history, champion, GOLD)
    axes.invert_yaxis()
    plots.style(axes, x_label="", y_label="Finish time (s)")


def _plot_scores(axes: Axes, history: Sequence[Generation]) -> None:
    numbers = _numbers(history)
    best, mean, spread = np.array([generation.scores or NO_SCORES for generation in history]).T
    axes.fill_between(numbers, mean - spread, mean + spread, color=BLUE, alpha=0.2, linewidth=0)
    axes.plot(numbers, mean, color=BLUE)
    axes.plot(numbers, best, color=GREEN)
    plots.style(axes, x_label="", y_label="Score")


def _plot_diversity(axes: Axes, history: Sequence[Generation]) -> None:
    diversity = [generation.diversity for generation in history]
    axes.fill_between(_numbers(history), diversity, color=VIOLET, alpha=0.6, linewidth=0)
    axes.locator_params(axis="x", integer=True)
    plots.style(axes, x_label="Generation", y_label="Diversity")


def _line(
    axes: Axes, history: Sequence[Generation], values: list[float], colour: str, label: str = ""
) -> None:
    marker = "." if len(history) <= MOST_MARKED else ""
    axes.plot(_numbers(history), values, color=colour, label=label, marker=marker)


def _numbers(history: Sequence[Generation]) -> list[int]:
    return [generation.number for generation in history]


def _finish_time(outcome: Outcome) -> float:
    return outcome.time if outcome.finished else math.nan
