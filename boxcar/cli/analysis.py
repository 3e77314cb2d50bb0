"""`boxcar compare` and `boxcar report`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boxcar.cli import options
from boxcar.cli.output import note, progress_bar, say, say_json, say_table
from boxcar.errors import BoxCarError
from boxcar.search.options import SEARCHES

if TYPE_CHECKING:
    from boxcar.training.compare import Estimate, Summary
    from boxcar.training.run_request import Request

HEADINGS = "Search", "Drives", "Score (95% interval)", "Finish rate", "Mean score", "Mean rate"
ABOUT_SCORES = {
    "track lengths": ", plus up to 0.25 for finishing fast",
    "levels cleared": ", and the finish rate is their share of the levels met",
}


@click.command()
@click.argument("entrants", metavar="[SEARCH | FILE.toml]...", nargs=-1)
@click.option("--track", multiple=True, metavar="T", help=f"{options.TRACK_HELP} [classic]")
@options.track_shape
@options.rule_options
@options.expedition
@click.option("--seeds", type=click.IntRange(1, 10_000), default=8, help="Runs of each. [8]")
@click.option("--seed", type=click.IntRange(0, 10**15), default=1, help="The first seed. [1]")
@click.option("--drives", type=click.IntRange(16), default=1000, help="For each run. [1000]")
@click.option("--out", type=options.PATH, metavar="DIR", help="For the plot and the CSV.")
@options.force
@options.workers
@options.cluster
@options.as_json
def compare(
    entrants: tuple[str, ...],
    seeds: int,
    seed: int,
    drives: int,
    out: Path | None,
    force: bool,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Compare searches or config files at an equal number of drives.

    Champions are judged on fresh nudged starts. Each seed gets its own track of the family,
    unless --track names a seed or a file. With no entrants: dependable against classic.
    """
    from boxcar.export.comparison import FILES, write_comparison
    from boxcar.model.text import one_line
    from boxcar.parallel.open_evaluator import open_evaluator
    from boxcar.storage.files import free_path, require_writable
    from boxcar.storage.saves_folder import EXPORTS
    from boxcar.training.compare import MILESTONES, attempts, run_attempts, score_unit, summaries

    requests = {
        one_line(name): _request(name, flags) for name in entrants or ("dependable", "classic")
    }
    evaluations = [request.evaluation for request in requests.values()]
    if len({(evaluation.tracks, evaluation.settings.rules) for evaluation in evaluations}) > 1:
        raise BoxCarError("the entrants have different tracks or rules; give them all the same")
    out = out or free_path(EXPORTS, "comparison")
    for name in FILES:
        require_writable(out / name, force)
    setups = {label: (request.evaluation, request.founders) for label, request in requests.items()}
    vary_tracks = not any(":" in track for track in flags["track"])
    planned = attempts(setups, range(seed, seed + seeds), drives, vary_tracks)
    runs = []
    with open_evaluator(workers, cluster) as evaluator, progress_bar() as show:
        for warning in evaluator.warnings:
            note(f"Note: {warning}.")
        show(0, f"0 of {len(planned)} runs")
        for run in run_attempts(planned, evaluator):
            runs.append(run)
            show(len(runs) / len(planned), f"{len(runs)} of {len(planned)} runs")
    readings = [reading for run in runs for reading in run]
    readings.sort(key=lambda reading: (list(requests).index(reading.label), reading.seed))
    table, unit = summaries(readings), score_unit(evaluations[0])
    for label in requests:
        met = [summary.drives for summary in table if summary.label == label]
        if not met:
            note(f"Note: {label} is left out; its first generation takes over {drives:,} drives.")
        elif len(met) < len(MILESTONES):
            note(f"Note: {label} has no champion at the checkpoints before {met[0]:,} drives.")
    if not table:
        raise BoxCarError("no entrant finished a generation and its trials; raise --drives")
    # The figures are shown even if the files then cannot be written.
    if not as_json:
        say_table(HEADINGS, map(_row, table))
        say(f"Medians of {seeds} runs. A score is in {unit}{ABOUT_SCORES.get(unit, '')}.")
    paths: tuple[str | None, ...] = None, None
    try:
        paths = tuple(map(str, write_comparison(readings, table, out, unit)))
    finally:
        if as_json:
            say_json({"csv": paths[0], "plot": paths[1], "results": list(map(_json, table))})
    if not as_json:
        say(f"Plot: {paths[1]}\nData: {paths[0]}")


def _request(entrant: str, flags: dict[str, Any]) -> "Request":
    from boxcar.training.config_file import with_config
    from boxcar.training.run_request import make_request

    if entrant.lower() in SEARCHES:
        return make_request(flags | {"search": entrant})
    if not Path(entrant).suffix:
        raise BoxCarError(f"{entrant} is no config file or search; choose {', '.join(SEARCHES)}")
    return make_request(with_config(flags, Path(entrant)))


def _json(summary: "Summary") -> dict[str, Any]:
    estimates = {"score": summary.score._asdict(), "finish_rate": summary.finish_rate._asdict()}
    return asdict(summary) | estimates


def _row(summary: "Summary") -> list[str]:
    def interval(estimate: "Estimate", style: str) -> str:
        return f"{estimate.median:{style}} ({estimate.low:{style}} to {estimate.high:{style}})"

    return [
        summary.label,
        f"{summary.drives:,}",
        interval(summary.score, ".3f"),
        interval(summary.finish_rate, ".0%"),
        f"{summary.mean_score:.3f}",
        f"{summary.mean_finish_rate:.1%}",
    ]


@click.command()
@click.argument("run", type=options.PATH)
@click.option("--out", type=options.PATH, metavar="FILE.html", help="[report.html in the run]")
@options.force
def report(run: Path, out: Path | None, force: bool) -> None:
    """Write one self-contained web page about a run."""
    from boxcar.export.report import write_report
    from boxcar.storage.files import free_path, require_writable
    from boxcar.storage.run_folder import RunFolder

    RunFolder(run).require_run()
    path = out or free_path(run, "report", ".html")
    require_writable(path, force)
    for warning in write_report(run, path):
        note(f"Note: {warning}.")
    say(f"Report written to {path}")
