"""Compares searches on an equal budget, judged on starts that none of them saw."""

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
from boxcar.training.comparison import Comparison, Reading, Spent
from boxcar.training.config_file import with_config
from boxcar.training.custom import Custom
from boxcar.training.evaluation_plan import EvaluationPlan
from boxcar.training.option_parsing import LIMIT_KEYS, Options, build_from, is_given, known_options
from boxcar.training.run_request import make_request
from boxcar.training.scoring import Fitness, custom_score
from boxcar.training.settings import Limits
from boxcar.training.trainer import Trainer

MILESTONES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # shares of the budget at which champions are judged
DEFAULT_DRIVES = 1000
SET_FOR_ALL = (*LIMIT_KEYS, "seed", "workers")  # by the comparison, so no entrant has its own


class Entrant(NamedTuple):
    evaluation: EvaluationPlan
    founders: tuple[Genome, ...] = ()
    custom: Custom = Custom()
    notes: tuple[str, ...] = ()  # about options of its own that have no effect


class Attempt(NamedTuple):
    label: str
    entrant: Entrant  # with this attempt's seed and tracks
    budget: Spent
    judge: Fitness | None  # in place of the built-in score


def compare_entrants(
    entrants: Mapping[str, Entrant],
    seeds: Sequence[int],
    budget: Spent,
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
        raise BoxCarError(f"no entrant finished a generation within {budget}; raise that")
    readings.sort(key=lambda reading: (list(entrants).index(reading.label), reading.seed))
    return Comparison(readings, _score_unit(planned[0]))


def budget_of(drives: int | None, simulated_seconds: float | None) -> Spent:
    """Raises BoxCarError unless at most one of them is given, and is a limit that a run takes."""
    if drives is not None and simulated_seconds is not None:
        raise BoxCarError("a comparison has one budget; give either drives or simulated-seconds")
    limits = build_from(Limits, {"drives": drives, "simulated_seconds": simulated_seconds})
    if limits.simulated_seconds:
        return Spent(simulated_seconds=limits.simulated_seconds)
    return Spent(drives=limits.drives or DEFAULT_DRIVES)


def require_comparable(entrants: Mapping[str, Entrant], budget: Spent) -> None:
    evaluations = {label: entrant.evaluation for label, entrant in entrants.items()}
    if len({(each.tracks, each.settings.rules) for each in evaluations.values()}) > 1:
        raise BoxCarError("the entrants have different tracks or rules; give them all the same")
    for label, evaluation in evaluations.items():
        cost = evaluation.settings.population * len(evaluation.tracks)
        if budget.drives and cost > budget.drives:
            raise BoxCarError(f"one generation of {label} takes {cost:,} drives; raise --drives")


def entrant_for(
    source: str | Path | None, options: Options, custom: Custom | None = None
) -> Entrant:
    """From a search's name or a config file, if any, and options that beat it."""
    options = known_options({key: value for key, value in options.items() if is_given(value)})
    if unused := [key for key in SET_FOR_ALL if key in options]:
        raise BoxCarError(
            f"an entrant cannot have its own {unused[0]}; "
            "a comparison gives them all the same seeds, and drives or simulated_seconds"
        )
    notes = []
    if source is not None and str(source).lower() in SEARCHES:
        if "search" in options:
            raise BoxCarError(f"the entrant {source} is a search already; leave out search")
        options["search"] = str(source)
    elif source is not None and not Path(source).suffix:
        raise BoxCarError(f"{source} is no config file or search; choose {', '.join(SEARCHES)}")
    elif source is not None:
        options = with_config(options, Path(source))
        if unused := [key.replace("_", "-") for key in SET_FOR_ALL if key in options]:
            notes.append(f"a comparison does not use the {', '.join(unused)} in {source}")
    request = make_request(options)
    notes += request.notes
    return Entrant(request.evaluation, request.founders, custom or Custom(), tuple(notes))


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
    for spent in map(attempt.budget.share, MILESTONES):
        # A run that only repeats remembered drives would never reach the budget.
        while (
            getattr(latest, spent.measure) <= spent.amount and latest.number < attempt.budget.amount
        ):
            cleared += latest.cleared is not None
            level = latest.level
            champion, latest = latest.champion, trainer.step(evaluator)
        if champion and level:
            word, share = attempt.entrant.evaluation.settings.expedition or "", cleared / level
            seed = attempt.entrant.evaluation.settings.seed
            figures = share, share, cleared, spent.simulated_seconds
            readings.append(Reading(attempt.label, seed, word, spent.drives, *figures))
        elif champion:
            readings.append(_reading(attempt, champion, spent))
    return readings


def _reading(attempt: Attempt, champion: Genome, spent: Spent) -> Reading:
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
        spent.drives,
        fmean(outcome.finished for outcome in outcomes),
        fmean(outcome.distance / track.length for outcome, track in drove),
        fmean(scores),
        spent.simulated_seconds,
    )
