"""Evolving cars from a script."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from boxcar.api.driving import Car
from boxcar.api.notes import warn_of
from boxcar.arrays import Floats, Ints, Rng
from boxcar.expedition.run import progress_of
from boxcar.model.car.design import Design
from boxcar.model.car.genome import Genome
from boxcar.model.car.kinds import Kind
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.evolution import Evolution, Member
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Outcome
from boxcar.model.track.track import Track
from boxcar.runs.config_file import with_config
from boxcar.runs.opening import open_run, read_run
from boxcar.search.options import SearchOptions
from boxcar.storage.files import PathLike
from boxcar.training.custom import Custom
from boxcar.training.option_parsing import Options
from boxcar.training.run import Result, Run
from boxcar.training.stage import TrackMaker
from boxcar.training.trainer import Trainer


def evolve(
    track: Track | PathLike | Sequence[Track | PathLike] | TrackMaker | None = None,
    *,
    fitness: Callable[[Outcome, Design], float] | None = None,
    selection: str | Callable[[Floats, int, Rng], Ints] | None = None,
    crossover: str | Callable[[Floats, Floats, Rng], Floats] | None = None,
    mutation: str | Callable[[Floats, Rng], Floats] | None = None,
    on_generation: Callable[[Generation], object] | None = None,
    founders: Iterable[Car] = (),
    config: PathLike | None = None,
    out: PathLike | None = None,
    resume: PathLike | None = None,
    cluster: str | None = None,
    **options: Any,
) -> Evolution:
    """Evolve cars. `options` are those of `boxcar train`, such as `seed` or `generations`.

    The run is kept only if `out` or `resume` names a folder. It stops early if
    `on_generation` returns True. A function as the `track` is given a random generator, and makes
    a fresh track for each generation.
    """
    maker = track if callable(track) else None
    operators = {"selection": selection, "crossover": crossover, "mutation": mutation}
    flags, custom = split_functions(options | operators | {"fitness": fitness})
    flags |= {"track": None if maker else track, "from": tuple(founders)}
    given = with_config(flags, _path(config))
    custom = replace(custom, tracks=maker)
    with ExitStack() as stack:
        if out is None and resume is None:
            out = stack.enter_context(tempfile.TemporaryDirectory())
        opened = open_run(given, _path(out), _path(resume), custom, cluster)
        run, evaluator = stack.enter_context(opened)
        for generation in run.generations(evaluator):
            if on_generation and on_generation(generation) is True:
                break
        result = run.finish(evaluator)
        track_notes = [each.notes for each in run.trainer.stage.tracks]
        warn_of(run.warnings, evaluator.warnings, *track_notes)
        assert result is not None
        return _evolution(run, result)


def _evolution(run: Run, result: Result) -> Evolution:
    trainer = run.trainer
    winners = {}
    if progress := progress_of(run.run_record):
        winners = {level: progress.champion_of(each) for level, each in progress.winners.items()}
    population = [_member(trainer, entry.car.genome, entry.score) for entry in trainer.latest_cars]
    elites = [_member(trainer, genome, score) for genome, score in trainer.elites()]
    return Evolution(
        champion=result.champion,
        history=list(run.run_record.history),
        drives=result.drives,
        simulated_seconds=result.simulated_seconds,
        winners=winners,
        population=population,
        archive={Kind.of(member.car.design): member for member in elites},
    )


def family_line(run: PathLike) -> list[Individual]:
    """The champion of a run folder and its ancestors, the earliest first."""
    run_record = read_run(Path(run))
    warn_of(run_record.folder.warnings)
    latest = run_record.history.latest()
    return run_record.history.so_far().family_lines(latest.champion_id if latest else None)[0]


def split_functions(options: Options) -> tuple[dict[str, Any], Custom]:
    """The plain options, and the functions among them."""
    operators = {name: options.get(name) for name in ("selection", "crossover", "mutation")}
    functions = {name: operator for name, operator in operators.items() if callable(operator)}
    # A custom operator takes the place of a named one, so it needs a search that uses those.
    plain = {**options, **{name: getattr(SearchOptions, name) for name in functions}}
    return plain, Custom(fitness=plain.pop("fitness", None), **functions)


def _member(trainer: Trainer, genome: Genome, score: float) -> Member:
    spec = DriveSpec(genome, trainer.stage.home, trainer.stage.settings.rules)
    return Member(Champion(nickname(genome), spec, Origin("evolution")), score)


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)
