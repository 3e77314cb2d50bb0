"""A propeller: momentum theory, up to what its power can give at speed."""

import cmath
import math

import pymunk

from boxcar.model.car.design import POWER, PROPELLERS_SHARE
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.propeller import BLADE_THICKNESS, Propeller
from boxcar.model.fluids import AIR_DENSITY
from boxcar.model.pedals import throttle_of
from boxcar.model.trace import FRAME_RATE
from boxcar.physics.parts.fitted_part import Chassis, FittedPart, Pose, Push

EFFICIENCY = 0.8
WATER_BITE = 1.8  # times the thrust at rest, under water
IN_REVERSE = 0.5  # of its thrust
AIR_DRAG = 0.3  # N per (m/s)², for each metre of radius
TURNING_RATE = 30.0  # rad/s at full throttle; only a trace shows it


def static_thrust(disc_area: float, power: float) -> float:
    """In newtons, at rest in air."""
    return EFFICIENCY * math.cbrt(2 * AIR_DENSITY * disc_area * power**2)


class FittedPropeller(FittedPart):
    """A car's propellers share one gearbox, so two push no harder than their largest would."""

    STRENGTH = 0.0
    IS_FRAGILE = True
    WORKS_IN_AIR = True

    def __init__(self, part: Part, chassis: Chassis) -> None:
        super().__init__(part, chassis)
        one_tip, other_tip = part.tips
        self._fix(pymunk.Segment(chassis.body, one_tip, other_tip, BLADE_THICKNESS), friction=0.0)
        share = 1 / len(chassis.design.parts_of(Propeller))
        self._power = POWER * PROPELLERS_SHARE * share
        self._static_thrust = static_thrust(math.pi * part.size**2 * share, self._power)
        self._direction = cmath.rect(1, part.angle)
        self._throttle = 0.0
        self._blade_angle = 0.0
        self.air_drag = AIR_DRAG * part.size

    def pose(self) -> Pose:
        """While it is attached, the angle is that of its blades around their shaft."""
        x, y, angle = super().pose()
        return x, y, self._blade_angle if self.is_attached else angle

    def after_capture(self) -> None:
        self._blade_angle += self._throttle * TURNING_RATE / FRAME_RATE

    def push(
        self,
        turn: complex,
        velocity: complex,
        spin: complex,
        wind: float,
        air: float,
        surface: float,
        frames: int,
    ) -> Push:
        arm = turn * self._centre
        direction = turn * self._direction
        moving = velocity + spin * arm
        if arm.imag < surface:
            thrust = self._static_thrust * WATER_BITE
        else:
            thrust = self._static_thrust * air
            moving -= wind
        throttle = self._throttle
        advance = moving.real * direction.real + moving.imag * direction.imag
        if throttle < 0:
            advance = -advance
        if thrust * advance > EFFICIENCY * self._power:
            thrust = EFFICIENCY * self._power / advance
        return thrust * throttle * direction, arm

    def press(self, pedal: int, car_mass: float) -> None:
        throttle = throttle_of(pedal)
        self._throttle = throttle if throttle > 0 else IN_REVERSE * throttle

    def slow_down(self, deceleration: float, car_mass: float) -> None:
        self._throttle = 0.0

    def work_in_step(self, step: float) -> float:
        return abs(self._throttle) * self._power * step
