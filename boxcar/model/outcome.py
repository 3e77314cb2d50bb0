"""How a drive ended, and what that is worth."""

from enum import StrEnum
from typing import NamedTuple

TIME_BONUS = 0.25
"""The share of the track's length that finishing in no time at all would add to the score."""


def usual_seconds(length: float) -> float:
    """The time that a track of this many metres allows on Earth."""
    return 20 + length / 3


class Ending(StrEnum):
    FINISHED = "finished"
    STALLED = "stalled"
    FLIPPED = "flipped"
    FELL = "fell"
    ROLLED_BACK = "rolled back"
    OUT_OF_TIME = "out of time"
    FAULT = "fault"
    DROPPED = "dropped"
    SANK = "sank"
    STOPPED = "stopped"  # from outside: the player gave up, or the pedals ran out


# Files of BoxCar 2.0.0 and earlier call a stopped drive by one of these.
EARLIER_NAMES_FOR_STOPPED = (Ending.STALLED, Ending.FLIPPED, Ending.FELL, Ending.ROLLED_BACK)


class Outcome(NamedTuple):
    ending: Ending
    distance: float  # m, the furthest point that counts
    time: float  # s, at the finish line or when the drive was stopped
    top_speed: float = 0.0  # m/s
    height: float = 0.0  # m, the most that the hub rose above its start

    @property
    def finished(self) -> bool:
        return self.ending is Ending.FINISHED

    @property
    def rank(self) -> tuple[bool, float, float]:
        """A sort key for drives on one track, best first: finishers by time, then by distance."""
        return not self.finished, -self.distance, self.time

    def repeats(self, other: "Outcome") -> bool:
        """Whether it is exactly the stored drive `other`, by the figures of a share code."""
        if (self.distance, self.time) != (other.distance, other.time):
            return False
        if self.ending is Ending.STOPPED and other.ending in EARLIER_NAMES_FOR_STOPPED:
            return True
        return self.ending == other.ending

    def score(self, time_limit: float | None = None) -> float:
        """The distance in metres, plus a bonus that ranks finishers by time.

        Without a limit, it takes the one that a track of this length has under the default rules.
        """
        if not self.finished:
            return self.distance
        time_limit = time_limit or round(usual_seconds(self.distance))
        return self.distance * (1 + TIME_BONUS * max(0.0, 1 - self.time / time_limit))

    def told_apart(self, other: "Outcome") -> str:
        """In words, with as many digits as it takes to differ from `other`."""
        for more_digits in range(16):
            if self._words(more_digits) != other._words(more_digits):
                return self._words(more_digits)
        return str(self)

    def _words(self, more_digits: int) -> str:
        if self.finished:
            return f"finished {self.distance:.0f} m in {self.time:.{2 + more_digits}f} s"
        digits = 1 + more_digits
        return f"{self.ending} at {self.distance:.{digits}f} m after {self.time:.{digits}f} s"

    def __str__(self) -> str:
        return self._words(0)
