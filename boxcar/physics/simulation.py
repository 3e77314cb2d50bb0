"""One car on one track, stepped through time."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from boxcar.model.drive_spec import DriveSpec
from boxcar.model.observation import Observation
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.pedals import Pedal
from boxcar.model.trace import FRAME_RATE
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
from boxcar.physics.fluids import Fluids
from boxcar.physics.ground import Ground, borrow_ground
from boxcar.physics.measurements import Measurements
from boxcar.physics.obstacles import Obstacles
from boxcar.physics.roof_contacts import RoofContacts
from boxcar.physics.sensors import Sensors
from boxcar.physics.step_size import FRAMES_PER_CHECK, TERMINAL_SPEED, StepSize

ROLL_OUT_GRIP = 0.4  # of the car's weight


class Simulation:
    """Get one from `start`. `run` and `step` at full throttle give the same bits."""

    def __init__(self, spec: DriveSpec, ground: Ground, steered: bool) -> None:
        self.spec = spec
        self.outcome: Outcome | None = None  # set when the drive has ended
        self.frame = 0
        self.latest_step = LONGEST_STEP  # s
        self.pedal: int | None = Pedal.THROTTLE  # None while it rolls out
        track, rules = spec.track, spec.rules
        self._time_limit = rules.seconds_for(track)
        self.last_frame = math.ceil(self._time_limit * FRAME_RATE)

        self._ground = ground
        self._space = ground.space
        self._space.gravity = 0, -rules.gravity
        self.car = car = Car(spec.design, track.start + spec.nudge, rules)
        self._space.add(*car.items)
        self.attachments = _attach(car, ground, spec)
        # Calling the hook that does nothing would slow a drive among obstacles by 3%.
        self._frame_hooks = [
            each.after_frame
            for each in self.attachments
            if type(each).after_frame is not Attachment.after_frame
        ]

        self._sensors = Sensors(car, self.attachments, track)
        self._measured = Measurements(car, track, rules)
        self._end_conditions = EndConditions(car, self._measured, rules, self._time_limit, steered)
        self._faults = FaultDetector(car, ground, self.attachments)
        self._step_size = StepSize(car, ground, rules.gravity)
        self._choose_steps(track.start, 0.0, 0.0, 0.0)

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
        until = self.frame + frames
        last_whole_check = self.last_frame - FRAMES_PER_CHECK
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
        space = self._space
        items = self.car.items
        present = (space.constraints, space.shapes, space.bodies)
        space.remove(*(item for kind in present for item in items if item in kind))
        tidy(space)

    def _advance(self, frames: int) -> None:
        """By fewer frames if an attachment asks for other steps."""
        size = self._step_size
        self.latest_step = step = 1 / (FRAME_RATE * size.steps)
        if self._frame_hooks:
            coming = range(self.frame + 1, self.frame + frames + 1)
            self.frame, is_interrupted = advance_frames(
                self._space, step, size.steps, coming, self._frame_hooks
            )
            if is_interrupted:
                x, _, vx, vy, spin = motion(self.car.chassis)
                self._choose_steps(x, vx, vy, spin)
        else:
            advance(self._space, step, frames * size.steps)
            self.frame += frames
        if size.may_get_wedged and not self.outcome and self.is_wedged():
            self._check()
            self.give_up()
        elif self.frame % FRAMES_PER_CHECK == 0 or self.frame == self.last_frame:
            self._check()

    def _check(self) -> None:
        x, y, vx, vy, spin = motion(self.car.chassis)
        if self.outcome is None:
            self.outcome = self._judge(self.frame / FRAME_RATE, x, y, math.hypot(vx, vy), vy)
        for attachment in self.attachments:
            attachment.after_check(self.frame)
        self._choose_steps(x, vx, vy, spin)

    def _choose_steps(self, x: float, vx: float, vy: float, spin: float) -> None:
        swing = abs(spin) * self.car.reach
        loose = 0.0
        for attachment in self.attachments:
            loose = max(loose, attachment.top_speed())
        fastest = math.hypot(vx, vy) + swing
        if not math.isfinite(fastest + loose + x):
            return  # the next check calls it a fault
        if fastest > TERMINAL_SPEED or loose > TERMINAL_SPEED:
            share = TERMINAL_SPEED / max(fastest, loose)
            self._slow_everything(share)
            vx, vy, swing, loose = share * vx, share * vy, share * swing, share * loose
            fastest = math.hypot(vx, vy) + swing
        reach = self._step_size.look_ahead(fastest if fastest > loose else loose)
        wanted_iterations = 0
        for attachment in self.attachments:
            wanted_iterations = attachment.prepare(x, reach) or wanted_iterations
        self._step_size.choose(x, vx, vy, swing, loose > 0, wanted_iterations)
        if self._step_size.iterations != self._ground.iterations:
            self._ground.set_iterations(self._step_size.iterations)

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


def _attach(car: Car, ground: Ground, spec: DriveSpec) -> list[Attachment]:
    rules = spec.rules
    attachments: list[Attachment] = []
    if rules.breakable or any(part.IS_FRAGILE for part in car.parts):
        attachments.append(Damage(car, ground, rules.breakable))
    if spec.track.zones or len(car.parts) > len(car.design.wheels):
        attachments.append(Fluids(car, ground.space, spec))
    if rules.cargo:
        attachments.append(Cargo(car, ground.space, spec))
    if spec.track.obstacles:
        attachments.append(Obstacles(car, ground.space, spec.track))
    if spec.track.roofs:
        attachments.append(RoofContacts(car, ground))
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
