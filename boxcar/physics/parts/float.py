"""A float: Archimedes, and drag."""

import math

import pymunk

from boxcar.model.car.parts.part import Part
from boxcar.model.fluids import WATER_DENSITY
from boxcar.physics.parts.fitted_part import Chassis, FittedPart, Push

FRICTION = 0.4
AIR_DRAG = 0.6  # N per (m/s)², for each metre of radius
WATER_DRAG = 30.0  # likewise, wholly under
WAVE_DAMPING = 300.0  # N per m/s of bobbing, for each metre of radius; the waves carry it away


class FittedFloat(FittedPart):
    STRENGTH = 7.0

    def __init__(self, part: Part, chassis: Chassis) -> None:
        super().__init__(part, chassis)
        self._fix(pymunk.Circle(chassis.body, part.size, part.centre), FRICTION)
        self._radius = part.size
        self._most_damping = chassis.most_damping(abs(chassis.lever_to(part.centre)))
        self.longest_move = part.size
        self.air_drag = AIR_DRAG * part.size
        self.most_lift = WATER_DENSITY * chassis.gravity * math.pi * part.size**2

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
        depth = (surface - arm.imag) / self._radius  # of its centre, in radii
        if depth <= -1:
            return 0j, arm
        under = 1.0  # the share of its area
        if depth < 1:
            under = (math.acos(-depth) + depth * math.sqrt(1 - depth * depth)) / math.pi
        moving = velocity + spin * arm
        wetted = self._radius * under
        drag = WATER_DRAG * wetted * abs(moving)
        bobbing = drag + WAVE_DAMPING * wetted
        if bobbing > self._most_damping:
            bobbing = self._most_damping
            drag = min(drag, bobbing)
        return complex(-drag * moving.real, self.most_lift * under - bobbing * moving.imag), arm
