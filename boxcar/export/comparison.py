"""The plot and the CSV of a comparison."""

import csv
import io
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from boxcar.export import plots
from boxcar.render.theme import css
from boxcar.storage.files import csv_text, write_atomic
from boxcar.training.compare import Reading, Summary

FILES = "comparison.csv", "comparison.png"


def write_comparison(
    readings: Sequence[Reading], table: Sequence[Summary], folder: Path, unit: str
) -> tuple[Path, Path]:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["search", *Reading._fields[1:]])
    writer.writerows(r._replace(label=csv_text(r.label), track=csv_text(r.track)) for r in readings)
    csv_path, plot_path = (folder / name for name in FILES)
    write_atomic(csv_path, text.getvalue().encode())
    write_atomic(plot_path, _plot(table, unit))
    return csv_path, plot_path


def _plot(table: Sequence[Summary], unit: str) -> bytes:
    figure = plots.new_figure(9, 3.8)
    labels = list(dict.fromkeys(summary.label for summary in table))
    measures = {"score": f"Score, in {unit}", "finish_rate": "Finish rate"}
    for index, (measure, title) in enumerate(measures.items(), start=1):
        axes = figure.add_subplot(1, 2, index)
        for label, colour in zip(labels, cycle(map(css, plots.SERIES))):
            rows = [summary for summary in table if summary.label == label]
            drives = [row.drives for row in rows]
            median, low, high = zip(*(getattr(row, measure) for row in rows), strict=True)
            axes.plot(drives, median, "o-", color=colour, label="entrant")
            axes.fill_between(drives, low, high, color=colour, alpha=0.18, linewidth=0)
        axes.set_xscale("log")
        drives = sorted({summary.drives for summary in table})
        axes.set_xticks(drives, [f"{count:,}" for count in drives])
        axes.minorticks_off()
        plots.style(axes, "Drives", title)
    plots.add_legend(figure, axes, labels)
    return plots.png(figure)
