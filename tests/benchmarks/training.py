"""How fast training is."""

import pickle
import time
from pathlib import Path
from statistics import median

import numpy as np

import boxcar
from boxcar.expedition.choices import Action
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.edits import starter
from boxcar.model.cargo import LOADS
from boxcar.model.track.families import FAMILIES
from boxcar.parallel.evaluator import Evaluator
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.runs.opening import create_run, resume_run
from boxcar.runs.requests import request_for
from boxcar.search.base import Feedback
from boxcar.search.options import SEARCHES, SearchOptions, with_search_resolved
from boxcar.search.registry import make_search
from tests.benchmarks.timing import cost, script, seconds
from tests.support.cluster import loopback_cluster

CROWNINGS = """
import json, sys, time, boxcar
launched, seed, seen = float(sys.argv[1]), int(sys.argv[2]), {}
def note(generation):
    genes = list(generation.champion.genes)
    seen.setdefault(generation.champion_id, [time.time() - launched, genes])
boxcar.evolve(f"classic:clock{seed}", seed=seed, seconds=9, on_generation=note)
print(json.dumps(list(seen.values())))
"""


def rate(run):
    return f"{run.json['simulated_seconds'] / run.cpu:,.0f} car-seconds per CPU second"


def speed():
    one, two = (cost("train", "--seed", 1, "--workers", count, "--json") for count in (1, 2))
    yield "Default run, one worker", f"{rate(one)}; {one}"
    yield "Default run, two workers", f"{two.wall:.1f} s, {one.wall / two.wall:.2f}× one"


def terrains():
    cases = {f"`{family}`": ("--track", family) for family in FAMILIES}
    cases["Breakable cars"] = ("--breakable",)
    cases |= {f"`--cargo {load}`": ("--cargo", load, "--difficulty", 0.75) for load in LOADS}
    for what, flags in cases.items():
        short = ("--seed", 1, "--workers", 1, "--simulated-seconds", 100_000, "--json")
        yield what, rate(cost("train", *short, *flags))


def many_tracks():
    for count, length in ((1, 40_000), (2, 40_000), (10, 200), (100, 200)):
        tracks = (f"--track=classic:{n},length={length}" for n in range(count))
        flags = "--seed", 1, "--workers", 1, "--generations", 3, "--time-limit", 60
        run = cost("train", *tracks, *flags, "--json")
        yield (
            f"Three generations on {count} × {length:,} m",
            f"{rate(run)}; {run}",
        )


def first_dependable_champion():
    nudges, times = np.random.default_rng(0).uniform(-0.25, 0.25, 40), []
    for seed in range(9):
        first_generations = script(CROWNINGS, seed)
        with boxcar.Simulator() as simulator:
            for at, genes in [*first_generations, (float("inf"), None)]:
                cars = [genes] * len(nudges) if genes else []
                outcomes = cars and simulator.drive(cars, f"classic:clock{seed}", nudges=nudges)
                if sum(outcome.finished for outcome in outcomes) >= 0.9 * len(cars):
                    times.append(at)
                    break
    yield (
        "Launch to a champion that finishes 90% of nudged starts",
        f"{median(times):.1f} s, median of 9",
    )


def sizes():
    cases = {
        "Population 1,000, three generations": ("--population", 1000, "--generations", 3),
        "Population 10,000, two generations": ("--population", 10_000, "--generations", 2),
        "8 wheels": ("--wheels", 8, "--drives", 800),
        "A fresh track every generation": ("--new-track-every", 1, "--drives", 800),
        "30 km track": ("--length", 30_000, "--drives", 200),
    }
    for what, flags in cases.items():
        run = cost("train", "--seed", 2, "--workers", 1, "--json", *flags)
        yield f"{what}, one worker", f"{rate(run)}; {run}"


def step_cost():
    costs = []
    for length in (300, 30_000):
        hills = [(x * 1.5, np.sin(x / 3) / 4) for x in range(int(length / 1.5))]
        conditions = starter(), boxcar.track(hills), boxcar.Rules(time_limit=25)
        assert boxcar.drive(*conditions).time == 25
        costs.append(seconds(lambda: boxcar.drive(*conditions), 60) / 25 / 50)  # noqa: B023
    yield (
        "One step on 300 m and on 30 km of the same ground",
        "{:.2f} and {:.2f} µs".format(*np.multiply(costs, 1e6)),
    )


def search_overhead():
    for population in (32, 10_000):
        figures = []
        for name in SEARCHES:
            options = SearchOptions(
                **with_search_resolved({"search": name, "population": population})
            )
            search, rng = make_search(BodyPlan().layout, options), np.random.default_rng(0)

            def generation(search=search, rng=rng):
                batch = search.ask(rng)
                search.tell(batch, Feedback(batch.genes.sum(axis=1)))

            figures.append(f"{name} {1000 * seconds(generation, 7):.1f}")
        yield f"A search's own ms per generation of {population:,}", ", ".join(figures)


def long_run():
    for generations in (1000, 10_000):
        out = Path(f"run{generations}")
        small = {"population": 4, "time_limit": 1, "start": "standard", "workers": 1, "seed": 1}
        boxcar.evolve(**small, generations=generations, out=out)
        began = time.perf_counter()
        with resume_run(out) as run:
            resuming = time.perf_counter() - began
            saving = seconds(run.save, 5)
        size = sum(path.stat().st_size for path in out.rglob("*.*")) / 1e6
        figures = f"{1000 * saving:.0f} ms, {1000 * resuming:.0f} ms, {size:.1f} MB"
        yield f"Checkpoint, resume and size at {generations:,} generations", figures
        yield f"Report of {generations:,} generations", cost("report", out)


def long_expedition():
    """Levels are left after one generation each, so that 200 are soon met."""
    for levels in (20, 200):
        request = request_for(
            {"expedition": "otter", "seed": 1, "population": 8, "from": "classic"}
        )
        with create_run(request, out := Path(f"levels{levels}")) as run:
            while (progress := run.run_record.expedition.progress).furthest < levels:
                run.step(Evaluator())
                if run.run_record.expedition.progress.furthest == progress.furthest:
                    run.choose(Action.LEAVE, progress.level.number)
        more = "--generations", run.trainer.generation + 1, "--workers", 1
        yield (
            f"Opening an expedition of {levels} levels, for one more generation",
            cost("train", "--resume", out, *more),
        )


def cluster():
    with loopback_cluster() as dask:
        dask.add_workers("one", "two")
        for what, address in (
            ("a local worker", None),
            ("a Dask worker on loopback", dask.address),
        ):
            with open_evaluator(2, address) as evaluator:
                list(evaluator.each(abs, range(8)))
                taken = seconds(lambda: list(evaluator.each(abs, range(400))))
            yield f"Overhead of one task on {what}", f"{1000 * taken / 400:.2f} ms"
    outcome = boxcar.drive("classic")
    evaluator = Evaluator()
    evaluator.drive = lambda specs, *_: pickle.dumps(specs) and [outcome] * len(specs)
    trainer = request_for({"seed": 1, "population": 2000}).trainer()
    trainer.step(evaluator)
    taken = median(seconds(lambda: trainer.step(evaluator)) for _ in range(5))
    yield "The client's own work for each car", f"{1000 * taken / 2000:.3f} ms"
