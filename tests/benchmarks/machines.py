"""What evolution makes of parts: python -m tests.benchmarks.machines [SECTION...]

Each section takes from 5 to 20 minutes on two cores.
"""

import sys
from collections import Counter
from statistics import median

import boxcar
from boxcar.model.car.design import POWER
from boxcar.model.car.parts.catalogue import EXTRA_NAMES
from boxcar.parallel.open_evaluator import open_evaluator
from tests.support.inspector import measurements, problems
from tests.support.ordeals import WHEELED_FAMILIES

SEEDS = range(11, 21)  # of runs and their tracks; the families were tuned on other seeds
DRIVES = 8000
DEPENDABLE = 0.85
SPECIALISTS = ["lake", "chasm", "cliff"]


def one_run(options):
    evolution = boxcar.evolve(**options, workers=1)
    finishers = (each.number for each in evolution.history if each.finishers)
    champion = evolution.champion
    return {
        "first": next(finishers, float("inf")),
        "rate": champion.nudged.finish_rate,
        "kinds": champion.genome.extra_kinds,
        "faults": sum(each.faults for each in evolution.history),
    }


def runs_on(evaluator, family, seeds, **options):
    runs = [{"track": f"{family}:{seed}", "seed": seed} | options for seed in seeds]
    return [result for _, result in sorted(evaluator.each(one_run, runs))]


def kinds_among(results):
    counts = Counter(kind for result in results for kind in result["kinds"])
    plain = sum(not result["kinds"] & {"propeller", "balloon"} for result in results)
    listed = ", ".join(f"{name} {counts[name]}" for name in EXTRA_NAMES)
    return f"of {len(results)} champions: {listed}; neither propeller nor balloon {plain}"


def summary(results):
    firsts = [result["first"] for result in results]
    dependable = sum(result["rate"] >= DEPENDABLE for result in results)
    faults = sum(result["faults"] for result in results)
    return (
        f"first finisher in a median generation {median(firsts)} {firsts}; "
        f"{dependable} of {len(results)} dependable; {faults} faults; {kinds_among(results)}"
    )


def invention(evaluator, families=("lake", "chasm", "cliff", "gale")):
    for family in families:
        yield family, summary(runs_on(evaluator, family, SEEDS, parts="all", drives=DRIVES))


def triathlon(evaluator):
    options = {"parts": "all", "drives": DRIVES, "founders": SPECIALISTS}
    yield "triathlon", summary(runs_on(evaluator, "triathlon", SEEDS, **options))


def wheels_alone(evaluator):
    for family in SPECIALISTS:
        results = runs_on(evaluator, family, SEEDS, parts="none", drives=DRIVES // 2)
        finished = sum(result["first"] < float("inf") for result in results)
        yield family, f"{finished} of {len(results)} runs with wheels alone had any finisher"


def prices(evaluator, families=WHEELED_FAMILIES):
    runs = [
        {"track": f"{family}:{seed}", "seed": seed, "parts": "all", "drives": 2500}
        for family in families
        for seed in SEEDS[:3]
    ]
    results = [result for _, result in sorted(evaluator.each(one_run, runs))]
    for at, family in enumerate(families):
        yield family, kinds_among(results[3 * at : 3 * at + 3])


def greedy_run(options):
    """Bred for one figure on flat ground in still air, where only the engine and lift can pay."""
    trait, parts = options
    track = boxcar.track([(0, 0), (600, 0)])
    shares = []
    faults = []

    def fitness(outcome, design):
        lift = sum(getattr(part, "lift", 0) for part in design.parts) * 9.81
        budget = (POWER * outcome.time + lift * outcome.height) / design.mass + 9.81 * 2
        used = outcome.top_speed**2 / 2 if trait == "top_speed" else 9.81 * outcome.height
        shares.append(used / budget)
        faults.append(outcome.ending == "fault")
        return getattr(outcome, trait)

    options = {"parts": parts, "time_limit": 10, "drives": 3000, "seed": 1, "workers": 1}
    best = boxcar.evolve(track, fitness=fitness, **options).champion
    wrong = problems(measurements(best.design, track, best.rules, best.trace))
    reached = f"{getattr(best.outcome, trait):.1f} with {best.design}"
    return f"{reached}; at most {max(shares):.0%} of budget; {sum(faults)} faults; problems {wrong}"


def free_energy(evaluator):
    runs = [(trait, parts) for trait in ("top_speed", "height") for parts in ("all", "wing")]
    for at, figures in sorted(evaluator.each(greedy_run, runs)):
        yield "{} with {}".format(*runs[at]), figures


SECTIONS = {
    each.__name__: each for each in (invention, triathlon, wheels_alone, prices, free_energy)
}

if __name__ == "__main__":
    with open_evaluator() as evaluator:
        for name in sys.argv[1:] or SECTIONS:
            for what, figures in SECTIONS[name](evaluator):
                print(f"| {name}: {what} | {figures} |", flush=True)
