"""What is in force for a stretch of a run: its tracks, rules, body plan and search."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from boxcar.arrays import Rng
from boxcar.errors import BoxCarError
from boxcar.model.outcome import Outcome
from boxcar.model.rules import MAX_NUDGE
from boxcar.model.track.generator import sibling
from boxcar.model.track.track import Track
from boxcar.training.settings import Settings
from boxcar.training.starts import Start, Stream, derived_rng, fresh_starts

MAX_TRACKS = 100
TrackMaker = Callable[[Rng], Any]
"""A script's function from a random generator to a track, or to its points."""


@lru_cache(maxsize=128)
def made_track(make: TrackMaker, seed: int, label: str) -> Track:
    return as_made_track(make(derived_rng(seed, Stream.TRACKS, zlib.crc32(label.encode()))))


def as_made_track(made: Any) -> Track:
    return made if isinstance(made, Track) else Track.of("made by a function", made)


@dataclass(frozen=True)
class Stage:
    """Settings and home tracks, and from those the starts of training, trials and checks."""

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

    def tracks_in(self, generation: int) -> tuple[Track, ...]:
        """The home tracks, or with `new_track_every` fresh ones of the same kinds after them."""
        period = self.settings.new_track_every
        if not period or generation < period:
            return self.tracks
        return tuple(self.sibling(track, str(generation // period)) for track in self.tracks)

    def comparable_with(self, other: "Stage") -> bool:
        mine, theirs = self.settings, other.settings
        same_mix = bool(mine.new_track_every) == bool(theirs.new_track_every)
        same_judging = same_mix and self.holds_trials == other.holds_trials
        same_task = self.tracks == other.tracks and mine.rules == theirs.rules
        return same_task and same_judging and mine.parts == theirs.parts

    def training_starts(
        self, tracks: tuple[Track, ...], generation: int, cars: int
    ) -> list[list[Start]]:
        """For each car, one start on each track."""
        reach = MAX_NUDGE if self.settings.nudged else 0.0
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
        if self.has_made_tracks:
            varying = list(self.tracks) if self.make_track else []
        else:
            varying = [track for track in self.tracks if track.family]
        if not (varying and self.all_terrain):
            return []
        return [Start(self.sibling(varying[i % len(varying)], f"unseen{i}")) for i in range(count)]

    def score(self, outcome: Outcome, track: Track) -> float:
        """In metres of the home track, so that every track weighs the same."""
        score = outcome.score(self.settings.rules.seconds_for(track))
        return score * (self.home.length / track.length)
