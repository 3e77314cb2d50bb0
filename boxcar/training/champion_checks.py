"""Measures how dependable a car is, on starts that had no say in choosing it."""

from collections.abc import Sequence
from statistics import median

from boxcar.model.car.genome import Genome
from boxcar.model.champion import Champion, Check
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.parallel.evaluator import Evaluator, OnProgress, ignore_progress
from boxcar.training.stage import Stage
from boxcar.training.starts import Start

NUDGED_STARTS = 40
UNSEEN_TRACKS = 50
FEWEST_UNSEEN_TRACKS = 4
UNSEEN_METRES = 100_000  # in all; building long ground takes far longer than driving on it


def drive_from(
    genome: Genome,
    starts: Sequence[Start],
    rules: Rules,
    evaluator: Evaluator,
    on_progress: OnProgress = ignore_progress,
) -> list[Outcome]:
    return evaluator.drive([start.spec(genome, rules) for start in starts], on_progress)


def summarise(outcomes: Sequence[Outcome]) -> Check | None:
    if not outcomes:
        return None
    rate = sum(outcome.finished for outcome in outcomes) / len(outcomes)
    return Check(len(outcomes), rate, median(outcome.distance for outcome in outcomes))


def checked(
    champion: Champion,
    stage: Stage,
    evaluator: Evaluator,
    on_progress: OnProgress = ignore_progress,
) -> tuple[Champion, list[Outcome]]:
    """The champion with its finish rates, and the drives that they rest on."""
    longest = max(track.length for track in stage.tracks)
    count = min(max(int(UNSEEN_METRES / longest), FEWEST_UNSEEN_TRACKS), UNSEEN_TRACKS)
    genome, rules = champion.genome, champion.rules
    nudged = drive_from(genome, stage.check_starts(NUDGED_STARTS), rules, evaluator, on_progress)
    unseen = drive_from(genome, stage.unseen_starts(count), rules, evaluator, on_progress)
    return champion.with_checks(summarise(nudged), summarise(unseen)), nudged + unseen
