"""The plots and the tables of a comparison."""

from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from boxcar.contests.comparison import Comparison, Difference, Reading, spent_by
from boxcar.export import plots
from boxcar.storage.files import write_atomic
from boxcar.storage.tables import write_table

FILES = {
    "csv": "comparison.csv",
    "plot": "comparison.png",
    "svg": "comparison.svg",
    "pdf": "comparison.pdf",
    "differences_csv": "differences.csv",
}


def write_comparison(comparison: Comparison, folder: Path) -> dict[str, Path]:
    paths = {key: folder / name for key, name in FILES.items()}
    write_table(paths["csv"], ["search", *Reading._fields[1:]], comparison.readings)
    write_table(
        paths["differences_csv"], ["search", *Difference._fields[1:]], comparison.differences
    )
    write_atomic(paths["plot"], plots.png(comparison_figure(comparison, plots.GAME)))
    for_print = comparison_figure(comparison, plots.PAPER)
    for kind in ("svg", "pdf"):
        write_atomic(paths[kind], plots.picture(for_print, kind))
    return paths


def comparison_figure(comparison: Comparison, look: plots.Look) -> Figure:
    table, differences = comparison.summaries, comparison.differences
    labels = list(dict.fromkeys(summary.label for summary in table))
    titles = {"score": f"Median score ({comparison.unit})"}
    if any(summary.mean_finish_rate for summary in table):
        titles["finish_rate"] = "Median finish rate"
    if differences:
        titles["difference"] = f"Mean gain over {labels[0]:.24}"
    figure = plots.new_figure(1 + 3 * len(titles), 3.4, look)
    panels = figure.subplots(1, len(titles), squeeze=False)[0]
    for axes, (measure, title) in zip(panels, titles.items(), strict=True):
        for label, colour, marker in zip(labels, cycle(look.series), cycle("os^Dv")):
            rows: list[tuple[float | None, ...]]
            if measure == "difference":
                rows = [
                    (spent_by(d).amount, d.mean, d.low, d.high)
                    for d in differences
                    if d.label == label
                ]
            else:
                rows = [
                    (spent_by(s).amount, *getattr(s, measure)) for s in table if s.label == label
                ]
            spent, middle, low, high = np.array(rows, float).reshape(-1, 4).T
            axes.plot(spent, middle, marker=marker, markersize=4, color=colour, label="entrant")
            axes.fill_between(spent, low, high, color=colour, alpha=0.18, linewidth=0)
        if measure == "difference":
            axes.axhline(0, color=look.series[0], linewidth=1)
        axes.set_xscale("log")
        ticks = sorted({spent_by(summary).amount for summary in table})
        axes.set_xticks(ticks, [f"{count:,.0f}" for count in ticks])
        axes.minorticks_off()
        plots.style(axes, comparison.budget.unit.capitalize(), title, look)
    plots.add_legend(figure, panels[0], labels, look)
    return figure
