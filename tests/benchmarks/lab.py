"""The environment's speed, the manual's driver, and a class tournament."""

import re
import runpy
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import fmean

import numpy as np

import boxcar
from boxcar.storage.saves_folder import shipped
from tests.benchmarks.timing import cost
from tests.support.commands import ROOT

STEPS, UNSEEN = 30_000, 200


def environment():
    """BipedalWalker needs `pip install box2d`."""
    import gymnasium

    rates = []
    for name in ("boxcar.gym:BoxCar-v0", "BipedalWalker-v3"):
        with gymnasium.make(name) as env:
            env.reset(seed=1)
            actions = [
                abs(env.action_space.sample()) if not rates else env.action_space.sample()
                for _ in range(STEPS)
            ]
            began = time.process_time()
            for action in actions:
                if any(env.step(action)[2:4]):
                    env.reset()
            rates.append(STEPS / (time.process_time() - began))
    yield (
        "Gymnasium steps a second, resets included",
        f"{rates[0]:,.0f}, {rates[0] / rates[1]:.1f}× BipedalWalker-v3",
    )


def drivers():
    example = re.findall(r"```python\n(.*?)```", (ROOT / "docs/lab.md").read_text("utf-8"), re.S)[0]
    Path("example.py").write_text(example)
    with redirect_stdout(StringIO()):
        made = runpy.run_path("example.py")
    tasks = [boxcar.delivery(f"unseen{number}") for number in range(UNSEEN)]
    constant = {f"Throttle {t}": lambda _, t=t: t for t in (1, 0.7, 0.6, 0.55, 0.5, 0.45, 0.4)}
    for name, driver in (
        constant | {"The evolved driver": made["driver"](made["optimiser"].mean)}
    ).items():
        outcomes = [boxcar.drive(task, controller=driver) for task in tasks]
        times = [outcome.time for outcome in outcomes if outcome.finished]
        yield name, f"{len(times) / UNSEEN:.1%} delivered, in a mean {fmean(times):.1f} s"


def tournament():
    rng, parents = np.random.default_rng(1), [boxcar.load(name).genome.genes for name in shipped()]
    cars = (
        (parents[n % len(parents)] + rng.normal(0, 0.01, boxcar.GENES)).clip(0, 1)
        for n in range(200)
    )
    codes = (
        boxcar.share_code(boxcar.champion(car, rules=boxcar.Rules(time_limit=1))) for car in cars
    )
    Path("class.csv").write_text("".join(f"Student {n},{code}\n" for n, code in enumerate(codes)))
    tracks = [
        word
        for family in ("classic", "hills", "jumps", "tunnel", "ice")
        for word in ("--track", family)
    ]
    yield (
        "A tournament of 200 good cars, on 5 tracks from 9 starts",
        cost("tournament", "class.csv", *tracks),
    )
