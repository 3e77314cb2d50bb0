"""Measures a drive: how far, how fast and how high."""

import math
from bisect import bisect_right

from boxcar.model.outcome import Ending, Outcome
from boxcar.model.rules import Rules
from boxcar.model.trace import BodyKind
from boxcar.model.track.track import Pit, Track
from boxcar.physics.car import Car

PLUNGE = 5.0  # m; a car that has dropped this far through the air scores nothing until it lands
PIT_MARGIN = 2.5  # m below a gap's lower lip, from where no car comes back
FLYING_KINDS = BodyKind.WING, BodyKind.BALLOON


class Measurements:
    def __init__(self, car: Car, track: Track, rules: Rules) -> None:
        self.x, self.y = car.chassis.position
        self.time = 0.0
        self.plunging = False
        self.fell = False
        self.finished = False
        self._car = car
        self._length = track.length
        self._pits = track.open_pits
        self._plunge_speed = math.sqrt(2 * rules.gravity * PLUNGE)
        self._can_fly = any(part.KIND in FLYING_KINDS for part in car.design.parts)
        self._finish_time = 0.0
        self._top_speed = 0.0
        self._furthest = self.x
        self._start_y = self.y
        self._highest = self.y

    def update(self, time: float, x: float, y: float, speed: float, climb_rate: float) -> None:
        """Take in the hub's place in metres, and its speeds in m/s."""
        previous_x = self.x
        previous_time = self.time
        self.x, self.y, self.time = x, y, time
        if self.finished:
            return  # the drive is going on only to see whether its load stays aboard
        if speed > self._top_speed:
            self._top_speed = speed
        if y > self._highest:
            self._highest = y
        counted = x
        if self._pits and (pit := self.pit()):
            # Only a car that can stay up has got anywhere while it is still over the gap.
            counted = x if self._can_fly else pit.left
            if y < pit.lip - PIT_MARGIN:
                self._furthest = max(self._furthest, pit.left)
                self.fell = True
                return
        self.plunging = climb_rate <= -self._plunge_speed
        if counted > self._furthest and (not self.plunging or self._car.is_grounded()):
            self._furthest = counted
            if counted >= self._length:
                just_crossed = previous_x < self._length
                overshoot = (x - self._length) / (x - previous_x) if just_crossed else 0
                self._finish_time = time - overshoot * (time - previous_time)
                self.finished = True

    def count_no_further_than(self, x: float) -> None:
        self._furthest = min(self._furthest, x)

    def pit(self) -> Pit | None:
        """The one that the hub is over or in."""
        index = bisect_right(self._pits, (self.x,)) - 1
        return self._pits[index] if index >= 0 and self.x < self._pits[index].right else None

    def outcome(self, ending: Ending, time_limit: float) -> Outcome:
        distance = min(max(self._furthest, 0.0), self._length)
        height = self._highest - self._start_y
        time = self._finish_time if ending is Ending.FINISHED else self.time
        return Outcome(ending, distance, min(time, time_limit), self._top_speed, height)
