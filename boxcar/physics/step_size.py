"""Chooses steps short enough that nothing sinks past the middle of the ground's segments."""

import math
from collections.abc import Sequence

from boxcar.model.rules import EARTH
from boxcar.model.trace import FRAME_RATE
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.engine import CRASH_ITERATIONS, ITERATIONS, LONGEST_STEP
from boxcar.physics.ground import CRAMPED_MOVE, Ground

FRAMES_PER_CHECK = 6  # between updates of the measurements and the length of a step
CHECK_SECONDS = FRAMES_PER_CHECK / FRAME_RATE
FEWEST_STEPS = round(1 / (LONGEST_STEP * FRAME_RATE))  # in a frame
WHEEL_MARGIN = 0.05  # m; a step never carries a wheel's centre to the surface
CAUTION = 2.4  # a fast crash can throw a corner faster than the car was going
CAREFUL_MOVE = 0.24  # m in one step among obstacles, which are thinner than the ground
REBOUND = 0.1  # of its way forwards, that a car may come back before the next check
TUMBLE = 0.3  # rad; a car that trips turns some of its speed along the ground into the ground


class StepSize:
    def __init__(
        self, car: Car, ground: Ground, gravity: float, attachments: Sequence[Attachment]
    ) -> None:
        self.steps = 0  # in a frame
        self.may_get_wedged = False
        self._ground, self._attachments, self._reach = ground, attachments, car.reach
        self._speed_gain = gravity * CHECK_SECONDS
        self._wheel_move = min((w.radius - WHEEL_MARGIN for w in car.design.wheels), default=1.0)
        # A bridge shakes faster under more gravity, and steps have to keep up with it.
        self._careful_steps = max(
            FEWEST_STEPS, math.ceil(FEWEST_STEPS * math.sqrt(gravity / EARTH))
        )
        self._iterations, self._was_fastest, self._was_approach = 0, 0.0, 0.0

    def choose(self, x: float, vx: float, vy: float, swing: float, loose: float) -> None:
        """For the hub's place and velocity, and in m/s the chassis's swing and any loose body."""
        ground, speed = self._ground, math.hypot(vx, vy)
        fastest = speed + swing if speed + swing > loose else loose
        # The chassis may look still just after a crash, while its wheels are not.
        recent = fastest if fastest > self._was_fastest else self._was_fastest
        travel, self._was_fastest = (recent + self._speed_gain) * CHECK_SECONDS, fastest
        reach, is_careful = self._reach + travel, loose > 0 or vx < 0
        behind = reach if is_careful else self._reach + REBOUND * travel
        move, rise, dip, has_roof, is_cramped = ground.survey(x - behind, x + reach)
        move = move if move < self._wheel_move else self._wheel_move
        fewest, iterations = FEWEST_STEPS, ITERATIONS
        for attachment in self._attachments:
            if needed := attachment.prepare(x, reach):
                move, fewest, is_careful = min(move, CAREFUL_MOVE), self._careful_steps, True
                iterations = needed
        self.may_get_wedged = is_cramped or ground.roof_contacts > 0
        if self.may_get_wedged:
            move, is_careful = min(move, CRAMPED_MOVE), True
        allowed, approach = fewest * move * FRAME_RATE - self._speed_gain, fastest
        if recent > allowed and not is_careful:
            # Only speed towards a surface can carry a car into it.
            heading = math.atan2(vy, vx)
            angle = max(rise - heading, has_roof * (dip + max(rise, heading)), 0) + TUMBLE
            approach = swing + speed * math.sin(min(angle, math.pi / 2))
            recent = max(approach, self._was_approach)
        self._was_approach, shortfall = approach, (recent - allowed) / (move * FRAME_RATE)
        self.steps = fewest + (math.ceil(CAUTION * shortfall) if shortfall > 0 else 0)
        if (self.steps > fewest + 1 or self.may_get_wedged) and iterations < CRASH_ITERATIONS:
            iterations = CRASH_ITERATIONS
        if iterations != self._iterations or has_roof:  # touching a roof changes them too
            ground.space.iterations = self._iterations = iterations
