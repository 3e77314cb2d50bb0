"""Prints every speed figure: python -m tests.benchmarks [SECTION...]"""

import os
import sys
import tempfile
from contextlib import chdir

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tests.benchmarks import hard_tracks, interfaces, lab, sound, training, window

SECTIONS = {
    section.__name__: section
    for section in (
        training.speed,
        training.terrains,
        training.many_tracks,
        training.first_dependable_champion,
        training.sizes,
        training.step_cost,
        training.search_overhead,
        training.long_run,
        training.long_expedition,
        training.cluster,
        interfaces.command_line,
        interfaces.long_champion,
        interfaces.exports,
        interfaces.api,
        lab.environment,
        lab.drivers,
        lab.tournament,
        window.window,
        sound.sound,
        hard_tracks.hard_tracks,
        hard_tracks.against_classic,
    )
}

if __name__ == "__main__":
    for name in sys.argv[1:] or SECTIONS:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            for what, figure in SECTIONS[name]():
                print(f"| {what} | {figure} |", flush=True)
