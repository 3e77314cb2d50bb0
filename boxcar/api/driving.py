"""Driving and measuring cars from a script."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from numpy.typing import ArrayLike

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError, require_between
from boxcar.model.car.design import Design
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
from boxcar.parallel.saved_car_jobs import pedals_for, recorded
from boxcar.physics import driving
from boxcar.physics.controllers import Controller, Driver, ScriptedPedal
from boxcar.physics.telemetry import measure
from boxcar.storage.files import PathLike
from boxcar.storage.lookup import find_car
from boxcar.training.option_parsing import Options, with_rule_changes
from boxcar.training.run_request import as_track

GENES = BodyPlan().size
"""How many genes the default car has."""

Car = Champion | Genome | PathLike | ArrayLike
"""A champion, anything that `load` takes, or a vector of genes in [0, 1]."""


def design(car: Car) -> Design:
    """A car's measurements."""
    return as_champion(car).design


def drive(
    car: Car,
    track: Track | PathLike | None = None,
    rules: Rules | None = None,
    nudge: float | None = None,
    *,
    controller: Driver | None = None,
    **rule_changes: Any,
) -> Outcome:
    """Drive one car from `nudge` metres ahead of the standard start, at most 0.25 either way.

    A champion brings its own track, rules, start and pedals, and genes get the classic track on
    Earth. On a `track` that is named, a car drives at full throttle. `rules` replaces every rule,
    and a keyword such as `gravity=5` changes one.
    Before each frame, a `controller` gets an `Observation` and returns a throttle from -1 to 1.
    """
    return driving.drive(*_arguments(car, track, rules, nudge, controller, rule_changes))


def telemetry(
    car: Car | Design,
    track: Track | PathLike | None = None,
    rules: Rules | None = None,
    nudge: float | None = None,
    *,
    controller: Driver | None = None,
    **rule_changes: Any,
) -> Telemetry:
    """The same drive as `drive`, measured in every frame."""
    return measure(*_arguments(car, track, rules, nudge, controller, rule_changes))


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
        **rule_changes: Any,
    ) -> list[Outcome]:
        """What `boxcar.drive` gives for each car, in their order. `nudges` has one for each.

        Cars that bring different rules to one track are refused unless `rules` is given.
        """
        return self._evaluator.drive(_jobs(cars, track, rules, nudges, rule_changes))

    def telemetry(
        self,
        cars: Iterable[Car],
        track: Track | PathLike | None = None,
        rules: Rules | None = None,
        nudges: Sequence[float] | Floats | None = None,
        **rule_changes: Any,
    ) -> list[Telemetry]:
        """Like `drive`, with each drive measured in every frame."""
        jobs = _jobs(cars, track, rules, nudges, rule_changes)
        done = dict(self._evaluator.each(measure_job, jobs))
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
    **rule_changes: Any,
) -> Champion:
    """Drive a car and keep the replay, ready to save or share, with any controller's pedals."""
    job = _job(car, track, rules, 0.0, rule_changes)
    pedals = job.pedals
    if controller is not None:
        scripted = ScriptedPedal(controller)
        driving.drive(job.design, job.track, job.rules, controller=scripted)
        pedals = bytes(scripted.pedals)
    origin = Origin("design" if pedals is None else "player")
    name = name or nickname(job.genome)
    return recorded(Champion(name, job.genome, job.track, job.rules, origin=origin, pedals=pedals))


def _arguments(
    car: Car | Design,
    track: Track | PathLike | None,
    rules: Rules | None,
    nudge: float | None,
    driver: Driver | None,
    rule_changes: Options,
) -> tuple[Design, Track, Rules, float, Controller | None]:
    if driver is not None and nudge is None:
        nudge = 0.0
    job = _job(starter() if isinstance(car, Design) else car, track, rules, nudge, rule_changes)
    shape = car if isinstance(car, Design) else job.design
    controller = job.controller if driver is None else ScriptedPedal(driver)
    return shape, job.track, job.rules, job.nudge, controller


def _jobs(
    cars: Iterable[Car],
    track: Track | PathLike | None,
    rules: Rules | None,
    nudges: Sequence[float] | Floats | None,
    rule_changes: Options,
) -> list[Job]:
    cars = list(cars)
    ground = None if track is None else as_track(track)
    starts: list[float | None] = [None] * len(cars) if nudges is None else list(nudges)
    if len(starts) != len(cars):
        raise BoxCarError(f"give one nudge for each of the {len(cars)} cars")
    jobs = [
        _job(car, ground, rules, nudge, rule_changes)
        for car, nudge in zip(cars, starts, strict=True)
    ]
    rules_on: dict[Track, Rules] = {}
    for job in jobs:
        if (first := rules_on.setdefault(job.track, job.rules)) != job.rules:
            raise BoxCarError(
                f"these cars bring different rules to one track ({first}; {job.rules}); "
                "pass rules= to drive them all alike"
            )
    return jobs


def _job(
    car: Car,
    track: Track | PathLike | None,
    rules: Rules | None,
    nudge: float | None,
    rule_changes: Options,
) -> Job:
    saved = as_champion(car)
    rules = with_rule_changes(rules or saved.rules, rule_changes)
    if nudge is None:
        is_own_drive = track is None and rules == saved.rules
        nudge = saved.nudge if is_own_drive else 0.0
    require_between("a nudge", nudge, -MAX_NUDGE, MAX_NUDGE)
    if track is not None:
        return Job(saved.genome, as_track(track), float(nudge), rules)
    return Job(saved.genome, saved.track, float(nudge), rules, pedals_for(saved, rules, nudge))


def as_champion(car: Car) -> Champion:
    """Genes get the classic track on Earth."""
    if isinstance(car, str | Path):
        return find_car(car)
    if isinstance(car, Champion):
        return car
    return Champion("", car if isinstance(car, Genome) else genome_from(car), generate(Recipe()))
