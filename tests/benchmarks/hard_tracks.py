"""The default search on hard tracks: python -m tests.benchmarks hard_tracks"""

import math
from random import Random
from statistics import fmean

import numpy as np

from boxcar.model.track.track import Track
from boxcar.parallel.evaluator import Evaluator
from boxcar.training.champion_checks import drive_from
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


def walled(seed):
    """Tiles at ever wilder angles, with nothing to keep steep ones from stacking into a wall."""
    random, tiles = Random(seed), 120
    angles = [random.uniform(-1.15, 1.15) * (0.4 + 0.6 * n / tiles) for n in range(tiles)]
    steps = [(1.5 * math.cos(angle), 1.5 * math.sin(angle)) for angle in angles]
    return Track.of(f"walls {seed}", np.cumsum([(0, 0), *steps], axis=0))


def problems(half):
    """By name, the options of a run. The halves are `tuning` and `test`."""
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
