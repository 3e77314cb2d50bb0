"""What the studio's workers do for the window. Importing this does not import pygame."""

from collections.abc import Sequence
from pathlib import Path

from boxcar.model.champion import Champion, Check
from boxcar.model.outcome import Outcome
from boxcar.model.trace import Trace
from boxcar.storage.library import keep
from boxcar.training.checks import NUDGED_STARTS, drive_from, summarise
from boxcar.training.course import fresh_starts
from boxcar.training.evaluators import Evaluator
from boxcar.training.jobs import Job, record_job, watchable


def drive_and_keep(car: Champion) -> Path:
    return keep(watchable(car))


def finish_rate(car: Champion) -> Check | None:
    starts = fresh_starts((car.track,), NUDGED_STARTS)
    return summarise(drive_from(car.genome, starts, car.rules, Evaluator()))


def record_all(jobs: Sequence[Job]) -> list[tuple[Outcome, Trace]]:
    return [record_job(job) for job in jobs]


def export(subject: Sequence[Champion] | Path, path: Path, progress_file: Path) -> Path:
    """The file's size is the percentage done, which is all that the window needs to know."""
    from boxcar.export.film import film_of_cars, film_of_run
    from boxcar.export.movie import export_film

    film = film_of_run(subject) if isinstance(subject, Path) else film_of_cars(subject)
    with progress_file.open("wb", buffering=0) as file:
        export_film(film, path, lambda share: file.truncate(round(100 * share)))
    return path


def report(run: Path, path: Path) -> Path:
    from boxcar.export.report import write_report

    write_report(run, path)
    return path
