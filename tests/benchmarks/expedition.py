"""The pace of expeditions that are left alone: python -m tests.benchmarks.expedition [WORD...]"""

import math
import sys
from statistics import median

from boxcar.expedition.expedition import Expedition
from boxcar.expedition.level_kinds import LEVEL_KINDS
from boxcar.parallel.evaluator import Evaluator
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.runs.requests import request_for

WORDS = "olive", "pearl", "quill", "raven", "slate", "thorn", "ultra", "vapour", "wren", "yarrow"
GENERATIONS = 300
BETWEEN = 3.0  # s from the end of one generation's drive to the start of the next, in the window


def travel(word):
    """Its progress, and how long the drive of each generation's best car lasted."""
    trainer = request_for({"expedition": word, "seed": 1}).trainer()
    expedition = Expedition.begin(word)
    seconds = [expedition.step(trainer, Evaluator()).outcome.time for _ in range(GENERATIONS)]
    return expedition.progress, seconds


def row(name, visits):
    took = [visit.generations for visit in visits if visit.cleared] or [math.nan]
    first = took.count(1) / len(visits)
    left = 1 - sum(visit.cleared for visit in visits) / len(visits)
    print(f"| {name} | {len(visits)} | {median(took):g} | {first:.0%} | {left:.0%} |")


def main(words):
    with open_evaluator() as evaluator:
        runs = [run for _, run in evaluator.each(travel, words)]
    ended = [(p.levels[visit.level].kind, visit) for p, _ in runs for visit in p.visits[:-1]]
    print("| Kind | Levels | Median generations to clear | In the first | Left unbeaten |")
    for kind in LEVEL_KINDS:
        if visits := [visit for name, visit in ended if name == kind]:
            row(kind, visits)
    row("all", [visit for _, visit in ended])
    print("Cleared:", sorted(len(progress.winners) for progress, _ in runs))
    late = (sum(winner.generation > 200 for winner in p.winners.values()) for p, _ in runs)
    print("Cleared after generation 200:", sorted(late))
    print(f"The median replay lasts {median(s for _, seconds in runs for s in seconds):.1f} s")
    firsts = (
        sum(seconds[: p.visits[0].generations]) + BETWEEN * p.visits[0].generations
        for p, seconds in runs
    )
    print("Seconds of watching until the first level is cleared:", sorted(map(round, firsts)))


if __name__ == "__main__":
    main(sys.argv[1:] or WORDS)
