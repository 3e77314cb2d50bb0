"""How long users wait at the command line and in scripts."""

import shutil
from pathlib import Path
from statistics import median

import numpy as np

import boxcar
from boxcar.lessons.phrase import Phrase
from boxcar.storage import saves_folder
from tests.benchmarks.timing import cost, script, seconds

FIRST_DRIVE = """
import sys, time, boxcar
boxcar.drive([0.5] * boxcar.GENES)
print(time.time() - float(sys.argv[1]))
"""


def fill_gallery(count):
    saves_folder.SAVED.mkdir(parents=True, exist_ok=True)
    shipped = list(saves_folder.shipped().values())
    for index in range(count):
        shutil.copy(shipped[index % len(shipped)], saves_folder.SAVED / f"car{index}.json")


def command_line():
    for command in ("--help", "train --help", "train --generations 1", "drive classic"):
        walls = [cost(*command.split()).wall for _ in range(5)]
        yield f"`boxcar {command}`", f"{median(walls):.2f} s"
    for points in (10_000, 100_000):
        Path("t.csv").write_text("".join(f"{x / 2},{np.sin(x / 9):.4f}\n" for x in range(points)))
        yield f"`boxcar track` on a CSV of {points:,} points", cost("track", "t.csv")
    for count in (100, 1000):
        fill_gallery(count)
        yield f"`boxcar champions`, driving {count:,} again", cost("champions")


def long_champion():
    saves_folder.SAVED.mkdir(parents=True)
    saved = saves_folder.SAVED / "long.json"
    yield "`boxcar champions`", cost("champions")
    for track, flags in (
        ("hills,length=100000,difficulty=0.3", ()),
        ("flat.csv", ("--breakable",)),
    ):
        Path("flat.csv").write_text("0,0\n100000,0\n")
        what = f"100 km of {track.split(',')[0]} {' '.join(flags)}".strip()
        yield (
            f"Saving a drive over {what}",
            cost("drive", "classic", "--track", track, *flags, "--save", saved),
        )
        yield "`boxcar champions` with that", cost("champions")
        yield "`boxcar champions --track ice` with that", cost("champions", "--track", "ice")
        saved.unlink()


def exports():
    for duration, kinds in ((30, ("gif", "mp4", "png")), (300, ("gif",))):
        track = boxcar.track(length=4000, difficulty=0.7)
        car = boxcar.champion("classic", track, boxcar.Rules(time_limit=duration))
        assert car.outcome.time == duration
        boxcar.save(car, "car.json", overwrite=True)
        yield (
            f"Champion file of a {duration} s drive",
            f"{Path('car.json').stat().st_size / 1000:.0f} kB, with 4 km of track",
        )
        for kind in kinds:
            out = Path(f"{duration}.{kind}")
            taken = cost("replay", "car.json", "--export", out)
            yield (
                f"Export a {duration} s drive as {kind.upper()}",
                f"{taken}; file {out.stat().st_size / 1e6:.1f} MB",
            )


def api():
    yield (
        "`import boxcar`, from launch",
        f"{script(FIRST_DRIVE.replace('boxcar.drive', '# ')):.2f} s",
    )
    yield "A script's first drive, from launch", f"{script(FIRST_DRIVE):.2f} s"
    genes = np.random.default_rng(0).random((10_000, boxcar.GENES))
    yield (
        "`boxcar.drive`, a random car",
        f"{seconds(lambda: [*map(boxcar.drive, genes[:1000])]):.2f} ms",
    )
    with boxcar.Simulator() as simulator:
        simulator.drive(genes[:50])
        for count in (1000, 10_000):
            taken = seconds(lambda: simulator.drive(genes[:count]))  # noqa: B023
            yield f"`Simulator.drive`, {count:,} random cars", f"{taken:.2f} s"

    def solve(seed):
        lesson = Phrase(seed)
        while not lesson.solved:
            lesson.step()

    times = [seconds(lambda: solve(seed)) for seed in range(100)]  # noqa: B023
    yield "The phrase lesson, median of 100 seeds", f"{1000 * median(times):.0f} ms"
