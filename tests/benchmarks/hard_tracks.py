"""The default search on hard tracks, and early on against `classic`."""

import math
from functools import partial
from random import Random
from statistics import fmean

import numpy as np

import boxcar
from boxcar.model.track.track import Track
from boxcar.parallel.evaluator import Evaluator
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.runs.requests import request_for
from boxcar.training.champion_checks import drive_from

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
    trainer, here, found = request_for(options).trainer(), Evaluator(), []
    stage, latest = trainer.stage, trainer.step(here)
    champion = latest.champion
    for budget in budgets:
        while getattr(latest, measure) <= budget:
            champion, latest = latest.champion, trainer.step(here)
        outcomes = drive_from(champion, stage.check_starts(40), stage.settings.rules, here)
        score = fmean(stage.score(outcome, stage.home) for outcome in outcomes)
        found.append((score / stage.home.likely_distance, fmean(o.finished for o in outcomes)))
    return found


def for_each(function, runs):
    with open_evaluator() as evaluator:
        return np.array([result for _, result in sorted(evaluator.each(function, runs))])


def hard_tracks():
    tracks = problems("test")
    runs = [options | {"seed": seed} for options in tracks.values() for seed in SEEDS]
    shape = len(tracks), len(SEEDS), len(BUDGETS), 2
    results = for_each(partial(readings, budgets=BUDGETS), runs).reshape(shape)
    scores, rates = results[..., 0], results[..., 1]
    is_passable = rates.max(axis=(1, 2)) > 0
    yield "Tracks that no champion finished", ", ".join(np.array(list(tracks))[~is_passable])
    for at, budget in enumerate(BUDGETS):
        figures = f"score {scores[..., at].mean():.3f}, {rates[is_passable, :, at].mean():.0%}"
        yield f"Hard tracks at {budget:,} simulated seconds", figures
    for row, track in enumerate(tracks):
        figures = f"score {scores[row, :, -1].mean():.2f}, {rates[row, :, -1].mean():.0%}"
        yield f"{track} at the end", figures


def against_classic():
    """On default tracks, where the two are closest."""
    comparison = boxcar.compare(["dependable", "classic"], seeds=20, seed=101, drives=4000)
    for row in comparison.summaries:
        scores = "median {:.3f} ({:.3f} to {:.3f})".format(*row.score)
        means = f"mean {row.mean_score:.3f}, finishing {row.mean_finish_rate:.1%}"
        yield f"`{row.label}` at {row.drives:,} drives", f"{scores}, {means}"
