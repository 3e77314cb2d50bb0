"""A recorded drive, with what is needed to draw and rank it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from boxcar.arrays import Floats
from boxcar.model.car.genome import Genome
from boxcar.model.champion import Champion, Claim
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.rules import RULES_VERSION
from boxcar.model.text import made_unique
from boxcar.model.trace import FRAME_RATE, Trace
from boxcar.model.track.track import Track
from boxcar.render.car_appearance import CarAppearance, appearance_of

FADE_SECONDS = 0.6


@dataclass(frozen=True, eq=False)
class ShownDrive:
    """A recorded drive to show."""

    name: str
    genome: Genome
    trace: Trace
    outcome: Outcome | None = None  # None while a player is still driving
    ghost: bool = False
    first_result: Claim | None = None  # how the drive ended when it was first made, if known
    track: Track | None = None  # without it, its water and its wind are not heard

    @classmethod
    def of(cls, car: Champion, ghost: bool = False) -> "ShownDrive":
        assert car.trace is not None
        return cls(
            car.name, car.genome, car.trace, car.outcome, ghost, car.stored_result, car.track
        )

    @property
    def caveat(self) -> str:
        """Says so if this is not the drive that was recorded, or one from other rules."""
        first = self.first_result
        if first is None or self.outcome is None:
            return ""
        has_other_rules = first.rules_version != RULES_VERSION
        rules = f" under version {first.rules_version} of the rules" if has_other_rules else ""
        if self.outcome.repeats(first.outcome):
            return f"First driven{rules}" if has_other_rules else ""
        if str(first.outcome) == str(self.outcome) and not has_other_rules:
            return "Not the recorded drive, but one that differs only by rounding"
        return f"Not the recorded drive, which{rules} was: {first.outcome}"

    @cached_property
    def appearance(self) -> CarAppearance:
        return appearance_of(self.genome)

    def spins(self, time: float) -> Floats:
        """The rad/s of each of its trace's bodies, over the frame before this time."""
        turned = self.trace.at(time)[:, 2] - self.trace.at(time - 1 / FRAME_RATE)[:, 2]
        return turned * FRAME_RATE

    def has_ended(self, time: float) -> bool:
        return self.outcome is not None and time >= self.outcome.time

    def presence(self, time: float) -> float:
        """From 1 to 0. A rival fades before it could pile up at the flag or hang in the air."""
        outcome = self.outcome
        last = self.trace.duration
        if outcome is None or time < outcome.time:
            return 1.0
        if outcome.finished:
            last = min(last, outcome.time + 1)
        elif self._ends_at_rest:
            return 1.0
        return min(max((last - time) / FADE_SECONDS, 0.0), 1.0)

    @cached_property
    def _ends_at_rest(self) -> bool:
        return self.trace.speed_at(self.trace.duration) < 1

    def distance(self, time: float, track: Track) -> float:
        if self.outcome and time >= self.outcome.time:
            return self.outcome.distance
        x = self.trace.hub_at(time)[0]
        return min(max(x, 0.0), self.outcome.distance if self.outcome else track.length)


def uniquely_named(drives: Sequence[ShownDrive]) -> list[ShownDrive]:
    names = made_unique(drive.name for drive in drives)
    return [replace(drive, name=name) for drive, name in zip(drives, names, strict=True)]


def ranked(drives: Sequence[ShownDrive], time: float, track: Track) -> list[ShownDrive]:
    """As they stand at this time, the leader first."""

    def so_far(drive: ShownDrive) -> Outcome:
        if drive.outcome and time >= drive.outcome.time:
            return drive.outcome
        ends_at = drive.outcome.time if drive.outcome else time
        return Outcome(Ending.OUT_OF_TIME, drive.distance(time, track), ends_at)

    return sorted(drives, key=lambda drive: so_far(drive).rank)
