"""The work that is sent to workers. Importing this pulls in only numpy and pymunk."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from boxcar.model.champion import Champion, Origin
from boxcar.model.design import develop
from boxcar.model.genome import Genome
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.trace import Trace
from boxcar.model.track import Track
from boxcar.physics.drive import OnProgress, drive, record
from boxcar.physics.engine import THIS_ENGINE


class Job(NamedTuple):
    genome: Genome
    track: Track
    nudge: float
    rules: Rules


def drive_jobs(jobs: Sequence[Job]) -> list[Outcome]:
    return [drive(develop(car.plan, car.code), track, rules, at) for car, track, at, rules in jobs]


def record_job(job: Job) -> tuple[Outcome, Trace]:
    return record(develop(job.genome.plan, job.genome.code), job.track, job.rules, job.nudge)


def recorded(car: Champion, on_progress: OnProgress | None = None) -> Champion:
    """The car with a result and a replay from this machine, whatever it claimed before."""
    outcome, trace = record(car.design, car.track, car.rules, 0.0, car.pedals, on_progress)
    stored = car.claimed or car.outcome
    claimed = None if stored is None or outcome.repeats(stored) else stored
    return replace(car, outcome=outcome, trace=trace, engine=THIS_ENGINE, claimed=claimed)


def redriven(car: Champion, on_progress: OnProgress | None = None) -> Outcome:
    """The car's result on this machine."""
    if car.pedals is None:
        return drive(car.design, car.track, car.rules, 0.0, on_progress)
    return record(car.design, car.track, car.rules, 0.0, car.pedals, on_progress)[0]


def watchable(car: Champion, on_progress: OnProgress | None = None) -> Champion:
    """A stored replay looks the same on any machine; a car without one is driven now."""
    return car if car.trace else recorded(car, on_progress)


def moved(car: Champion, track: Track, rules: Rules) -> Champion:
    """The car on another track or under other rules, where its old results say nothing."""
    if (track, rules) == (car.track, car.rules):
        return car
    by = "design" if car.origin.by == "player" else car.origin.by
    return Champion(car.name, car.genome, track, rules, origin=Origin(by))


def lined_up(cars: Sequence[Champion], on_progress: OnProgress | None = None) -> list[Champion]:
    """Ready to race each other, on the first one's track and under its rules."""
    return [watchable(moved(car, cars[0].track, cars[0].rules), on_progress) for car in cars]
