"""A run's progress. Its lines climb through distance, and past the finish through time."""

import numpy as np
from pygame import FRect

from boxcar.arrays import Floats
from boxcar.render import theme
from boxcar.render.canvas import Canvas
from boxcar.render.chart import Chart, Series
from boxcar.render.hud import shown_length
from boxcar.training.run_record import RunRecord

FINISH_HEIGHT = 0.35  # of the chart, once there are times to show above it


def draw_progress(
    canvas: Canvas, area: FRect, run_record: RunRecord, span: range, marked: int, as_scores: bool
) -> None:
    series, scale = (
        (score_lines if as_scores else progress_lines)(run_record, span) if span else ([], {})
    )
    Chart(area, span).draw(canvas, series, scale, marked)


def progress_lines(run_record: RunRecord, span: range) -> tuple[list[Series], dict[float, str]]:
    """The lines, and the labels of their scale."""
    history, part = run_record.history, slice(span.start, span.stop)
    best, champion = (run_record.best_drives(span, whose) for whose in ("best", "champion"))
    length = shown_length(run_record.evaluation_in(span.start).home, best[0].max())
    times = np.concatenate([best[1], champion[1]])
    times = times[np.isfinite(times)]
    finish, slowest, gain = 1.0, 0.0, 1.0
    scale = {0.0: "0 m", 0.5: f"{length / 2:,.0f} m", 1.0: f"{length:,.0f} m"}
    if len(times):
        # A few slow first finishes would otherwise squash all the later gains together.
        finish, fastest = FINISH_HEIGHT, times.min()
        slowest = max(np.percentile(times, 92), 1.02 * fastest)
        gain = slowest - fastest
        halfway = {(1 + finish) / 2: f"{slowest - gain / 2:.1f} s"}
        scale = {0.0: "0 m", finish: "finish", 1.0: f"{fastest:.1f} s"} | halfway

    def heights(distances: Floats, seconds: Floats) -> Floats:
        above = np.nan_to_num((slowest - seconds) / gain).clip(0)
        shares: Floats = finish * distances / length + (1 - finish) * above
        return shares

    return [
        Series("Best", theme.GREEN, heights(*best)),
        Series("Champion", theme.GOLD, heights(*champion)),
        Series("Median", theme.BLUE, finish * history.column("median_distance")[part] / length),
        Series("Variety", theme.VIOLET, finish * history.column("diversity")[part]),
    ], scale


def score_lines(run_record: RunRecord, span: range) -> tuple[list[Series], dict[float, str]]:
    best, mean, spread = (
        run_record.history.column(name)[span.start : span.stop]
        for name in ("best_score", "mean_score", "score_spread")
    )
    low = (mean - spread).min()
    height = best.max() - low or 1
    return [
        Series("Best score", theme.GREEN, (best - low) / height),
        Series("Mean", theme.BLUE, (mean - low) / height),
        Series("Mean less spread", theme.VIOLET, (mean - spread - low) / height),
    ], {share: f"{low + share * height:.4g}" for share in (0.0, 0.5, 1.0)}
