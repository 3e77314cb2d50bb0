"""Measures how dependable a car is, on starts that had no say in choosing it."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from boxcar.model.champion import Champion, Check
from boxcar.model.genome import Genome
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.training.course import Course, Start
from boxcar.training.evaluators import Evaluator, Pulse, no_pulse
from boxcar.training.jobs import Job

NUDGED_STARTS = 40
UNSEEN_TRACKS = 50


def drive_from(
    genome: Genome,
    starts: Sequence[Start],
    rules: Rules,
    evaluator: Evaluator,
    pulse: Pulse = no_pulse,
) -> list[Outcome]:
    return evaluator.drive([Job(genome, *start, rules) for start in starts], pulse)


def summarise(outcomes: Sequence[Outcome]) -> Check | None:
    if not outcomes:
        return None
    rate = sum(outcome.finished for outcome in outcomes) / len(outcomes)
    return Check(len(outcomes), rate, median(outcome.distance for outcome in outcomes))


def checked(
    champion: Champion, course: Course, evaluator: Evaluator, pulse: Pulse = no_pulse
) -> tuple[Champion, list[Outcome]]:
    """The champion with its finish rates, and the drives that they rest on."""
    nudged, unseen = (
        drive_from(champion.genome, starts, champion.rules, evaluator, pulse)
        for starts in (course.check_starts(NUDGED_STARTS), course.unseen_starts(UNSEEN_TRACKS))
    )
    return replace(champion, nudged=summarise(nudged), unseen=summarise(unseen)), nudged + unseen
