"""The default search on hard tracks against release 1.0.0's, and early on against `classic`."""

import math
from contextlib import ExitStack
from functools import partial
from random import Random
from statistics import fmean
from unittest.mock import patch

import numpy as np

import boxcar
from boxcar.model.track.track import Track
from boxcar.parallel.evaluator import Evaluator
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.search import dependable
from boxcar.training.champion_checks import drive_from
from boxcar.training.champion_selection import ChampionSelection
from boxcar.training.run_request import make_request
from boxcar.training.trainer import Trainer

CEILINGS = {
    "classic": 1.2,
    "stairs": 1.15,
    "rubble": 1.2,
    "hills": 1.35,
    "jumps": 1.5,
    "ice": 1.25,
    "peak": 1.1,
}
SEEDS = 1, 2
BUDGETS = 18_750, 37_500, 75_000, 150_000  # simulated seconds
FIRST_RELEASE = {
    "PARENT_SHARE": 0.25,
    "FADE": 1e9,
    "REMODEL_RATE": 0.3,
    "REDRAW_RATE": 0,
    "FIRST_STEP": 0.08,
    "STEP_GAIN": 1.3,
    "WALL_GROWTH": 1.5,
    "REUNION_EVERY": math.inf,
}


def walled(seed):
    """Tiles at ever wilder angles, with nothing to keep steep ones from stacking into a wall."""
    random, tiles = Random(seed), 120
    angles = [random.uniform(-1.35, 1.35) * (0.4 + 0.6 * n / tiles) for n in range(tiles)]
    steps = [(1.5 * math.cos(angle), 1.5 * math.sin(angle)) for angle in angles]
    return Track.of(f"walls {seed}", np.cumsum([(0, 0), *steps], axis=0))


def problems(half):
    """By name, the options of a run. Tune a search on the half `tuning`, never on `test`."""
    found = {name: {"track": f"{name}:{half}", "difficulty": top} for name, top in CEILINGS.items()}
    found["crate"] = {"track": f"classic:{half}", "difficulty": 0.8, "cargo": "crate"}
    found["endless"] = {"track": f"endless:{half}"}
    return found | {f"walls {n}": {"track": walled(f"{half}{n}")} for n in (1, 2, 3)}


def readings(options, budgets, measure="simulated_seconds"):
    """The champion's mean score in track lengths and its finish rate, within each budget."""
    trainer, here, found = Trainer(make_request(options).evaluation), Evaluator(), []
    plan, latest = trainer.evaluation, trainer.step(here)
    champion = latest.champion
    for budget in budgets:
        while getattr(latest, measure) <= budget:
            champion, latest = latest.champion, trainer.step(here)
        outcomes = drive_from(champion, plan.check_starts(40), plan.settings.rules, here)
        score = fmean(plan.score(outcome, plan.home) for outcome in outcomes)
        found.append((score / plan.home.likely_distance, fmean(o.finished for o in outcomes)))
    return found


def first_release_readings(options, budgets):
    with ExitStack() as patches:
        patches.enter_context(patch.multiple(dependable, **FIRST_RELEASE))
        patches.enter_context(patch.multiple(dependable.Dependable, step=0.08, patience=14.0))
        patches.enter_context(patch.object(ChampionSelection, "provisional", None))
        return readings(options, budgets)


def for_each(function, runs):
    with open_evaluator() as evaluator:
        return np.array([result for _, result in sorted(evaluator.each(function, runs))])


def hard_tracks():
    tracks = problems("test")
    runs = [options | {"seed": seed} for options in tracks.values() for seed in SEEDS]
    shape = len(tracks), len(SEEDS), len(BUDGETS), 2
    results = {
        name: for_each(partial(function, budgets=BUDGETS), runs).reshape(shape)
        for name, function in (("now", readings), ("1.0.0", first_release_readings))
    }
    is_passable = np.max([result[..., 1].max(axis=(1, 2)) for result in results.values()], 0) > 0
    yield "Tracks that no champion finished", ", ".join(np.array(list(tracks))[~is_passable])
    for at, budget in enumerate(BUDGETS):
        figures = (
            f"{name}: score {r[:, :, at, 0].mean():.3f}, {r[is_passable, :, at, 1].mean():.0%}"
            for name, r in results.items()
        )
        yield f"Hard tracks at {budget:,} simulated seconds", "; ".join(figures)
    for row, track in enumerate(tracks):
        figures = (
            "{}: score {:.2f}, {:.0%}".format(name, *r[row, :, -1].mean(axis=0))
            for name, r in results.items()
        )
        yield f"{track} at the end", "; ".join(figures)


def against_classic():
    """On default tracks, where the two are closest."""
    comparison = boxcar.compare(["dependable", "classic"], seeds=20, seed=101, drives=4000)
    for row in comparison.summaries:
        scores = "median {:.3f} ({:.3f} to {:.3f})".format(*row.score)
        means = f"mean {row.mean_score:.3f}, finishing {row.mean_finish_rate:.1%}"
        yield f"`{row.label}` at {row.drives:,} drives", f"{scores}, {means}"
