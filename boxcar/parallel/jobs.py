"""The work that is sent to workers. Importing this pulls in only numpy and pymunk."""

from collections.abc import Sequence
from typing import NamedTuple

from boxcar.model.car.design import Design, develop
from boxcar.model.car.genome import Genome
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.telemetry import Telemetry
from boxcar.model.trace import Trace
from boxcar.model.track.track import Track
from boxcar.physics.controllers import Controller, repeating
from boxcar.physics.driving import drive, record
from boxcar.physics.telemetry import measure


class Job(NamedTuple):
    genome: Genome
    track: Track
    nudge: float
    rules: Rules
    pedals: bytes | None = None  # one for each frame; None for full throttle

    @property
    def design(self) -> Design:
        return develop(self.genome.plan, self.genome.code)

    @property
    def controller(self) -> Controller | None:
        return None if self.pedals is None else repeating(self.pedals)


def drive_jobs(jobs: Sequence[Job]) -> list[Outcome]:
    return [drive(job.design, job.track, job.rules, job.nudge, job.controller) for job in jobs]


def record_job(job: Job) -> tuple[Outcome, Trace]:
    colours = job.genome.colours
    return record(job.design, job.track, job.rules, job.nudge, job.controller, colours=colours)


def measure_job(job: Job) -> Telemetry:
    return measure(job.design, job.track, job.rules, job.nudge, job.controller)
