"""Where and from which start each drive of a run takes place."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from boxcar.arrays import Rng
from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.expedition.levels import Level
from boxcar.model.outcome import Outcome
from boxcar.model.rules import MAX_NUDGE, Rules
from boxcar.model.track.generator import sibling
from boxcar.model.track.track import Track
from boxcar.training.settings import Settings

MAX_TRACKS = 100
TrackMaker = Callable[[Rng], Any]
"""A script's function from a random generator to a track, or to its points."""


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


@lru_cache(maxsize=128)
def made_track(make: TrackMaker, seed: int, label: str) -> Track:
    return as_made_track(make(derived_rng(seed, Stream.TRACKS, zlib.crc32(label.encode()))))


def as_made_track(made: Any) -> Track:
    return made if isinstance(made, Track) else Track.of("made by a function", made)


def fresh_starts(tracks: tuple[Track, ...], count: int, seed: int = 0) -> list[Start]:
    """Nudged starts that play no part in any training or trial."""
    nudges = derived_rng(seed, Stream.CHECKS).uniform(-MAX_NUDGE, MAX_NUDGE, count).tolist()
    return [Start(tracks[index % len(tracks)], nudge) for index, nudge in enumerate(nudges)]


@dataclass(frozen=True)
class EvaluationPlan:
    """A run's settings and home tracks, and the starts of its training, trials and checks."""

    settings: Settings
    tracks: tuple[Track, ...]
    has_made_tracks: bool = False  # by a script's function, which a stored run no longer has
    make_track: TrackMaker | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not 1 <= len(self.tracks) <= MAX_TRACKS:
            raise BoxCarError(f"a run takes between 1 and {MAX_TRACKS} tracks")
        has_siblings = self.has_made_tracks or all(track.family for track in self.tracks)
        if self.settings.new_track_every and not has_siblings:
            raise BoxCarError("new-track-every needs a track family, since a file has no siblings")

    @property
    def home(self) -> Track:
        """The track that the champion is saved with."""
        return self.tracks[0]

    @property
    def all_terrain(self) -> bool:
        return len(self.tracks) > 1 or self.settings.new_track_every > 0

    @property
    def holds_trials(self) -> bool:
        """Otherwise drives repeat exactly, and the best single one makes the champion."""
        return self.settings.nudged or self.all_terrain

    def sibling(self, track: Track, label: str) -> Track:
        """Another track like one of its own, the same whenever it is asked for by this label."""
        if self.make_track:
            return made_track(self.make_track, self.settings.seed, label)
        return sibling(track, label)

    def comparable_with(self, other: "EvaluationPlan") -> bool:
        mine, theirs = self.settings, other.settings
        same_mix = bool(mine.new_track_every) == bool(theirs.new_track_every)
        same_judging = same_mix and self.holds_trials == other.holds_trials
        return self.tracks == other.tracks and mine.rules == theirs.rules and same_judging

    def training_starts(
        self, tracks: tuple[Track, ...], generation: int, cars: int
    ) -> list[list[Start]]:
        """For each car, one start on each track."""
        reach = MAX_NUDGE * self.settings.nudged
        rng = derived_rng(self.settings.seed, Stream.TRAINING, generation)
        nudges = rng.uniform(-reach, reach, (cars, len(tracks))).tolist()
        return [list(map(Start, tracks, row)) for row in nudges]

    def trial(self, index: int) -> Start:
        """Contenders all meet the same trials, the standard starts first."""
        track = self.tracks[index % len(self.tracks)]
        if index < len(self.tracks):
            return Start(track)
        if self.settings.new_track_every:
            track = self.sibling(track, f"trial{index}")
        rng = derived_rng(self.settings.seed, Stream.TRIALS, index)
        return Start(track, rng.uniform(-MAX_NUDGE, MAX_NUDGE))

    def check_starts(self, count: int) -> list[Start]:
        return fresh_starts(self.tracks, count, self.settings.seed)

    def unseen_starts(self, count: int) -> list[Start]:
        """Standard starts on tracks that an all-terrain run never met."""
        made = self.make_track if self.has_made_tracks else None
        can_vary = (
            track for track in self.tracks if made or (track.family and not self.has_made_tracks)
        )
        generated = list(can_vary) if self.all_terrain else []
        indices = range(count if generated else 0)
        return [Start(self.sibling(generated[i % len(generated)], f"unseen{i}")) for i in indices]

    def score(self, outcome: Outcome, track: Track) -> float:
        """In metres of the home track, so that every track weighs the same."""
        score = outcome.score(self.settings.rules.seconds_for(track))
        return score * (self.home.length / track.length)


def plan_at(settings: Settings, level: Level) -> EvaluationPlan:
    return EvaluationPlan(replace(settings, rules=level.rules), (level.track,))
