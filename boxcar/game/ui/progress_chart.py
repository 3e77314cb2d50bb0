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
    lines = score_lines if as_scores else progress_lines
    series, scale = lines(run_record, span) if span else ([], {})
    Chart(area, span).draw(canvas, series, scale, marked)


def progress_lines(run_record: RunRecord, span: range) -> tuple[list[Series], dict[float, str]]:
    """The lines, and the labels of their scale."""
    best_distances, best_times = run_record.best_drives(span, "best")
    champion_distances, champion_times = run_record.best_drives(span, "champion")
    length = shown_length(run_record.stage_in(span.start).home, best_distances.max())
    times = np.concatenate([best_times, champion_times])
    times = times[np.isfinite(times)]
    finish = 1.0  # the height of the finish line
    slowest = 0.0  # s, the time that is drawn at that height
    gain = 1.0  # s from there to the top
    scale = {0.0: "0 m", 0.5: f"{length / 2:,.0f} m", 1.0: f"{length:,.0f} m"}
    if len(times):
        # A few slow first finishes would otherwise squash all the later gains together.
        finish = FINISH_HEIGHT
        fastest = times.min()
        slowest = max(np.percentile(times, 92), 1.02 * fastest)
        gain = slowest - fastest
        halfway = {(1 + finish) / 2: f"{slowest - gain / 2:.1f} s"}
        scale = {0.0: "0 m", finish: "finish", 1.0: f"{fastest:.1f} s"} | halfway

    def heights(distances: Floats, seconds: Floats) -> Floats:
        above = np.nan_to_num((slowest - seconds) / gain).clip(0)
        shares: Floats = finish * distances / length + (1 - finish) * above
        return shares

    median = _column(run_record, "median_distance", span)
    diversity = _column(run_record, "diversity", span)
    series = [
        Series("Best", theme.GREEN, heights(best_distances, best_times)),
        Series("Champion", theme.GOLD, heights(champion_distances, champion_times)),
        Series("Median", theme.BLUE, finish * median / length),
        Series("Variety", theme.VIOLET, finish * diversity),
    ]
    return series, scale


def score_lines(run_record: RunRecord, span: range) -> tuple[list[Series], dict[float, str]]:
    best = _column(run_record, "best_score", span)
    mean = _column(run_record, "mean_score", span)
    spread = _column(run_record, "score_spread", span)
    low = (mean - spread).min()
    height = (best.max() - low) or 1
    series = [
        Series("Best score", theme.GREEN, (best - low) / height),
        Series("Mean", theme.BLUE, (mean - low) / height),
        Series("Mean less spread", theme.VIOLET, (mean - spread - low) / height),
    ]
    scale = {share: f"{low + share * height:.4g}" for share in (0.0, 0.5, 1.0)}
    return series, scale


def _column(run_record: RunRecord, name: str, span: range) -> Floats:
    return run_record.history.column(name)[span.start : span.stop]
