"""Long trials: python -m tests.benchmarks.endurance kills|memory|turbo|extremes|difficulty"""

import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from statistics import median

import psutil

import boxcar
from boxcar.model.car.design import POWER
from boxcar.storage.run_folder import is_run
from tests.support import commands
from tests.support.desktop import virtual_desktop


def kills(count=200):
    commands.BOXCAR = commands.HASTY_BOXCAR
    train = ("train", *commands.SHORT, "--seed", 5, "--generations", 14)
    commands.succeed(*train, "--workers", 1, "--out", "whole")
    began = time.perf_counter()
    commands.succeed(*train, "--workers", 1, "--out", "again")
    span = time.perf_counter() - began

    def kill_and_resume(index):
        out, workers = f"run{index}", 1 + (index % 4 == 0)
        with commands.start(*train, "--workers", workers, "--out", out) as process:
            commands.wait_for(Path(out).exists)
            time.sleep(random.Random(index).uniform(0, 0.55 * span))
            children = commands.descendants(process)
            process.kill()
        commands.all_gone(children)
        again = (
            ("train", "--resume", out, "--generations", 14)
            if is_run(out)
            else (*train, "--out", out)
        )
        commands.succeed(*again, "--workers", 1)
        return process.returncode < 0, commands.results(out) == commands.results("whole")

    killed = same = started = 0
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        while killed < count:
            batch = range(started, started := started + count - killed)
            for was_killed, is_same in threads.map(kill_and_resume, batch):
                killed, same = killed + was_killed, same + (was_killed and is_same)
    print(f"{same} of {killed} killed trainers resumed to the same champion and history")


def watch_memory(process, samples):
    """Megabytes of the process and of its children, at even steps of its life."""
    readings = []
    while process.poll() is None:
        try:
            children = sum(child.memory_info().rss for child in commands.descendants(process))
            readings.append((psutil.Process(process.pid).memory_info().rss >> 20, children >> 20))
        except psutil.Error:
            continue
        time.sleep(1)
    print([readings[len(readings) * step // (samples + 1)] for step in range(1, samples + 1)])


def memory():
    with commands.start("train", "--length", 30, "--drives", 100_000, stderr=None) as process:
        watch_memory(process, 9)


def turbo(minutes=20):
    with (
        virtual_desktop() as desktop,
        commands.start("play", "--length", 40, "--out", "run", env=desktop.env) as game,
    ):
        commands.wait_for(lambda: desktop.shows("Evolution"))
        time.sleep(2)
        desktop.click(490, 688)
        with ThreadPoolExecutor() as threads:
            threads.submit(watch_memory, game, 9)
            time.sleep(60 * minutes)
            game.terminate()
    print(len(Path("run/history.csv").read_text().splitlines()) - 1, "generations")


def extremes():
    """The largest share of the energy on offer that any car turns into speed or height."""
    for family in ("speedway", "jumps", "classic"):
        track = boxcar.track(family)
        for trait in ("top_speed", "height"):
            shares, faults = [], []

            def fitness(outcome, design, trait=trait, track=track, shares=shares, faults=faults):
                drop = 2 - track.points[:, 1].min() * (trait == "top_speed")
                budget = POWER * outcome.time / design.mass + 9.81 * drop
                used = outcome.top_speed**2 / 2 if trait == "top_speed" else 9.81 * outcome.height
                shares.append(used / budget)
                faults.append(outcome.ending == "fault")
                return getattr(outcome, trait)

            best = boxcar.evolve(
                track, fitness=fitness, seed=1, drives=3000, time_limit=10
            ).champion
            reached = f"{getattr(best.outcome, trait):.1f}"
            print(f"{family}, {trait} {reached}: {max(shares):.0%} of budget, {sum(faults)} faults")


def difficulty():
    """Default runs on 20 tracks, each stopped once its champion finishes."""
    runs = [
        boxcar.evolve(f"classic:{seed}", seed=seed, target=200, simulated_seconds=200_000)
        for seed in range(201, 221)
    ]
    first = median(run.history[0].outcome.distance / 200 for run in runs)
    finishers = sum(run.champion.outcome.finished for run in runs)
    print(f"generation 0's best gets {first:.0%} of the way; {finishers} of 20 runs finish")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        globals()[sys.argv[1]](*map(int, sys.argv[2:]))
