"""Chooses steps short enough that nothing sinks past the middle of the ground's segments."""

import math

from boxcar.model.rules import EARTH
from boxcar.model.trace import FRAME_RATE
from boxcar.physics.car import Car
from boxcar.physics.engine import CRASH_ITERATIONS, ITERATIONS, LONGEST_STEP
from boxcar.physics.ground import CRAMPED_MOVE, Ground

TERMINAL_SPEED = 50.0  # m/s
FRAMES_PER_CHECK = 6  # between updates of the measurements and the length of a step
CHECK_SECONDS = FRAMES_PER_CHECK / FRAME_RATE
FEWEST_STEPS = round(1 / (LONGEST_STEP * FRAME_RATE))  # in a frame
CAUTION = 2.4  # a fast crash can throw a corner faster than the car was going
CAREFUL_MOVE = 0.24  # m in one step among obstacles, which are thinner than the ground
REBOUND = 0.1  # of its way forwards, that a car may come back before the next check
TUMBLE = 0.3  # rad; a car that trips turns some of its speed along the ground into the ground


class StepSize:
    """At each check, call `look_ahead` and then `choose`."""

    def __init__(self, car: Car, ground: Ground, gravity: float) -> None:
        self.steps = 0  # in a frame
        self.iterations = ITERATIONS  # of the solver, in a step
        self.may_get_wedged = False
        self._ground = ground
        self._reach = car.reach
        self._speed_gain = gravity * CHECK_SECONDS
        self._part_move = min((part.longest_move for part in car.parts), default=1.0)
        # A bridge shakes faster under more gravity, and steps have to keep up with it.
        shaking_steps = math.ceil(FEWEST_STEPS * math.sqrt(gravity / EARTH))
        self._careful_steps = max(FEWEST_STEPS, shaking_steps)
        self._fastest = 0.0  # m/s of any point, at this check
        self._recent = 0.0  # the same, at this check or the one before
        self._travel = 0.0  # m, at most, until the next check
        self._approach = 0.0  # m/s towards a surface, at the latest check

    def look_ahead(self, fastest: float) -> float:
        """For the speed of the fastest point: how far from the hub the car may get by next time."""
        # The chassis may look still just after a crash, while its wheels are not.
        self._recent = fastest if fastest > self._fastest else self._fastest
        self._fastest = fastest
        self._travel = (self._recent + self._speed_gain) * CHECK_SECONDS
        return self._reach + self._travel

    def choose(
        self, x: float, vx: float, vy: float, swing: float, has_loose: bool, wanted_iterations: int
    ) -> None:
        """For the hub's place and velocity, and the chassis's swing in m/s.

        `wanted_iterations` is what the obstacles in play need, or 0 if there are none.
        """
        ground = self._ground
        ahead = self._reach + self._travel
        is_careful = has_loose or vx < 0
        behind = ahead if is_careful else self._reach + REBOUND * self._travel
        move, rise, dip, has_roof, is_cramped = ground.survey(x - behind, x + ahead)
        if move > self._part_move:
            move = self._part_move
        fewest = FEWEST_STEPS
        iterations = ITERATIONS
        if wanted_iterations:
            move = min(move, CAREFUL_MOVE)
            fewest = self._careful_steps
            iterations = wanted_iterations
            is_careful = True
        self.may_get_wedged = is_cramped or ground.roof_contacts > 0
        if self.may_get_wedged:
            move = min(move, CRAMPED_MOVE)
            is_careful = True

        allowed = fewest * move * FRAME_RATE - self._speed_gain
        recent = self._recent
        approach = self._fastest
        if recent > allowed and not is_careful:
            # Only speed towards a surface can carry a car into it.
            heading = math.atan2(vy, vx)
            towards_roof = dip + max(rise, heading) if has_roof else 0
            angle = max(rise - heading, towards_roof, 0) + TUMBLE
            approach = swing + math.hypot(vx, vy) * math.sin(min(angle, math.pi / 2))
            recent = max(approach, self._approach)
        self._approach = approach

        shortfall = (recent - allowed) / (move * FRAME_RATE)
        self.steps = fewest + (math.ceil(CAUTION * shortfall) if shortfall > 0 else 0)
        is_crashing = self.steps > fewest + 1 or self.may_get_wedged
        self.iterations = max(iterations, CRASH_ITERATIONS) if is_crashing else iterations
