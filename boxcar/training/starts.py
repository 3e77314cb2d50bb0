"""Where drives begin, and the random numbers that decide it."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from boxcar.arrays import Rng
from boxcar.model.car.genome import Genome
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.rules import MAX_NUDGE, Rules
from boxcar.model.track.track import Track


class Stream(IntEnum):
    """Each purpose has its own random numbers, so that no start is ever used for two."""

    BREEDING = 0
    PAINT = 1
    TRAINING = 2
    TRIALS = 3
    CHECKS = 4
    CLEARING = 5
    FAVOURS = 6
    TRACKS = 7


class Start(NamedTuple):
    track: Track
    nudge: float = 0.0

    def spec(self, genome: Genome, rules: Rules) -> DriveSpec:
        """At full throttle."""
        return DriveSpec(genome, self.track, rules, self.nudge)


def derived_rng(seed: int, stream: Stream, index: int = 0) -> Rng:
    """Generators are rebuilt from the seed, so a checkpoint stores none."""
    return np.random.default_rng([stream, index, seed])


def fresh_starts(tracks: tuple[Track, ...], count: int, seed: int = 0) -> list[Start]:
    """Nudged starts that play no part in any training or trial."""
    nudges = derived_rng(seed, Stream.CHECKS).uniform(-MAX_NUDGE, MAX_NUDGE, count).tolist()
    return [Start(tracks[index % len(tracks)], nudge) for index, nudge in enumerate(nudges)]
