"""Drives many hard cases and inspects every trace.

    python -m tests.benchmarks.honest_physics [N] [moving | machines]

With `moving`, every drive has cargo or obstacles. With `machines`, cars have every kind of part,
and most tracks have water or wind.
"""

import sys
from collections import Counter
from functools import partial

from boxcar.model.drive_spec import DriveSpec
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.physics.driving import record
from tests.support.inspector import measurements, problems
from tests.support.ordeals import evolved_genes, machine_ordeals, ordeals

BATCH = 500


def inspect_batch(mode, seed):
    endings, found, worst = Counter(), [], Counter()
    if mode == "machines":
        cases = machine_ordeals(seed, BATCH, evolved_genes(machines=True))
    else:
        cases = ordeals(seed, BATCH, evolved_genes(), moving=mode == "moving")
    for index, (design, track, rules, nudge) in enumerate(cases):
        outcome, trace = record(DriveSpec(design, track, rules, nudge))
        measured = measurements(design, track, rules, trace)
        endings[str(outcome.ending)] += 1
        worst |= Counter(measured)
        if (wrong := problems(measured)) or outcome.ending == "fault":
            found.append(f"{seed}:{index} {wrong} {track.name}, {rules}: {outcome}")
    return endings, found, worst


def main(count=100_000, mode=""):
    endings, found, worst = Counter(), [], Counter()
    with open_evaluator() as evaluator:
        for _, batch in evaluator.each(partial(inspect_batch, mode), range(int(count) // BATCH)):
            endings, found, worst = endings + batch[0], found + batch[1], worst | batch[2]
            print(*batch[1], sep="\n", end="\n" * bool(batch[1]), flush=True)
    print(f"{endings.total():,} drives, {len(found)} with a problem; endings: {dict(endings)}")
    print("worst, in metres:", {name: round(float(value), 3) for name, value in worst.items()})
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
