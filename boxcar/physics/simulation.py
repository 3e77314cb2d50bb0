"""One car on one track, stepped through time."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from boxcar.model.car.design import Design
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE, Pedal
from boxcar.model.track.track import Track
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.damage import Damage
from boxcar.physics.end_conditions import EndConditions
from boxcar.physics.engine import CRASH_ITERATIONS, ITERATIONS, LONGEST_STEP, advance, motion, tidy
from boxcar.physics.faults import FaultDetector
from boxcar.physics.ground import Ground, borrow_ground
from boxcar.physics.measurements import Measurements

FRAMES_PER_CHECK = 6  # between updates of the measurements and the length of a step
CHECK_SECONDS = FRAMES_PER_CHECK / FRAME_RATE
FEWEST_STEPS = round(1 / (LONGEST_STEP * FRAME_RATE))  # in a frame
WHEEL_MARGIN = 0.05  # m; a step never carries a wheel's centre to the surface
CAUTION = 2.4  # a fast crash can throw a corner faster than the car was going
TERMINAL_SPEED = 50.0  # m/s


class Observation(NamedTuple):
    """What a controller is told before each frame."""

    frame: int  # how many have been stepped, at 25 a second
    x: float  # m, the hub's


class Simulation:
    """Get one from `start`. `run` and `step` at full throttle give the same bits."""

    def __init__(
        self,
        design: Design,
        track: Track,
        rules: Rules,
        ground: Ground,
        nudge: float,
        steered: bool,
    ) -> None:
        self.outcome: Outcome | None = None  # set when the drive has ended
        self.frame = 0
        self.car = car = Car(design, track.start + nudge, separate_panels=rules.breakable)
        self._ground, self._space = ground, ground.space
        self._space.gravity = 0, -rules.gravity
        self._space.add(*car.parts)
        self.attachments: list[Attachment] = [Damage(car, self._space)] if rules.breakable else []
        for attachment in self.attachments:
            attachment.add()
        self._time_limit = rules.seconds_for(track.length)
        self.last_frame = math.ceil(self._time_limit * FRAME_RATE)
        self._measured = Measurements(car, track, rules)
        self._end_conditions = EndConditions(car, self._measured, rules, self._time_limit, steered)
        self._faults = FaultDetector(car, ground, rules)
        self._speed_gain = rules.gravity * CHECK_SECONDS
        self._wheel_move = min((w.radius - WHEEL_MARGIN for w in design.wheels), default=1.0)
        self._pedal = Pedal.THROTTLE
        self._steps = self._iterations = 0
        self._cramped, self._was_fastest = False, 0.0
        self._choose_steps(track.start, 0.0)

    def observe(self) -> Observation:
        return Observation(self.frame, self.car.chassis.position.x)

    def step(self, action: Pedal = Pedal.THROTTLE) -> None:
        """Advance by one frame. Call it only while `outcome` is None."""
        if action is not self._pedal:
            self._pedal = action
            self.car.press(action)
        self._advance(1)

    def run(self, frames: float = math.inf) -> None:
        """Advance by at least this many frames, or to the end, several frames at a time."""
        until, last_whole_check = self.frame + frames, self.last_frame - FRAMES_PER_CHECK
        while self.outcome is None and self.frame < until:
            one_by_one = self.attachments or self._cramped or self.frame > last_whole_check
            self._advance(1 if one_by_one else FRAMES_PER_CHECK - self.frame % FRAMES_PER_CHECK)

    def give_up(self) -> Outcome:
        """End the drive where it is, unless it has ended already."""
        self.outcome = self.outcome or self._end(self._end_conditions.why_stuck())
        return self.outcome

    def clear(self) -> None:
        """Leave the ground as it was found."""
        for attachment in self.attachments:
            attachment.remove()
        space, parts = self._space, self.car.parts
        present = (space.constraints, space.shapes, space.bodies)
        space.remove(*(part for kind in present for part in parts if part in kind))
        tidy(space)

    def _advance(self, frames: int) -> None:
        advance(self._space, 1 / (FRAME_RATE * self._steps), frames * self._steps)
        self.frame += frames
        for attachment in self.attachments:
            attachment.after_frame(self.frame)
        if self._cramped and self._end_conditions.is_wedged(1 / (FRAME_RATE * self._steps)):
            self._check()
            self.give_up()
        elif self.frame % FRAMES_PER_CHECK == 0 or self.frame == self.last_frame:
            self._check()

    def _check(self) -> None:
        x, y, vx, vy, spin = motion(self.car.chassis)
        time, speed = self.frame / FRAME_RATE, math.hypot(vx, vy)
        if self._faults.has_unearned_energy(time, y, speed):
            self.outcome = Outcome(Ending.FAULT, 0.0, time)
            return
        self._measured.update(time, x, y, speed, vy)
        if ending := self._end_conditions.ending():
            self.outcome = self._end(ending)
            return
        fastest = speed + abs(spin) * self.car.reach
        for attachment in self.attachments:
            fastest = max(fastest, attachment.top_speed())
        if fastest > TERMINAL_SPEED:
            self._slow_everything(TERMINAL_SPEED / fastest)
            fastest = TERMINAL_SPEED
        self._choose_steps(x, fastest)

    def _end(self, ending: Ending) -> Outcome:
        if self._faults.is_buried_or_torn():
            return Outcome(Ending.FAULT, 0.0, self._measured.time)
        return self._measured.outcome(ending, self._time_limit)

    def _choose_steps(self, x: float, fastest: float) -> None:
        """Step finely enough that nothing sinks past the middle of the ground's segments."""
        # The chassis may look still just after a crash, while its wheels are not.
        recent = fastest if fastest > self._was_fastest else self._was_fastest
        expected, self._was_fastest = recent + self._speed_gain, fastest
        move, self._cramped = self._ground.survey(x, self.car.reach + expected * CHECK_SECONDS)
        move = move if move < self._wheel_move else self._wheel_move
        shortfall = expected / (move * FRAME_RATE) - FEWEST_STEPS
        self._steps = FEWEST_STEPS + (math.ceil(CAUTION * shortfall) if shortfall > 0 else 0)
        iterations = CRASH_ITERATIONS if shortfall > 0 or self._cramped else ITERATIONS
        if iterations != self._iterations:
            self._space.iterations = self._iterations = iterations

    def _slow_everything(self, factor: float) -> None:
        for body in self._space.bodies:
            body.velocity *= factor
            body.angular_velocity *= factor


@contextmanager
def start(
    design: Design, track: Track, rules: Rules, nudge: float = 0.0, steered: bool = False
) -> Iterator[Simulation]:
    """The car at rest, `nudge` metres ahead of the standard start. It lasts for the block."""
    with borrow_ground(track, rules.breakable) as ground:
        simulation = Simulation(design, track, rules, ground, nudge, steered)
        yield simulation
        simulation.clear()
