"""One car on one track, stepped through time."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import pymunk

from boxcar.model.car.design import Design
from boxcar.model.observation import Observation
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.pedals import Pedal
from boxcar.model.rules import EARTH, Rules
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.track import Track
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.cargo import Cargo
from boxcar.physics.damage import Damage
from boxcar.physics.end_conditions import EndConditions
from boxcar.physics.engine import (
    CRASH_ITERATIONS,
    ITERATIONS,
    LONGEST_STEP,
    advance,
    advance_watching,
    motion,
    tidy,
)
from boxcar.physics.faults import FaultDetector
from boxcar.physics.ground import Ground, borrow_ground
from boxcar.physics.measurements import Measurements
from boxcar.physics.obstacles import Obstacles
from boxcar.physics.sensors import Sensors

FRAMES_PER_CHECK = 6  # between updates of the measurements and the length of a step
CHECK_SECONDS = FRAMES_PER_CHECK / FRAME_RATE
FEWEST_STEPS = round(1 / (LONGEST_STEP * FRAME_RATE))  # in a frame
WHEEL_MARGIN = 0.05  # m; a step never carries a wheel's centre to the surface
CAUTION = 2.4  # a fast crash can throw a corner faster than the car was going
CAREFUL_MOVE = 0.24  # m in one step among obstacles, which are thinner than the ground
TERMINAL_SPEED = 50.0  # m/s
ROLL_OUT_GRIP = 0.4  # of the car's weight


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
        self.frame, self.latest_step = 0, LONGEST_STEP  # the second in seconds
        self.car = car = Car(design, track.start + nudge, separate_panels=rules.breakable)
        self._ground, self._space = ground, ground.space
        self._space.gravity = 0, -rules.gravity
        self._space.add(*car.parts)
        self.attachments = _attachments(car, self._space, track, rules)
        cargo = next((each for each in self.attachments if isinstance(each, Cargo)), None)
        self._fragile = cargo if cargo and cargo.is_fragile else None
        self._sensors = Sensors(car, cargo.body if cargo else None, track)
        self._every_frame = [each for each in self.attachments if each.acts_every_frame]
        for attachment in self.attachments:
            attachment.add()
        self._time_limit = rules.seconds_for(track)
        self.last_frame = math.ceil(self._time_limit * FRAME_RATE)
        self._measured = Measurements(car, track, rules)
        self._end_conditions = EndConditions(car, self._measured, rules, self._time_limit, steered)
        self._faults = FaultDetector(car, ground, rules, sum(a.mass for a in self.attachments))
        self._speed_gain = rules.gravity * CHECK_SECONDS
        self._wheel_move = min((w.radius - WHEEL_MARGIN for w in design.wheels), default=1.0)
        # A bridge shakes faster under more gravity, and steps have to keep up with it.
        self._careful_steps = max(
            FEWEST_STEPS, math.ceil(FEWEST_STEPS * math.sqrt(rules.gravity / EARTH))
        )
        self.pedal: int | None = Pedal.THROTTLE  # None while it rolls out
        self._steps = self._iterations = 0
        self._cramped, self._was_fastest = False, 0.0
        self._choose_steps(track.start, 0.0)

    def observe(self) -> Observation:
        return self._sensors.observe(self.frame / FRAME_RATE)

    def step(self, pedal: int = Pedal.THROTTLE) -> None:
        """Advance by one frame. After the end, the car moves on but `outcome` stays."""
        if pedal != self.pedal:
            self.pedal = pedal
            self.car.press(pedal)
        self._advance(1)

    def roll_out(self) -> None:
        """Advance by one frame, braking too gently to tip the car over."""
        if self.pedal is not None:
            self.pedal = None
            self.car.slow_down(-ROLL_OUT_GRIP * self._space.gravity.y)
        self._advance(1)

    def run(self, frames: float = math.inf) -> None:
        """Advance by at least this many frames, or to the end, several frames at a time."""
        until, last_whole_check = self.frame + frames, self.last_frame - FRAMES_PER_CHECK
        while self.outcome is None and self.frame < until:
            one_by_one = self._every_frame or self._cramped or self.frame > last_whole_check
            self._advance(1 if one_by_one else FRAMES_PER_CHECK - self.frame % FRAMES_PER_CHECK)

    def is_wedged(self) -> bool:
        """Whether the car is squeezed so hard that stepping on would shoot it out."""
        return self._end_conditions.is_wedged(1 / (FRAME_RATE * self._steps))

    def give_up(self) -> Outcome:
        """End the drive where it is, unless it has ended already."""
        if self.outcome is None:
            ending = self._end_conditions.why_stuck()
            for attachment in self.attachments:
                ending = attachment.revise_ending(ending, self._measured) or ending
            self.outcome = self._end(ending)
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
        self.latest_step = step = 1 / (FRAME_RATE * self._steps)
        if fragile := self._fragile:
            fragile.feel(advance_watching(self._space, step, self._steps, frames, fragile.body))
        else:
            advance(self._space, step, frames * self._steps)
        self.frame += frames
        for attachment in self._every_frame:
            attachment.after_frame(self.frame)
        if self._cramped and not self.outcome and self.is_wedged():
            self._check()
            self.give_up()
        elif self.frame % FRAMES_PER_CHECK == 0 or self.frame == self.last_frame:
            self._check()

    def _check(self) -> None:
        x, y, vx, vy, spin = motion(self.car.chassis)
        time, speed = self.frame / FRAME_RATE, math.hypot(vx, vy)
        if self.outcome is None:
            self.outcome = self._judge(time, x, y, speed, vy)
        if self.outcome and self.outcome.ending is Ending.FAULT:
            return  # its speed may be NaN
        fastest = speed + abs(spin) * self.car.reach
        for attachment in self.attachments:
            fastest = max(fastest, attachment.top_speed())
        if fastest > TERMINAL_SPEED:
            self._slow_everything(TERMINAL_SPEED / fastest)
            fastest = TERMINAL_SPEED
        self._choose_steps(x, fastest)

    def _judge(self, time: float, x: float, y: float, speed: float, climb: float) -> Outcome | None:
        if self._faults.has_unearned_energy(time, y, speed):
            return Outcome(Ending.FAULT, 0.0, time)
        self._measured.update(time, x, y, speed, climb)
        ending = self._end_conditions.ending()
        for attachment in self.attachments:
            ending = attachment.revise_ending(ending, self._measured)
        if ending is None and self.frame >= self.last_frame:
            ending = Ending.OUT_OF_TIME
        return self._end(ending) if ending else None

    def _end(self, ending: Ending) -> Outcome:
        if self._faults.is_buried_or_torn():
            return Outcome(Ending.FAULT, 0.0, self._measured.time)
        return self._measured.outcome(ending, self._time_limit)

    def _choose_steps(self, x: float, fastest: float) -> None:
        """Step finely enough that nothing sinks past the middle of the ground's segments."""
        # The chassis may look still just after a crash, while its wheels are not.
        recent = fastest if fastest > self._was_fastest else self._was_fastest
        expected, self._was_fastest = recent + self._speed_gain, fastest
        reach = self.car.reach + expected * CHECK_SECONDS
        move, self._cramped = self._ground.survey(x, reach)
        move = move if move < self._wheel_move else self._wheel_move
        fewest, iterations = FEWEST_STEPS, ITERATIONS
        for attachment in self.attachments:
            if needed := attachment.prepare(x, reach):
                move, fewest = min(move, CAREFUL_MOVE), self._careful_steps
                iterations = needed
        shortfall = expected / (move * FRAME_RATE) - fewest
        self._steps = fewest + (math.ceil(CAUTION * shortfall) if shortfall > 0 else 0)
        if (shortfall > 0 or self._cramped) and iterations < CRASH_ITERATIONS:
            iterations = CRASH_ITERATIONS
        if iterations != self._iterations:
            self._space.iterations = self._iterations = iterations

    def _slow_everything(self, factor: float) -> None:
        for body in self._space.bodies:
            body.velocity *= factor
            body.angular_velocity *= factor


def _attachments(car: Car, space: pymunk.Space, track: Track, rules: Rules) -> list[Attachment]:
    attachments: list[Attachment] = [Damage(car, space)] if rules.breakable else []
    if rules.cargo:
        attachments.append(Cargo(car, space, rules.cargo))
    if track.obstacles:
        attachments.append(Obstacles(car, space, track))
    return attachments


@contextmanager
def start(
    design: Design, track: Track, rules: Rules, nudge: float = 0.0, steered: bool = False
) -> Iterator[Simulation]:
    """The car at rest, `nudge` metres ahead of the standard start. It lasts for the block."""
    with borrow_ground(track, rules.breakable) as ground:
        simulation = Simulation(design, track, rules, ground, nudge, steered)
        yield simulation
        simulation.clear()
