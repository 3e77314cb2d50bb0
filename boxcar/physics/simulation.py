"""Drives one car on one track. The result depends on nothing but the arguments."""

import math
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from boxcar.model.car.design import Design
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE, Pedal, Trace
from boxcar.model.track.track import Track
from boxcar.physics.car import Car
from boxcar.physics.damage import Damage
from boxcar.physics.end_conditions import Referee
from boxcar.physics.engine import CRASH_ITERATIONS, ITERATIONS, LONGEST_STEP, advance, motion, tidy
from boxcar.physics.ground import Ground, borrow_ground

FRAMES_PER_LOOK = 6
LOOK = FRAMES_PER_LOOK / FRAME_RATE
FEWEST_STEPS = round(1 / (LONGEST_STEP * FRAME_RATE))  # in a frame
WHEEL_MARGIN = 0.05  # m; a step never carries a wheel's centre to the surface
CAUTION = 2.4  # a fast crash can throw a corner faster than the car was going
TERMINAL_SPEED = 50.0  # m/s
FRAMES_PER_REPORT = 100 * FRAMES_PER_LOOK
ShowProgress = Callable[[float], object]  # takes the share of the drive that is done


class Drive:
    """A car on the ground, stepped a frame or a look at a time. Both give the same bits."""

    def __init__(
        self, design: Design, track: Track, rules: Rules, ground: Ground, nudge: float, player: bool
    ) -> None:
        self.outcome: Outcome | None = None
        self.frame, self._length = 0, track.length
        self.car = Car(design, track.start + nudge, separate_panels=rules.breakable)
        self._ground, self._space = ground, ground.space
        self._space.gravity = 0, -rules.gravity
        self._space.add(*self.car.parts)
        self._damage = Damage(self.car, self._space) if rules.breakable else None
        wheels = [corner.body for corner in self.car.corners]
        self._bodies = self._damage.bodies if self._damage else [self.car.chassis, *wheels]
        self._referee = Referee(self.car, ground, track, rules, patient=player)
        self._last_frame = math.ceil(self._referee.time_limit * FRAME_RATE)
        self._speed_gain = rules.gravity * LOOK
        self._wheel_move = min((w.radius - WHEEL_MARGIN for w in design.wheels), default=1.0)
        self._pedal = Pedal.THROTTLE
        self._poses = array("d")
        self._steps = self._iterations = 0
        self._cramped, self._was_fastest = False, 0.0
        self._choose_steps(track.start, 0.0)

    def run(self, show_progress: ShowProgress | None = None) -> Outcome:
        """Drive to the end without recording."""
        last_whole_look = self._last_frame - FRAMES_PER_LOOK
        while self.outcome is None:
            is_careful = self._damage or self._cramped or self.frame > last_whole_look
            self._advance(1 if is_careful else FRAMES_PER_LOOK)
            if show_progress:
                self.report(show_progress)
        return self.outcome

    def report(self, show_progress: ShowProgress) -> None:
        if self.frame % FRAMES_PER_REPORT == 0:
            show_progress(
                max(self.car.chassis.position.x / self._length, self.frame / self._last_frame)
            )

    def record_frame(self, pedal: Pedal = Pedal.THROTTLE) -> None:
        if not self._poses:
            self._record()
        if pedal is not self._pedal:
            self._pedal = pedal
            self.car.press(pedal)
        self._advance(1)
        self._record()

    def give_up(self) -> Outcome:
        self.outcome = self.outcome or self._referee.give_up()
        return self.outcome

    def trace(self) -> Trace:
        if not self._poses:
            self._record()
        poses = np.array(self._poses).reshape(-1, len(self._bodies), 3)
        sound = np.isfinite(poses).all(axis=(1, 2))
        return Trace(poses[sound], dict(self._damage.breaks) if self._damage else {})

    def clear(self) -> None:
        """Leave the ground as it was found."""
        parts = self.car.parts + (self._damage.leftovers() if self._damage else [])
        space = self._space
        present = (space.constraints, space.shapes, space.bodies)
        space.remove(*(part for kind in present for part in parts if part in kind))
        tidy(space)

    def _advance(self, frames: int) -> None:
        advance(self._space, 1 / (FRAME_RATE * self._steps), frames * self._steps)
        self.frame += frames
        if self._damage:
            self._damage.settle(self.frame)
        if self._cramped and self._referee.is_wedged(1 / (FRAME_RATE * self._steps)):
            self._look()
            self.give_up()
        elif self.frame % FRAMES_PER_LOOK == 0 or self.frame == self._last_frame:
            self._look()

    def _look(self) -> None:
        x, y, vx, vy, spin = motion(self.car.chassis)
        speed = math.hypot(vx, vy)
        self.outcome = self._referee.look(self.frame / FRAME_RATE, x, y, speed, vy)
        if self.outcome:
            return
        fastest = speed + abs(spin) * self.car.reach
        if self._damage:
            fastest = max([fastest, *(b.velocity.length for b, _ in self._damage.debris.values())])
        if fastest > TERMINAL_SPEED:
            self._drag(TERMINAL_SPEED / fastest)
            fastest = TERMINAL_SPEED
        self._choose_steps(x, fastest)

    def _choose_steps(self, x: float, fastest: float) -> None:
        """Step finely enough that nothing sinks past the middle of the ground's segments."""
        # The chassis may look still just after a crash, while its wheels are not.
        expected = (
            fastest if fastest > self._was_fastest else self._was_fastest
        ) + self._speed_gain
        self._was_fastest = fastest
        move, self._cramped = self._ground.survey(x, self.car.reach + expected * LOOK)
        move = move if move < self._wheel_move else self._wheel_move
        shortfall = expected / (move * FRAME_RATE) - FEWEST_STEPS
        self._steps = FEWEST_STEPS + (math.ceil(CAUTION * shortfall) if shortfall > 0 else 0)
        iterations = CRASH_ITERATIONS if shortfall > 0 or self._cramped else ITERATIONS
        if iterations != self._iterations:
            self._space.iterations = self._iterations = iterations

    def _drag(self, factor: float) -> None:
        for body in self._space.bodies:
            body.velocity *= factor
            body.angular_velocity *= factor

    def _record(self) -> None:
        for body in self._bodies:
            self._poses.extend((*body.position, body.angle))


@contextmanager
def start(
    design: Design, track: Track, rules: Rules, nudge: float = 0.0, player: bool = False
) -> Iterator[Drive]:
    with borrow_ground(track, rules.breakable) as ground:
        underway = Drive(design, track, rules, ground, nudge, player)
        yield underway
        underway.clear()
