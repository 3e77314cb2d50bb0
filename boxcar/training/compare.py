"""Compares searches at an equal number of drives, judged on starts that none of them saw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.track.generator import sibling
from boxcar.parallel.evaluator import Evaluator
from boxcar.search.options import SEARCHES
from boxcar.training.champion_checks import NUDGED_STARTS, drive_from
from boxcar.training.comparison import Comparison, Reading
from boxcar.training.config_file import with_config
from boxcar.training.custom import Custom
from boxcar.training.evaluation_plan import EvaluationPlan
from boxcar.training.option_parsing import Options
from boxcar.training.run_request import make_request
from boxcar.training.scoring import Fitness, custom_score
from boxcar.training.trainer import Trainer

MILESTONES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # shares of the budget at which champions are judged


class Entrant(NamedTuple):
    evaluation: EvaluationPlan
    founders: tuple[Genome, ...] = ()
    custom: Custom = Custom()


class Attempt(NamedTuple):
    label: str
    entrant: Entrant  # with this attempt's seed and tracks
    budget: int
    judge: Fitness | None  # in place of the built-in score


def compare_entrants(
    entrants: Mapping[str, Entrant],
    seeds: Sequence[int],
    budget: int,
    vary_tracks: bool,
    evaluator: Evaluator,
    judge: Fitness | None = None,
    show_progress: Callable[[int, int], object] = lambda _done, _total: None,
) -> Comparison:
    """Every entrant on every seed. Each seed may bring its own tracks, the same for all."""
    planned = [
        Attempt(label, _seeded(entrant, seed, vary_tracks), budget, judge)
        for seed in seeds
        for label, entrant in entrants.items()
    ]
    readings: list[Reading] = []
    show_progress(0, len(planned))
    for done, (_, more) in enumerate(evaluator.each(run_attempt, planned), 1):
        readings += more
        show_progress(done, len(planned))
    if not readings:
        raise BoxCarError("no entrant finished a generation and its trials; raise --drives")
    readings.sort(key=lambda reading: (list(entrants).index(reading.label), reading.seed))
    return Comparison(readings, _score_unit(planned[0]))


def require_comparable(entrants: Mapping[str, Entrant], budget: int) -> None:
    evaluations = {label: entrant.evaluation for label, entrant in entrants.items()}
    if len({(each.tracks, each.settings.rules) for each in evaluations.values()}) > 1:
        raise BoxCarError("the entrants have different tracks or rules; give them all the same")
    for label, evaluation in evaluations.items():
        if (cost := evaluation.settings.population * len(evaluation.tracks)) > budget:
            raise BoxCarError(f"one generation of {label} takes {cost:,} drives; raise --drives")


def entrant_for(
    source: str | Path | None, options: Options, custom: Custom | None = None
) -> Entrant:
    """From a search's name or a config file, if any, and options that beat it."""
    if source is not None and str(source).lower() in SEARCHES:
        options = {**options, "search": str(source)}
    elif source is not None and not Path(source).suffix:
        raise BoxCarError(f"{source} is no config file or search; choose {', '.join(SEARCHES)}")
    elif source is not None:
        options = with_config(options, Path(source))
    request = make_request(options)
    return Entrant(request.evaluation, request.founders, custom or Custom())


def _seeded(entrant: Entrant, seed: int, vary_tracks: bool) -> Entrant:
    settings, tracks = entrant.evaluation.settings, entrant.evaluation.tracks
    if vary_tracks and not settings.expedition:
        tracks = tuple(sibling(t, f"compare{seed}") if t.family else t for t in tracks)
    return entrant._replace(evaluation=EvaluationPlan(replace(settings, seed=seed), tracks))


def _score_unit(attempt: Attempt) -> str:
    evaluation = attempt.entrant.evaluation
    if evaluation.settings.expedition:
        return "levels cleared"
    if attempt.judge:
        return "the custom fitness"
    return "metres" if evaluation.home.is_endless else "track lengths"


def run_attempt(attempt: Attempt) -> list[Reading]:
    """A reading for each milestone, but none where the first generation already costs more."""
    trainer, evaluator = Trainer(attempt.entrant.evaluation, attempt.entrant.custom), Evaluator()
    for genome in attempt.entrant.founders:
        trainer.admit(genome)
    latest = trainer.step(evaluator)
    champion, readings, cleared = None, [], 0
    for drives in (round(share * attempt.budget) for share in MILESTONES):
        # A run that only repeats remembered drives would never reach the budget.
        while latest.drives <= drives and latest.number < attempt.budget:
            cleared += latest.cleared is not None
            level = latest.level
            champion, latest = latest.champion, trainer.step(evaluator)
        if champion and level:
            word, share = attempt.entrant.evaluation.settings.expedition or "", cleared / level
            seed = attempt.entrant.evaluation.settings.seed
            readings.append(Reading(attempt.label, seed, word, drives, share, share, cleared))
        elif champion:
            readings.append(_reading(attempt, champion, drives))
    return readings


def _reading(attempt: Attempt, champion: Genome, drives: int) -> Reading:
    evaluation = attempt.entrant.evaluation
    starts = evaluation.check_starts(NUDGED_STARTS)
    if evaluation.settings.new_track_every:
        starts = evaluation.unseen_starts(NUDGED_STARTS)
    outcomes = drive_from(champion, starts, evaluation.settings.rules, Evaluator())
    drove = list(zip(outcomes, (start.track for start in starts), strict=True))
    per = 1.0 if evaluation.home.is_endless else evaluation.home.length
    scores = (
        custom_score(attempt.judge, champion, outcome)
        if attempt.judge
        else evaluation.score(outcome, track) / per
        for outcome, track in drove
    )
    return Reading(
        attempt.label,
        evaluation.settings.seed,
        evaluation.home.name,
        drives,
        fmean(outcome.finished for outcome in outcomes),
        fmean(outcome.distance / track.length for outcome, track in drove),
        fmean(scores),
    )
