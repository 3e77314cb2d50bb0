"""`boxcar compare` and `boxcar report`."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boxcar.cli import options
from boxcar.cli.output import note, progress_bar, say, say_json, say_table

if TYPE_CHECKING:
    from boxcar.contests.comparison import Comparison, Difference, Estimate, Summary

ABOUT_SCORES = {
    "track lengths": ", plus up to 0.25 for finishing fast",
}


@click.command()
@click.argument("entrants", metavar="[SEARCH | FILE.toml]...", nargs=-1)
@click.option("--track", multiple=True, metavar="T", help=f"{options.TRACK_HELP} [classic]")
@options.track_shape
@options.rule_options
@options.expedition
@options.parts
@click.option("--seeds", type=click.IntRange(1, 10_000), default=8, help="Runs of each. [8]")
@click.option("--seed", type=click.IntRange(0, 10**15), default=1, help="The first seed. [1]")
@click.option("--drives", type=click.IntRange(16), help="For each run. [1000]")
@click.option("--simulated-seconds", type=float, metavar="N", help="In place of --drives.")
@click.option("--out", type=options.PATH, metavar="DIR", help="For the plots and the tables.")
@options.force
@options.workers
@options.cluster
@options.as_json
def compare(
    entrants: tuple[str, ...],
    seeds: int,
    seed: int,
    drives: int | None,
    simulated_seconds: float | None,
    out: Path | None,
    force: bool,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Compare searches or config files on an equal budget.

    Champions are judged on fresh nudged starts. Each seed gets its own track of the family,
    unless --track names a seed or a file. With no entrants: dependable against classic.
    """
    from boxcar.contests.compare import budget_of, compare_entrants, entrant_for, require_comparable
    from boxcar.export.comparison import FILES, write_comparison
    from boxcar.model.text import one_line
    from boxcar.parallel.open_evaluator import open_evaluator
    from boxcar.storage.files import free_path, new_folder, require_writable
    from boxcar.storage.saves_folder import EXPORTS

    field = {
        one_line(name): entrant_for(name, flags) for name in entrants or ("dependable", "classic")
    }
    budget = budget_of(drives, simulated_seconds)
    require_comparable(field, budget)
    for name in FILES.values():
        require_writable((out or free_path(EXPORTS, "comparison")) / name, force)
    remarks = [remark for entrant in field.values() for remark in entrant.request.notes]
    for remark in dict.fromkeys(remarks):
        note(f"Note: {remark}.")
    vary_tracks = not any(":" in track for track in flags["track"])
    with open_evaluator(workers, cluster) as evaluator, progress_bar() as show:
        for warning in evaluator.warnings:
            note(f"Note: {warning}.")
        comparison = compare_entrants(
            field,
            range(seed, seed + seeds),
            budget,
            vary_tracks,
            evaluator,
            show_progress=lambda done, total: show(done / total, f"{done} of {total} runs"),
        )
    _note_missing(comparison, field)
    # The figures are shown even if the files then cannot be written.
    if not as_json:
        _say_results(comparison, seeds)
    paths: dict[str, str | None] = dict.fromkeys(FILES)
    try:
        out = out or new_folder(EXPORTS, "comparison")
        paths = {key: str(path) for key, path in write_comparison(comparison, out).items()}
    finally:
        if as_json:
            differences = [difference._asdict() for difference in comparison.differences]
            results = [_json(summary) for summary in comparison.summaries]
            say_json(paths | {"results": results, "differences": differences})
    if not as_json:
        say(f"Plot: {paths['plot']}, and for print .svg and .pdf\nData: {paths['csv']}")


def _note_missing(comparison: "Comparison", labels: Iterable[str]) -> None:
    from boxcar.contests.compare import MILESTONES
    from boxcar.contests.comparison import spent_by

    for label in labels:
        met = [spent_by(summary) for summary in comparison.summaries if summary.label == label]
        if not met:
            note(f"Note: {label} is left out; its first generation takes over {comparison.budget}.")
        elif len(met) < len(MILESTONES):
            note(f"Note: {label} has no champion at the checkpoints before {met[0]}.")


def _say_results(comparison: "Comparison", seeds: int) -> None:
    from boxcar.contests.comparison import FEWEST_FOR_INTERVAL
    from boxcar.model.text import counted

    unit = comparison.unit
    spent = comparison.budget.unit.capitalize()
    has_intervals = seeds >= FEWEST_FOR_INTERVAL
    score = "Score (95% interval)" if has_intervals else "Score"
    headings = "Search", spent, score, "Finish rate", "Mean score", "Mean rate"
    say_table(headings, map(_row, comparison.summaries))
    say(f"Medians of {counted(seeds, 'run')}. A score is in {unit}{ABOUT_SCORES.get(unit, '')}.")
    if not has_intervals:
        say(f"A 95% interval for a median takes {FEWEST_FOR_INTERVAL} seeds or more.")
    if differences := comparison.differences:
        say(f"\nThe mean gain in score over {differences[0].against}, seed by seed:")
        say_table(("Search", spent, "Gain", "95% interval"), map(_gain_row, differences))


def _gain_row(gain: "Difference") -> list[str]:
    from boxcar.contests.comparison import spent_by

    interval = "" if gain.low is None else f"{gain.low:+.3f} to {gain.high:+.3f}"
    return [gain.label, f"{spent_by(gain).amount:,.0f}", f"{gain.mean:+.3f}", interval]


def _json(summary: "Summary") -> dict[str, Any]:
    rate = summary.finish_rate._asdict() if summary.finish_rate else None
    return asdict(summary) | {"score": summary.score._asdict(), "finish_rate": rate}


def _row(summary: "Summary") -> list[str]:
    from boxcar.contests.comparison import spent_by

    def interval(estimate: "Estimate", style: str) -> str:
        if estimate.low is None:
            return f"{estimate.median:{style}}"
        return f"{estimate.median:{style}} ({estimate.low:{style}} to {estimate.high:{style}})"

    return [
        summary.label,
        f"{spent_by(summary).amount:,.0f}",
        interval(summary.score, ".3f"),
        interval(summary.finish_rate, ".0%") if summary.finish_rate else "",
        f"{summary.mean_score:.3f}",
        "" if summary.mean_finish_rate is None else f"{summary.mean_finish_rate:.1%}",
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
