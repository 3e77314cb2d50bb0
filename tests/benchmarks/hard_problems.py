"""How evolution fares with cargo, obstacles and the endless track.

python -m tests.benchmarks.hard_problems [SECTION...]
"""

import math
import os
import sys
from dataclasses import asdict, replace
from itertools import product
from statistics import median

import numpy as np

import boxcar
from boxcar.model.cargo import LOADS
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE, BodyKind
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.physics.driving import record
from tests.support.inspector import measurements

SEEDS = range(1, 11)
CARGO_DIFFICULTY = 0.75


def runs(options):
    with open_evaluator() as evaluator:
        return [run for _, run in sorted(evaluator.each(_run, options), key=lambda pair: pair[0])]


def _run(options):
    return boxcar.evolve(**options, workers=1)


def first_finishers(evolutions):
    firsts = [next((g.number for g in run.history if g.finishers), math.inf) for run in evolutions]
    return f"first finisher in a median generation {median(firsts):g}, of {firsts}"


def cargo():
    options = {"difficulty": CARGO_DIFFICULTY, "cargo": "crate", "drives": 6000}
    done = runs([options | {"track": f"classic:{seed}", "seed": seed} for seed in SEEDS])
    rates = [run.champion.nudged.finish_rate for run in done]
    print(f"crate: {first_finishers(done)}")
    print(f"crate: {sum(rate >= 0.85 for rate in rates)} of 10 deliver on 85% of starts: {rates}")
    for seed, run in zip(SEEDS, done, strict=True) if os.environ.get("KEEP") else ():
        boxcar.save(run.champion, f"{os.environ['KEEP']}/crate{seed}.json", overwrite=True)


def load_motion(trace):
    """The load's heights, and its velocities between frames, while it is aboard."""
    [load] = trace.positions(BodyKind.LOAD)
    path = trace.poses[: trace.breaks.get(load), load, :2]
    return path[:, 1], np.diff(path, axis=0) * FRAME_RATE


def gentleness():
    """The shipped champions, each with a crate on the same ground."""
    for name in ("crate", "eggs"):
        car, track = boxcar.load(name), boxcar.load("eggs").track
        outcome, trace = record(DriveSpec(car.design, track, Rules(cargo="crate")))
        jolts = np.hypot(*np.diff(load_motion(trace)[1], axis=0).T)
        hardest, usual = jolts.max(), np.sqrt((jolts**2).mean())
        print(f"{name}: hardest jolt {hardest:.2f} m/s, root mean square {usual:.2f}; {outcome}")


def endless():
    done = runs([{"track": f"endless:{seed}", "seed": seed, "generations": 101} for seed in SEEDS])
    early, late = (
        [
            max((g.outcome for g in run.history[: last + 1]), key=lambda o: o.distance)
            for run in done
        ]
        for last in (20, 100)
    )
    before, after = (median(outcome.distance for outcome in records) for records in (early, late))
    print(f"endless: median record {before:.0f} m, then {after:.0f} m: {after / before:.2f} times")
    print("endless: the record drives:", *late, sep="\n  ")


def obstacles():
    for family in ("bridges", "junkyard"):
        done = runs([{"track": family, "seed": seed, "generations": 40} for seed in SEEDS])
        print(f"{family}: {first_finishers(done)}")


def load_energy():
    """Breeds for the load's speed or height, and looks for energy that nothing paid for."""
    track, rules = boxcar.track([(0, 0), (300, 0)]), Rules(time_limit=8)
    for name, trait in product(LOADS, ("speed", "height")):
        loaded, unearned = replace(rules, cargo=name), []

        def fitness(outcome, design, loaded=loaded, trait=trait, unearned=unearned):
            trace = record(DriveSpec(design, track, loaded))[1]
            measured = measurements(design, track, loaded, trace)
            unearned.append(measured["unearned_height"])
            path = trace.poses[:, trace.positions(BodyKind.LOAD)[0], :2]
            speed = np.hypot(*np.diff(path, axis=0).T).max() * FRAME_RATE
            return speed if trait == "speed" else path[:, 1].max() - path[0, 1]

        options = asdict(loaded) | {"seed": 1, "drives": 1500, "start": "standard", "workers": 1}
        best = max(g.scores.best for g in boxcar.evolve(track, fitness=fitness, **options).history)
        print(f"{name}, {trait} {best:.1f}: at most {max(unearned):.2f} m of unearned height")


SECTIONS = {f.__name__: f for f in (cargo, gentleness, endless, obstacles, load_energy)}

if __name__ == "__main__":
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
