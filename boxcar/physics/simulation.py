"""One car on one track, stepped through time."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import pymunk

from boxcar.model.drive_spec import DriveSpec
from boxcar.model.observation import Observation
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.pedals import Pedal
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.track import Track
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.cargo import Cargo
from boxcar.physics.damage import Damage
from boxcar.physics.end_conditions import EndConditions
from boxcar.physics.engine import (
    LONGEST_STEP,
    advance,
    advance_frames,
    motion,
    tidy,
)
from boxcar.physics.faults import FaultDetector
from boxcar.physics.ground import Ground, borrow_ground
from boxcar.physics.measurements import Measurements
from boxcar.physics.obstacles import Obstacles
from boxcar.physics.sensors import Sensors
from boxcar.physics.step_size import FRAMES_PER_CHECK, StepSize

TERMINAL_SPEED = 50.0  # m/s
ROLL_OUT_GRIP = 0.4  # of the car's weight


class Simulation:
    """Get one from `start`. `run` and `step` at full throttle give the same bits."""

    def __init__(self, spec: DriveSpec, ground: Ground, steered: bool) -> None:
        self.spec = spec
        design, track, rules, nudge = spec.design, spec.track, spec.rules, spec.nudge
        self.outcome: Outcome | None = None  # set when the drive has ended
        self.frame, self.latest_step = 0, LONGEST_STEP  # the second in seconds
        self.car = car = Car(design, track.start + nudge, rules.breakable)
        self._ground, self._space = ground, ground.space
        self._space.gravity = 0, -rules.gravity
        self._space.add(*car.parts)
        self.attachments = _attachments(car, self._space, track, rules)
        cargo = next((each for each in self.attachments if isinstance(each, Cargo)), None)
        self._fragile = cargo if cargo and cargo.is_fragile else None
        self._sensors = Sensors(car, cargo.body if cargo else None, track)
        self._alarming = [each for each in self.attachments if each.raises_alarms]
        self._is_watched = bool(self._alarming or self._fragile or track.roofs)
        self._alarms = ground.alarms = []
        for attachment in self.attachments:
            attachment.alarms = self._alarms
            attachment.add()
        self._time_limit = rules.seconds_for(track)
        self.last_frame = math.ceil(self._time_limit * FRAME_RATE)
        self._measured = Measurements(car, track, rules)
        self._end_conditions = EndConditions(car, self._measured, rules, self._time_limit, steered)
        self._faults = FaultDetector(car, ground, rules, sum(a.mass for a in self.attachments))
        self.pedal: int | None = Pedal.THROTTLE  # None while it rolls out
        self._step_size = StepSize(car, ground, rules.gravity, self.attachments)
        self._choose_steps(track.start, 0.0, 0.0, 0.0, 0.0)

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
            one_by_one = self._step_size.may_get_wedged or self.frame > last_whole_check
            self._advance(1 if one_by_one else FRAMES_PER_CHECK - self.frame % FRAMES_PER_CHECK)

    def is_wedged(self) -> bool:
        """Whether the car is squeezed so hard that stepping on would shoot it out."""
        return self._end_conditions.is_wedged(self.latest_step, self._ground.impulses)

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
        """By fewer frames if an alarm is raised."""
        size, alarms, fragile = self._step_size, self._alarms, self._fragile
        self.latest_step = step = 1 / (FRAME_RATE * size.steps)
        if self._is_watched:
            watched = fragile.body if fragile else self.car.chassis
            velocities = advance_frames(self._space, step, size.steps, frames, alarms, watched)
            frames = len(velocities)
            if fragile:
                fragile.feel(velocities)
        else:
            advance(self._space, step, frames * size.steps)
        self.frame += frames
        is_due = self.frame % FRAMES_PER_CHECK == 0 or self.frame == self.last_frame
        if alarms:
            alarms.clear()
            for attachment in self._alarming:
                attachment.after_alarm(self.frame)
            self._choose_steps(*motion(self.car.chassis))
        if size.may_get_wedged and not self.outcome and self.is_wedged():
            self._check()
            self.give_up()
        elif is_due:
            self._check()

    def _check(self) -> None:
        x, y, vx, vy, spin = motion(self.car.chassis)
        if self.outcome is None:
            self.outcome = self._judge(self.frame / FRAME_RATE, x, y, math.hypot(vx, vy), vy)
        for attachment in self._alarming:
            attachment.after_check(self.frame)
        self._choose_steps(x, y, vx, vy, spin)

    def _choose_steps(self, x: float, _y: float, vx: float, vy: float, spin: float) -> None:
        swing, loose = abs(spin) * self.car.reach, 0.0
        for attachment in self.attachments:
            loose = max(loose, attachment.top_speed())
        fastest = math.hypot(vx, vy) + swing
        if fastest <= TERMINAL_SPEED >= loose:
            self._step_size.choose(x, vx, vy, swing, loose)
        elif math.isfinite(fastest + loose + x):  # otherwise it is a fault
            share = TERMINAL_SPEED / max(fastest, loose)
            self._slow_everything(share)
            self._step_size.choose(x, share * vx, share * vy, share * swing, share * loose)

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
def start(spec: DriveSpec, steered: bool = False) -> Iterator[Simulation]:
    """The car at rest at its start, for the block. The caller works its pedals.

    It is `steered`, and so may wait or reverse, if the spec has a driver or the caller says so.
    """
    with borrow_ground(spec.track, spec.rules.breakable) as ground:
        simulation = Simulation(spec, ground, steered or spec.driver is not None)
        yield simulation
        simulation.clear()
