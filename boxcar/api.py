"""What `import boxcar` offers. Nothing here opens a window.

Every function raises BoxCarError, with one line that names the cause, for bad input.
"""

import tempfile
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from boxcar.arrays import Floats, Ints, Rng
from boxcar.errors import BoxCarError, require_between
from boxcar.model.car.design import Design, develop
from boxcar.model.car.genome import BodyPlan, Genome, encode
from boxcar.model.car.nickname import nickname
from boxcar.model.car.paint import paint_for
from boxcar.model.champion import Champion
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Outcome
from boxcar.model.rules import MAX_NUDGE, Rules
from boxcar.model.track.track import Track
from boxcar.parallel.jobs import Job, drive_jobs
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.parallel.saved_car_jobs import recorded, redriven, with_replay
from boxcar.search.options import SearchOptions
from boxcar.storage.champion_file import save_champion
from boxcar.storage.files import PathLike, require_writable
from boxcar.storage.lookup import find_car, find_track
from boxcar.storage.share_code import encode_car
from boxcar.training.config_file import with_config
from boxcar.training.open_run import open_run
from boxcar.training.run_record import RunRecord
from boxcar.training.run_request import as_track
from boxcar.training.trainer import Custom

GENES = BodyPlan().size
"""How many genes the default car has."""

Car = Champion | PathLike | ArrayLike
"""A champion, anything that `load` takes, or a vector of genes in [0, 1]."""


@dataclass(frozen=True)
class Evolution:
    """What `evolve` returns. The totals include trials and the champion's final check."""

    champion: Champion
    history: list[Generation]
    drives: int
    simulated_seconds: float
    winners: dict[int, Champion]  # of an expedition, by the levels that they cleared


def track(
    source: PathLike | ArrayLike = "classic",
    *,
    length: float | None = None,
    difficulty: float | None = None,
) -> Track:
    """A track from `family`, `family:seed`, a file, a code, or (x, y) points in metres.

    `length` in metres and `difficulty` from 0 to 2 shape generated tracks only.
    """
    if isinstance(source, str | Path):
        return find_track(source, length, difficulty)
    return as_track(Track.of("points", source), length, difficulty)  # type: ignore[arg-type]


def design(car: Car) -> Design:
    """A car's measurements."""
    genome = _job(car, None, None, 0.0).genome
    return develop(genome.plan, genome.code)


def drive(
    car: Car,
    track: Track | PathLike | None = None,
    rules: Rules | None = None,
    nudge: float | None = None,
) -> Outcome:
    """Drive one car from `nudge` metres ahead of the standard start, at most 0.25 either way.

    A champion brings its own track and rules unless others are given. If nothing is given, its own
    drive is repeated, with its start and any pedals. Genes get the classic track on Earth.
    """
    car = find_car(car) if isinstance(car, str | Path) else car
    if isinstance(car, Champion) and not (track or rules) and nudge in (None, car.nudge):
        return redriven(car)
    return drive_jobs([_job(car, track, rules, nudge or 0.0)])[0]


class Simulator:
    """Drives batches of cars in parallel, keeping its workers until its `with` block ends."""

    def __init__(self, workers: int | None = None, cluster: str | None = None) -> None:
        """`workers` are local processes, by default one a core. `cluster` is Dask's address."""
        self._evaluator = open_evaluator(workers, cluster)

    def drive(
        self,
        cars: Iterable[Car],
        track: Track | PathLike | None = None,
        rules: Rules | None = None,
        nudges: Sequence[float] | Floats | None = None,
    ) -> list[Outcome]:
        """An outcome for each car at full throttle, in their order. `nudges` has one for each.

        Cars that bring different rules to one track are refused unless `rules` is given.
        """
        cars, ground = list(cars), None if track is None else as_track(track)
        nudges = [0.0] * len(cars) if nudges is None else nudges
        if len(nudges) != len(cars):
            raise BoxCarError(f"give one nudge for each of the {len(cars)} cars")
        pairs = zip(cars, nudges, strict=True)
        jobs = [_job(car, ground, rules, nudge) for car, nudge in pairs]
        rules_on: dict[Track, Rules] = {}
        for job in jobs:
            if (first := rules_on.setdefault(job.track, job.rules)) != job.rules:
                raise BoxCarError(
                    f"these cars bring different rules to one track ({first}; {job.rules}); "
                    "pass rules= to drive them all alike"
                )
        return self._evaluator.drive(jobs)

    def close(self) -> None:
        self._evaluator.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def evolve(
    track: Track | PathLike | Sequence[Track | PathLike] | None = None,
    *,
    fitness: Callable[[Outcome, Design], float] | None = None,
    selection: str | Callable[[Floats, int, Rng], Ints] | None = None,
    crossover: str | Callable[[Floats, Floats, Rng], Floats] | None = None,
    mutation: str | Callable[[Floats, Rng], Floats] | None = None,
    on_generation: Callable[[Generation], object] | None = None,
    founders: Sequence[Champion | PathLike] = (),
    config: PathLike | None = None,
    out: PathLike | None = None,
    resume: PathLike | None = None,
    cluster: str | None = None,
    **options: Any,
) -> Evolution:
    """Evolve cars. `options` are those of `boxcar train`, such as `seed` or `generations`.

    The run is kept only if `out` or `resume` names a folder. It stops early if
    `on_generation` returns True.
    """
    operators: dict[str, Any] = {
        "selection": selection,
        "crossover": crossover,
        "mutation": mutation,
    }
    functions = {name: operator for name, operator in operators.items() if callable(operator)}
    # A custom operator takes the place of a named one, so it needs a search that uses those.
    named = operators | {name: getattr(SearchOptions, name) for name in functions}
    flags = options | named | {"track": track, "from": tuple(founders)}
    given, custom = with_config(flags, _path(config)), Custom(fitness=fitness, **functions)
    with ExitStack() as stack:
        if out is None and resume is None:
            out = stack.enter_context(tempfile.TemporaryDirectory())
        opened = open_run(given, _path(out), _path(resume), custom, cluster)
        run, evaluator = stack.enter_context(opened)
        for generation in run.generations(evaluator):
            if on_generation and on_generation(generation) is True:
                break
        result = run.finish(evaluator)
        _pass_on(run.warnings, evaluator.warnings)
        assert result is not None
        history = list(run.run_record.history)
        progress = run.run_record.expedition
        winners = (
            {n: progress.champion_of(w) for n, w in progress.winners.items()} if progress else {}
        )
        return Evolution(result.champion, history, result.drives, result.simulated_seconds, winners)


def family_line(run: PathLike) -> list[Individual]:
    """The champion of a run folder and its ancestors, the earliest first."""
    run_record = RunRecord.read(Path(run))
    _pass_on(run_record.folder.warnings)
    latest = run_record.history.latest()
    return run_record.history.so_far().family_lines(latest.champion_id if latest else None)[0]


def champion(
    car: Car, track: Track | PathLike | None = None, rules: Rules | None = None, name: str = ""
) -> Champion:
    """Drive a car and keep the replay, ready to save or share."""
    job = _job(car, track, rules, 0.0)
    return recorded(Champion(name or nickname(job.genome), job.genome, job.track, job.rules))


def load(source: PathLike) -> Champion:
    """From a champion file, a run folder, a shipped champion's name or a code."""
    return find_car(source)


def save(champion: Champion, path: PathLike, *, overwrite: bool = False) -> None:
    """Write a champion file, driving the car first if it has no replay."""
    require_writable(Path(path), overwrite, "pass overwrite=True")
    save_champion(with_replay(champion), Path(path))


def share_code(champion: Champion) -> str:
    """Text that `load` turns back into this car, with its name, track, rules and result."""
    return encode_car(champion)


def _pass_on(*notes: Sequence[str]) -> None:
    for note in chain(*notes):
        warnings.warn(note, stacklevel=3)


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def _job(car: Car, track: Track | PathLike | None, rules: Rules | None, nudge: float) -> Job:
    require_between("a nudge", nudge, -MAX_NUDGE, MAX_NUDGE)
    if isinstance(car, str | Path):
        car = find_car(car)
    if isinstance(car, Champion):
        return Job(car.genome, as_track(track or car.track), float(nudge), rules or car.rules)
    try:
        genes = np.asarray(car, dtype=float)
    except (TypeError, ValueError):
        raise BoxCarError(
            "a car is a champion, a file's path, a code or a vector of numbers"
        ) from None
    if genes.ndim != 1:
        raise BoxCarError("a car is one vector of genes; use a Simulator to drive a batch")
    plan, code = BodyPlan.of_size(len(genes)), encode(genes)
    genome = Genome(plan, code, paint_for(plan, code))
    return Job(genome, as_track(track or "classic"), float(nudge), rules or Rules())
