"""Driving and measuring cars from a script."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from numpy.typing import ArrayLike

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError, require_between
from boxcar.model.car.design import Design, develop
from boxcar.model.car.edits import starter
from boxcar.model.car.genome import BodyPlan, Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.car.paint import genome_from
from boxcar.model.champion import Champion, Origin
from boxcar.model.outcome import Outcome
from boxcar.model.rules import MAX_NUDGE, Rules
from boxcar.model.telemetry import Telemetry
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.parallel.jobs import Job, measure_job
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.parallel.saved_car_jobs import driver_of, recorded
from boxcar.physics import driving
from boxcar.physics.controllers import Controller, Driver, ScriptedPedal
from boxcar.physics.telemetry import measure
from boxcar.storage.files import PathLike
from boxcar.storage.lookup import find_car
from boxcar.training.run_request import as_track

GENES = BodyPlan().size
"""How many genes the default car has."""

Car = Champion | Genome | PathLike | ArrayLike
"""A champion, anything that `load` takes, or a vector of genes in [0, 1]."""


def design(car: Car) -> Design:
    """A car's measurements."""
    genome = _job(car, None, None, 0.0).genome
    return develop(genome.plan, genome.code)


def drive(
    car: Car,
    track: Track | PathLike | None = None,
    rules: Rules | None = None,
    nudge: float | None = None,
    *,
    controller: Driver | None = None,
) -> Outcome:
    """Drive one car from `nudge` metres ahead of the standard start, at most 0.25 either way.

    A champion brings its own track and rules unless others are given. If nothing is given, its own
    drive is repeated, with its start and any pedals. Genes get the classic track on Earth.
    Before each frame, a `controller` gets an `Observation` and returns a throttle from -1 to 1.
    """
    return driving.drive(*_arguments(car, track, rules, nudge, controller))


def telemetry(
    car: Car | Design,
    track: Track | PathLike | None = None,
    rules: Rules | None = None,
    nudge: float | None = None,
    *,
    controller: Driver | None = None,
) -> Telemetry:
    """The same drive as `drive`, measured in every frame."""
    return measure(*_arguments(car, track, rules, nudge, controller))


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
        return self._evaluator.drive(_jobs(cars, track, rules, nudges))

    def telemetry(
        self,
        cars: Iterable[Car],
        track: Track | PathLike | None = None,
        rules: Rules | None = None,
        nudges: Sequence[float] | Floats | None = None,
    ) -> list[Telemetry]:
        """Like `drive`, with each drive measured in every frame."""
        done = dict(self._evaluator.each(measure_job, _jobs(cars, track, rules, nudges)))
        return [done[index] for index in range(len(done))]

    def close(self) -> None:
        self._evaluator.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def champion(
    car: Car,
    track: Track | PathLike | None = None,
    rules: Rules | None = None,
    name: str = "",
    *,
    controller: Driver | None = None,
) -> Champion:
    """Drive a car and keep the replay, ready to save or share, with any controller's pedals."""
    job, pedal = (
        _job(car, track, rules, 0.0),
        None if controller is None else ScriptedPedal(controller),
    )
    made = Champion(name or nickname(job.genome), job.genome, job.track, job.rules)
    if pedal:
        driving.drive(made.design, job.track, job.rules, controller=pedal)
        made = replace(made, pedals=bytes(pedal.pedals), origin=Origin("player"))
    return recorded(made)


def _arguments(
    car: Car | Design,
    track: Track | PathLike | None,
    rules: Rules | None,
    nudge: float | None,
    driver: Driver | None,
) -> tuple[Design, Track, Rules, float, Controller | None]:
    car = find_car(car) if isinstance(car, str | Path) else car
    controller = None if driver is None else ScriptedPedal(driver)
    if (
        isinstance(car, Champion)
        and not (track or rules or controller)
        and nudge in (None, car.nudge)
    ):
        return car.design, car.track, car.rules, car.nudge, driver_of(car)
    job = _job(starter() if isinstance(car, Design) else car, track, rules, nudge or 0.0)
    shape = car if isinstance(car, Design) else develop(job.genome.plan, job.genome.code)
    return shape, job.track, job.rules, job.nudge, controller


def _jobs(
    cars: Iterable[Car],
    track: Track | PathLike | None,
    rules: Rules | None,
    nudges: Sequence[float] | Floats | None,
) -> list[Job]:
    cars, ground = list(cars), None if track is None else as_track(track)
    nudges = [0.0] * len(cars) if nudges is None else nudges
    if len(nudges) != len(cars):
        raise BoxCarError(f"give one nudge for each of the {len(cars)} cars")
    jobs = [_job(car, ground, rules, nudge) for car, nudge in zip(cars, nudges, strict=True)]
    rules_on: dict[Track, Rules] = {}
    for job in jobs:
        if (first := rules_on.setdefault(job.track, job.rules)) != job.rules:
            raise BoxCarError(
                f"these cars bring different rules to one track ({first}; {job.rules}); "
                "pass rules= to drive them all alike"
            )
    return jobs


def _job(car: Car, track: Track | PathLike | None, rules: Rules | None, nudge: float) -> Job:
    require_between("a nudge", nudge, -MAX_NUDGE, MAX_NUDGE)
    car = as_champion(car)
    return Job(car.genome, as_track(track or car.track), float(nudge), rules or car.rules)


def as_champion(car: Car) -> Champion:
    """Genes get the classic track on Earth."""
    if isinstance(car, str | Path):
        return find_car(car)
    if isinstance(car, Champion):
        return car
    return Champion("", car if isinstance(car, Genome) else genome_from(car), generate(Recipe()))
