"""What the task pool's workers do for the window. Importing this does not import pygame."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion, Check
from boxcar.model.delivery import delivery, rival_drivers
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.trace import Trace
from boxcar.model.track.track import Track
from boxcar.parallel.evaluator import Evaluator
from boxcar.physics.driving import ShowProgress, drive, record
from boxcar.physics.replays import recorded, with_replay
from boxcar.runs.opening import read_run
from boxcar.storage.champion_file import load_champion
from boxcar.storage.saves_folder import keep, shipped
from boxcar.training.champion_checks import NUDGED_STARTS, drive_from, summarise
from boxcar.training.starts import fresh_starts

GHOSTS = 2
CHECKED_METRES = 20_000  # so that a very long track does not tie a worker up


def start_workers() -> None:
    """Does nothing; submitting any task starts the workers."""


def drive_and_keep(car: Champion) -> Path:
    return keep(with_replay(car))


def check_of(car: Champion) -> Check | None:
    count = max(2, min(NUDGED_STARTS, int(CHECKED_METRES / car.track.likely_distance)))
    return summarise(
        drive_from(car.genome, fresh_starts((car.track,), count), car.rules, Evaluator())
    )


def best_rivals(car: Champion | None, track: Track, rules: Rules) -> list[Champion]:
    """The best here of the shipped cars and an evolved `car`. The cargo race has its own."""
    task = delivery()
    if (track, rules) == (task.track, task.rules):
        return [recorded(rival) for rival in rival_drivers(task)]
    cars = [car.from_standard_start()] if car and car.origin.by == "evolution" else []
    for path in shipped().values():
        with suppress(BoxCarError):
            cars.append(load_champion(path))
    rivals = {car.genome: car.moved_to(track, rules) for car in cars}.values()
    best = sorted(rivals, key=lambda rival: drive(rival.spec).rank)
    return [recorded(rival) for rival in best[:GHOSTS]]


def record_all(specs: Sequence[DriveSpec]) -> list[tuple[Outcome, Trace]]:
    return [record(spec) for spec in specs]


def export(subject: Sequence[Champion] | Path, path: Path, show_progress: ShowProgress) -> Path:
    from boxcar.export.film import film_of_cars, film_of_run
    from boxcar.export.film_writers import export_film

    if isinstance(subject, Path) and path.suffix == ".html":
        from boxcar.export.report import write_report

        write_report(subject, path)
        return path
    film = film_of_run(read_run(subject)) if isinstance(subject, Path) else film_of_cars(subject)
    export_film(film, path, show_progress)
    return path
