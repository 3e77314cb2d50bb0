"""A wing: a thin plate, whose force stands nearly square to it."""

import cmath

import pymunk

from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.wing import THICKNESS, Wing
from boxcar.model.fluids import AIR_DENSITY
from boxcar.physics.parts.fitted_part import Chassis, FittedPart, Push

FRICTION = 0.4
LIFT_SLOPE = 5.0  # its coefficient, for the sine of the angle of attack
MOST_COEFFICIENT = 1.3  # from about 15 degrees on, it stalls and gives no more
SKIN_FRICTION = 0.03  # its coefficient along its chord
SUCTION = 0.6
IN_WATER = 10.0  # times the force that air gives


class FittedWing(FittedPart):
    STRENGTH = 5.0
    WORKS_IN_AIR = True

    def __init__(self, part: Part, chassis: Chassis) -> None:
        super().__init__(part, chassis)
        assert isinstance(part, Wing)
        back, front = part.tips
        self._fix(pymunk.Segment(chassis.body, back, front, THICKNESS), FRICTION)
        self._chord = cmath.rect(1, part.angle)
        self._pressure = AIR_DENSITY * part.area / 2  # N per (m/s)², at a coefficient of 1
        lever = chassis.lever_to(part.centre) / self._chord
        self._most_damping = chassis.most_damping(lever.real)
        self._most_friction = chassis.most_damping(lever.imag) / 4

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
        chord = turn * self._chord
        if arm.imag < surface:
            flow = (velocity + spin * arm) / chord
            pressure = self._pressure * IN_WATER
        else:
            flow = (velocity + spin * arm - wind) / chord
            pressure = self._pressure * air
        speed = abs(flow)
        across = flow.imag
        slope = LIFT_SLOPE
        if LIFT_SLOPE * abs(across) > MOST_COEFFICIENT * speed:
            slope = MOST_COEFFICIENT * speed / abs(across)
        damping = pressure * speed * slope
        if damping > self._most_damping:
            damping = self._most_damping
        friction = pressure * speed * SKIN_FRICTION
        if friction > self._most_friction:
            friction = self._most_friction
        if speed:
            # Air rounding its front edge pulls it forwards. That undoes part of the drag that
            # comes with lift, and never all of it. It fades in a stall.
            friction -= SUCTION * damping * (across / speed) ** 2 * slope / LIFT_SLOPE
        return complex(-friction * flow.real, -damping * across) * chord, arm
