"""Decides when and why a drive ends."""

import math

import pymunk

from boxcar.model.outcome import Ending
from boxcar.model.rules import Rules
from boxcar.physics.car import Car
from boxcar.physics.engine import ContactImpulses, touches
from boxcar.physics.measurements import Measurements

PATIENCE = 2.0  # s on Earth without a gain
GAIN = 0.06  # m, forwards or upwards
ROLL_BACK = 6.0  # m
CRUSH = 100.0  # m/s²


class EndConditions:
    """A `steered` car may stop, reverse and try again, so a pause does not end its drive."""

    def __init__(
        self, car: Car, measured: Measurements, rules: Rules, time_limit: float, steered: bool
    ) -> None:
        self._car = car
        self._measured = measured
        self._steered = steered
        self._time_limit = time_limit
        self._patience = PATIENCE * rules.slowness
        # Where and when the car last gained ground or height.
        self._gain_x, self._gain_y = measured.x, measured.y
        self._gain_time = 0.0

    def ending(self) -> Ending | None:
        """Call it after each update of the measurements."""
        now = self._measured
        if now.fell:
            return Ending.FELL
        if now.finished:
            return Ending.FINISHED
        if now.time >= self._time_limit:
            return Ending.OUT_OF_TIME
        if now.x > self._gain_x + GAIN:
            self._gain_x, self._gain_y, self._gain_time = now.x, now.y, now.time
            return None
        # A car that scrapes a wall on its way down is touching, but has not stalled.
        return None if self._steered or now.plunging else self._ending_without_gain()

    def why_stuck(self) -> Ending:
        chassis = self._car.chassis
        pit = self._measured.pit()
        if pit and chassis.position.y < pit.lip:
            return Ending.FELL
        if self._car.design.wheels and math.cos(chassis.angle) < 0 and touches(chassis):
            return Ending.FLIPPED
        is_far_back = self._measured.x < self._gain_x - ROLL_BACK / 2
        return Ending.ROLLED_BACK if is_far_back else Ending.STALLED

    def is_wedged(self, step: float, impulses: ContactImpulses) -> bool:
        """Whether the ground presses on the car from opposite sides harder than it could bear.

        The solver would store such a squeeze like a spring, and shoot the car back out.
        """
        bearable = CRUSH * self._car.mass * step
        if impulses.upper_bound() <= bearable:
            return False
        pushes: list[pymunk.Vec2d] = []
        for body in self._car.attached_bodies():
            body.each_arbiter(lambda contact: pushes.append(contact.total_impulse))
        if len(pushes) < 2:
            return False
        squeeze = sum(map(abs, pushes)) - abs(sum(pushes, pymunk.Vec2d(0, 0)))
        return squeeze > bearable

    def _ending_without_gain(self) -> Ending | None:
        now = self._measured
        if now.y > self._gain_y + GAIN:
            self._gain_y, self._gain_time = now.y, now.time
        if now.x < self._gain_x - ROLL_BACK and self._is_held_up():
            return Ending.ROLLED_BACK
        if now.time - self._gain_time >= self._patience and self._is_held_up():
            return self.why_stuck()
        return None

    def _is_held_up(self) -> bool:
        """Otherwise it is in mid-flight, and may yet land further on."""
        return self._car.is_borne or self._car.is_grounded()
