"""Measures a drive and decides when and why it ends."""

import math
from bisect import bisect_right

import pymunk

from boxcar.model.car.design import POWER, TRAVEL
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.rules import Rules
from boxcar.model.track.track import Track
from boxcar.physics.car import Car
from boxcar.physics.ground import Ground

PATIENCE = 2.0  # s on Earth without a gain
GAIN = 0.06  # m, forwards or upwards
ROLL_BACK = 6.0  # m
PLUNGE = 5.0  # m; a car that has dropped this far through the air scores nothing until it lands
PIT_MARGIN = 2.5  # m below a gap's lower lip, from where no car comes back
CRUSH = 100.0  # m/s²
TORN = 0.5  # m between a wheel and its axle
ENERGY_SLACK = 3.0  # m of height; covers the hub's offset from the centre of mass


class Referee:
    """A `patient` referee lets a human driver stop, reverse and try again."""

    def __init__(self, car: Car, ground: Ground, track: Track, rules: Rules, patient: bool) -> None:
        self._car, self._ground, self._patient = car, ground, patient
        self._length, self._pits = track.length, track.pits
        self._weight, self._least_weight = car.mass * rules.gravity, car.least_mass * rules.gravity
        self._half_mass = car.least_mass / 2
        self.time_limit = rules.seconds_for(track.length)
        self._patience = PATIENCE * rules.slowness
        self._plunge_speed = math.sqrt(2 * rules.gravity * PLUNGE)
        self._x, self._start_y = car.chassis.position
        self._furthest = self._gain_x = self._x
        self._highest = self._gain_y = self._start_y
        self._time = self._gain_time = self._top_speed = 0.0

    def look(
        self, time: float, x: float, y: float, speed: float, climb_rate: float
    ) -> Outcome | None:
        """Judge the car as it is now. Returns the outcome once the drive is over."""
        previous_x, previous_time = self._x, self._time
        self._x, self._time = x, time
        # At best, the chassis is handed all that the motors and the whole car's drop have made.
        drop = self._start_y - y + ENERGY_SLACK
        earned = POWER * time + drop * (self._weight if drop > 0 else self._least_weight)
        if not self._half_mass * speed * speed <= earned:  # NaN fails this too
            return self._fault()
        if speed > self._top_speed:
            self._top_speed = speed
        if y > self._highest:
            self._highest = y
        counted = x
        if self._pits and (pit := self._pit_at(x)):
            counted = pit[0]
            if y < pit[2] - PIT_MARGIN:
                self._furthest = max(self._furthest, counted)
                return self._end(Ending.FELL)
        plunging = climb_rate <= -self._plunge_speed
        if counted > self._furthest and (not plunging or self._grounded()):
            self._furthest = counted
            if counted >= self._length:
                overshoot = (
                    (x - self._length) / (x - previous_x) if previous_x < self._length else 0
                )
                self._time = time - overshoot * (time - previous_time)
                return self._end(Ending.FINISHED)
        if time >= self.time_limit:
            return self._end(Ending.OUT_OF_TIME)
        if x > self._gain_x + GAIN:
            self._gain_x, self._gain_y, self._gain_time = x, y, time
            return None
        # A car that scrapes a wall on its way down is touching, but has not stalled.
        return None if self._patient or plunging else self._judge_lull(x, y, time)

    def give_up(self) -> Outcome:
        return self._end(self._why_stuck())

    def is_wedged(self, step: float) -> bool:
        """Whether the ground presses on the car from opposite sides harder than it could bear.

        The solver would store such a squeeze like a spring, and shoot the car back out.
        """
        pushes: list[pymunk.Vec2d] = []
        for body in (self._car.chassis, *self._attached_wheels()):
            body.each_arbiter(lambda contact: pushes.append(contact.total_impulse))
        if len(pushes) < 2:
            return False
        squeeze = sum(map(abs, pushes)) - abs(sum(pushes, pymunk.Vec2d(0, 0)))
        return squeeze > CRUSH * self._car.mass * step

    def _judge_lull(self, x: float, y: float, time: float) -> Outcome | None:
        if y > self._gain_y + GAIN:
            self._gain_y, self._gain_time = y, time
        if x < self._gain_x - ROLL_BACK and self._grounded():
            return self._end(Ending.ROLLED_BACK)
        if time - self._gain_time >= self._patience and self._grounded():
            return self.give_up()
        return None

    def _why_stuck(self) -> Ending:
        chassis = self._car.chassis
        pit = self._pit_at(self._x)
        if pit and chassis.position.y < pit[2]:
            return Ending.FELL
        if self._car.corners and math.cos(chassis.angle) < 0 and _touches(chassis):
            return Ending.FLIPPED
        return Ending.ROLLED_BACK if self._x < self._gain_x - ROLL_BACK / 2 else Ending.STALLED

    def _pit_at(self, x: float) -> tuple[float, float, float] | None:
        index = bisect_right(self._pits, (x,)) - 1
        return self._pits[index] if index >= 0 and x < self._pits[index][1] else None

    def _grounded(self) -> bool:
        return _touches(self._car.chassis) or any(map(_touches, self._attached_wheels()))

    def _attached_wheels(self) -> list[pymunk.Body]:
        joints = self._ground.space.constraints
        return [corner.body for corner in self._car.corners if corner.groove in joints]

    def _is_sound(self) -> bool:
        """Nothing that belongs to the car is inside the ground or off its axle."""
        chassis, wheels = self._car.chassis, self._attached_wheels()
        for corner in self._car.corners:
            offset = chassis.world_to_local(corner.body.position) - corner.wheel.centre
            if corner.body in wheels and not offset.length <= TRAVEL + TORN:
                return False
        return not any(self._ground.buries(*body.position) for body in (chassis, *wheels))

    def _end(self, ending: Ending) -> Outcome:
        if not self._is_sound():
            return self._fault()
        distance = min(max(self._furthest, 0.0), self._length)
        height = self._highest - self._start_y
        return Outcome(ending, distance, min(self._time, self.time_limit), self._top_speed, height)

    def _fault(self) -> Outcome:
        return Outcome(Ending.FAULT, 0.0, self._time)


def _touches(body: pymunk.Body) -> bool:
    contacts: list[None] = []
    body.each_arbiter(lambda _arbiter: contacts.append(None))
    return bool(contacts)
