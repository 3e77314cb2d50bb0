"""`boxcar train`."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boxcar.cli import options
from boxcar.cli.output import note, note_changes, progress_bar, say, say_json
from boxcar.errors import BoxCarError

if TYPE_CHECKING:
    from boxcar.expedition.progress import ExpeditionProgress
    from boxcar.parallel.evaluator import Evaluator
    from boxcar.training.run import Result, Run


@click.command()
@options.limit_options
@options.as_json
@options.cluster
@options.run_options
def train(
    as_json: bool,
    cluster: str | None,
    config: Path | None,
    out: Path | None,
    resume: Path | None,
    **flags: Any,
) -> int:
    """Evolve cars in the terminal, on all cores.

    With no limit given, it stops within half a minute on two cores. Ctrl-C saves and stops.
    Naming an operator, such as --selection, picks the ga search.
    """
    from boxcar.runs.config_file import with_config
    from boxcar.runs.opening import open_run
    from boxcar.shell import command_on

    opened = open_run(with_config(flags, config), out, resume, cluster=cluster)
    with opened as (run, evaluator), _stop_on_signals(run.stop.set) as signals:
        resuming = command_on("train --resume", run.path)
        tell = _warning_teller(run, evaluator)
        try:
            _evolve(run, evaluator, tell)
            result = run.finish(evaluator)
        except BoxCarError as error:
            raise BoxCarError(f"{error} (continue with: {resuming})") from None
        tell()
    if as_json:
        say_json(_as_json(run, result))
    elif result:
        _describe(run, result)
    if signals:
        note(f"Stopped and saved. Continue with: {resuming}")
    return 128 + signals[0] if signals else 0


@contextmanager
def _stop_on_signals(stop: Callable[[], None]) -> Iterator[list[int]]:
    """Signals only ask for a stop, so that none can land in the middle of a save."""
    received: list[int] = []

    def handle(number: int, _frame: object) -> None:
        received.append(number)
        stop()

    previous = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _warning_teller(run: "Run", evaluator: "Evaluator") -> Callable[[], None]:
    """A function that prints each warning that it has not printed yet."""
    told: set[str] = set()

    def tell() -> None:
        for warning in (*run.warnings, *evaluator.warnings):
            if warning not in told:
                told.add(warning)
                note(f"Note: {warning}.")

    return tell


def _evolve(run: "Run", evaluator: "Evaluator", tell_warnings: Callable[[], None]) -> None:
    from boxcar.model.car.description import parts_in_words
    from boxcar.model.text import counted
    from boxcar.training.run_progress import RunProgress

    trainer = run.trainer
    settings = trainer.stage.settings
    tracks = ", ".join(track.name for track in trainer.stage.tracks)
    if expedition := _expedition(run):
        tracks = f"the expedition {expedition.word!r}"
    tell_warnings()
    note_changes(trainer.stage.tracks)
    workers = counted(evaluator.workers, "worker")
    task = f"{settings.search} search on {tracks}"
    if settings.part_names:
        task += f" with {parts_in_words(settings.part_names)}"
    note(f"Seed {settings.seed}, {task}, {workers}, in {run.path}")
    progress = RunProgress(trainer, run.limits)
    shown_at = time.monotonic()
    with progress_bar() as show:

        def report_if_slow() -> None:
            if time.monotonic() - shown_at > 1:
                show(progress.share, f"generation {trainer.generation}: {_under_way(run)}")

        for generation in run.generations(evaluator, report_if_slow):
            tell_warnings()
            if ended := _level_news(run, generation.number):
                note(ended)
            shown_at = time.monotonic()
            best = generation.champion_outcome
            reached = f"{best.distance:.1f} m"
            if best.finished:
                reached += f" in {best.time:.1f} s"
            speed = f"{progress.speed:,.0f}× real time"
            where = f"level {generation.level}, " if generation.level else ""
            show(progress.share, f"{where}generation {generation.number}, best {reached}, {speed}")


def _expedition(run: "Run") -> "ExpeditionProgress | None":
    from boxcar.expedition.run import progress_of

    return progress_of(run.run_record)


def _level_news(run: "Run", generation: int) -> str:
    """How a level ended, if it did in this generation."""
    from boxcar.model.car.nickname import nickname
    from boxcar.model.text import counted

    progress = _expedition(run)
    if progress is None:
        return ""
    visit = progress.visit_in(generation)
    if visit is progress.visits[-1]:
        return ""
    level = progress.level_in(generation)
    took = counted(visit.generations, "generation")
    if not visit.cleared:
        return f"{level} ({level.kind}) is left behind after {took}."
    winner = nickname(progress.winners[level.number].genome)
    return f"{level} ({level.kind}) is cleared by {winner} in {took}."


def _levels_json(run: "Run") -> dict[str, Any]:
    from boxcar.expedition.files import winner_path

    if not (progress := _expedition(run)):
        return {}
    levels = [
        {
            "number": number,
            "track": str(progress.levels[number].recipe),
            "generations": generations,
            "cleared": number in progress.winners,
            "champion": str(winner_path(run.path, number)) if number in progress.winners else None,
        }
        for number, generations in progress.generations_by_level().items()
    ]
    return {"levels": levels}


def _under_way(run: "Run") -> str:
    return f"{len(run.trainer.unfinished.outcomes()):,} drives done"


def _describe(run: "Run", result: "Result") -> None:
    from boxcar.model.text import counted
    from boxcar.shell import command_on

    champion = result.champion
    path = run.run_record.folder.champion
    say(f"Champion: {champion.name} {champion.outcome} on {champion.track.name}.")
    for check, what in (
        (champion.nudged, "fresh nudged starts"),
        (champion.unseen, "unseen tracks"),
    ):
        if check:
            median = f"median {check.median_distance:.1f} m"
            if champion.track.is_endless:
                say(f"It gets a {median} over {check.starts} {what}.")
                continue
            say(f"It finishes {check.finish_rate:.0%} of {check.starts} {what} ({median}).")
    totals = (result.generations, "generation"), (result.drives, "drive"), (result.faults, "fault")
    seed = run.trainer.stage.settings.seed
    say(f"Seed {seed}: {', '.join(counted(*total) for total in totals)}. Saved in {path}")
    if progress := _expedition(run):
        cleared = f"{len(progress.winners)} of {counted(progress.furthest, 'level')} met"
        say(f"Cleared {cleared}. Their winners are in {run.path / 'levels'}")
        path = run.path
    say(f"Watch it: {command_on('replay', path)}")


def _as_json(run: "Run", result: "Result | None") -> dict[str, Any]:
    """Stopped before its first generation, a run has no champion, and those keys are null."""
    totals = result or run.trainer
    champion = result and result.champion
    outcome = champion and champion.outcome
    nudged = champion and champion.nudged
    unseen = champion and champion.unseen
    return {
        "run": str(run.path),
        "champion": result and str(run.run_record.folder.champion),
        "seed": run.trainer.stage.settings.seed,
        "generations": run.trainer.generation,
        "drives": totals.drives,
        "simulated_seconds": totals.simulated_seconds,
        "faults": totals.faults,
        "track_length": run.trainer.stage.home.length,
        "distance": outcome and outcome.distance,
        "time": outcome and outcome.time,
        "finished": outcome and outcome.finished,
        "finish_rate": nudged and nudged.finish_rate,
        "unseen_finish_rate": unseen and unseen.finish_rate,
        **_levels_json(run),
    }
