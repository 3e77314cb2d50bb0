"""Compares searches on an equal budget, judged on starts that none of them saw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from boxcar.contests.comparison import Comparison, Reading, Spent
from boxcar.errors import BoxCarError
from boxcar.expedition.expedition import Expedition
from boxcar.expedition.request import ExpeditionRequest
from boxcar.model.car.genome import Genome
from boxcar.model.generation import Generation
from boxcar.model.track.generator import sibling
from boxcar.parallel.evaluator import Evaluator
from boxcar.runs.config_file import with_config
from boxcar.runs.requests import RUN_KEYS, request_for
from boxcar.search.options import SEARCHES
from boxcar.training.champion_checks import NUDGED_STARTS, drive_from
from boxcar.training.custom import Custom
from boxcar.training.option_parsing import LIMIT_KEYS, Options, build_from, known_options
from boxcar.training.run_request import Request
from boxcar.training.scoring import Fitness, custom_score
from boxcar.training.settings import Limits
from boxcar.training.stage import Stage

MILESTONES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # shares of the budget at which champions are judged
DEFAULT_DRIVES = 1000
SET_FOR_ALL = (*LIMIT_KEYS, "seed", "workers")  # by the comparison, so no entrant has its own


class Entrant(NamedTuple):
    request: Request
    custom: Custom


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
    stages = {label: entrant.request.stage for label, entrant in entrants.items()}
    if len({(each.tracks, each.settings.rules) for each in stages.values()}) > 1:
        raise BoxCarError("the entrants have different tracks or rules; give them all the same")
    for label, stage in stages.items():
        cost = stage.settings.population * len(stage.tracks)
        if budget.drives and cost > budget.drives:
            raise BoxCarError(f"one generation of {label} takes {cost:,} drives; raise --drives")


def entrant_for(
    source: str | Path | None, options: Options, custom: Custom | None = None
) -> Entrant:
    """From a search's name or a config file, if any, and options that beat it."""
    options = known_options(options, RUN_KEYS)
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
    request = request_for(options)
    return Entrant(replace(request, notes=(*notes, *request.notes)), custom or Custom())


def _seeded(entrant: Entrant, seed: int, vary_tracks: bool) -> Entrant:
    request = entrant.request
    tracks = request.stage.tracks
    if vary_tracks and not isinstance(request, ExpeditionRequest):
        tracks = tuple(sibling(t, f"compare{seed}") if t.family else t for t in tracks)
    stage = Stage(replace(request.stage.settings, seed=seed), tracks)
    return entrant._replace(request=replace(request, stage=stage))


def _score_unit(attempt: Attempt) -> str:
    request = attempt.entrant.request
    if isinstance(request, ExpeditionRequest):
        return "levels cleared"
    if attempt.judge:
        return "the custom fitness"
    return "metres" if request.stage.home.is_endless else "track lengths"


def run_attempt(attempt: Attempt) -> list[Reading]:
    """A reading for each milestone, but none where the first generation already costs more."""
    request, custom = attempt.entrant
    trainer = request.trainer(custom)
    step: Callable[[Evaluator], Generation] = trainer.step
    if isinstance(request, ExpeditionRequest):
        step = partial(Expedition.begin(request.word).step, trainer)
    evaluator = Evaluator()
    latest = step(evaluator)
    champion = None
    cleared = 0
    readings = []
    for spent in map(attempt.budget.share, MILESTONES):
        # A run that only repeats remembered drives would never reach the budget.
        while spent.covers(latest) and latest.number < attempt.budget.amount:
            champion = latest.champion
            cleared += 1 if latest.cleared else 0
            latest = step(evaluator)
        if champion is None:
            continue
        if isinstance(request, ExpeditionRequest):
            readings.append(_levels_reading(attempt.label, request, cleared, spent))
        else:
            readings.append(_reading(attempt, champion, spent))
    return readings


def _levels_reading(label: str, request: ExpeditionRequest, cleared: int, spent: Spent) -> Reading:
    return Reading(
        label=label,
        seed=request.stage.settings.seed,
        track=request.word,
        drives=spent.drives,
        finish_rate=None,
        distance=None,
        score=cleared,
        simulated_seconds=spent.simulated_seconds,
    )


def _reading(attempt: Attempt, champion: Genome, spent: Spent) -> Reading:
    stage = attempt.entrant.request.stage
    starts = stage.check_starts(NUDGED_STARTS)
    if stage.settings.new_track_every:
        starts = stage.unseen_starts(NUDGED_STARTS)
    outcomes = drive_from(champion, starts, stage.settings.rules, Evaluator())
    scores = []
    shares = []  # of its track, that each drive covered
    unit = 1.0 if stage.home.is_endless else stage.home.length
    for start, outcome in zip(starts, outcomes, strict=True):
        shares.append(outcome.distance / start.track.length)
        if attempt.judge:
            scores.append(custom_score(attempt.judge, champion, outcome))
        else:
            scores.append(stage.score(outcome, start.track) / unit)
    return Reading(
        label=attempt.label,
        seed=stage.settings.seed,
        track=stage.home.name,
        drives=spent.drives,
        finish_rate=fmean(outcome.finished for outcome in outcomes),
        distance=fmean(shares),
        score=fmean(scores),
        simulated_seconds=spent.simulated_seconds,
    )
