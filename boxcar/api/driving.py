"""Driving and measuring cars from a script."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from numpy.typing import ArrayLike

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError, require_between
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.design import Design
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.car.paint import genome_from
from boxcar.model.champion import Champion, Origin
from boxcar.model.drive_spec import Driver, DriveSpec
from boxcar.model.outcome import Outcome
from boxcar.model.rules import MAX_NUDGE, Rules
from boxcar.model.telemetry import Telemetry
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.physics import driving
from boxcar.physics.replays import recorded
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
    return driving.drive(_spec(car, track, rules, nudge, rule_changes, controller))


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
    return measure(_spec(car, track, rules, nudge, rule_changes, controller))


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
        return self._evaluator.drive(_specs(cars, track, rules, nudges, rule_changes))

    def telemetry(
        self,
        cars: Iterable[Car],
        track: Track | PathLike | None = None,
        rules: Rules | None = None,
        nudges: Sequence[float] | Floats | None = None,
        **rule_changes: Any,
    ) -> list[Telemetry]:
        """Like `drive`, with each drive measured in every frame."""
        specs = _specs(cars, track, rules, nudges, rule_changes)
        done = dict(self._evaluator.each(measure, specs))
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
    spec = _spec(car, track, rules, 0.0, rule_changes, controller)
    origin = Origin("design" if spec.driver is None else "player")
    spec = driving.with_pedals_recorded(spec)
    return recorded(Champion(name or nickname(spec.genome), spec, origin))


def _specs(
    cars: Iterable[Car],
    track: Track | PathLike | None,
    rules: Rules | None,
    nudges: Sequence[float] | Floats | None,
    rule_changes: Options,
) -> list[DriveSpec]:
    cars = list(cars)
    ground = None if track is None else as_track(track)
    starts: list[float | None] = [None] * len(cars) if nudges is None else list(nudges)
    if len(starts) != len(cars):
        raise BoxCarError(f"give one nudge for each of the {len(cars)} cars")
    specs = [
        _spec(car, ground, rules, nudge, rule_changes)
        for car, nudge in zip(cars, starts, strict=True)
    ]
    rules_on: dict[Track, Rules] = {}
    for spec in specs:
        first = rules_on.setdefault(spec.track, spec.rules)
        if first != spec.rules:
            raise BoxCarError(
                f"these cars bring different rules to one track ({first}; {spec.rules}); "
                "pass rules= to drive them all alike"
            )
    return specs


def _spec(
    car: Car | Design,
    track: Track | PathLike | None,
    rules: Rules | None,
    nudge: float | None,
    rule_changes: Options,
    controller: Driver | None = None,
) -> DriveSpec:
    own = DriveSpec(car, generate(Recipe())) if isinstance(car, Design) else as_champion(car).spec
    rules = with_rule_changes(rules or own.rules, rule_changes)
    if nudge is None:
        is_own_drive = track is None and controller is None and rules == own.rules
        nudge = own.nudge if is_own_drive else 0.0
    require_between("a nudge", nudge, -MAX_NUDGE, MAX_NUDGE)
    if track is None and controller is None:
        return own.varied(rules, float(nudge))
    if controller is not None and not callable(controller):
        raise BoxCarError("a controller is a function from an observation to a throttle")
    ground = own.track if track is None else as_track(track)
    return DriveSpec(own.car, ground, rules, float(nudge), controller)


def as_champion(car: Car) -> Champion:
    """Genes get the classic track on Earth."""
    if isinstance(car, str | Path):
        return find_car(car)
    if isinstance(car, Champion):
        return car
    genome = car if isinstance(car, Genome) else genome_from(car)
    return Champion("", DriveSpec(genome, generate(Recipe())))
