"""A balloon: its rope passes its lift and its drag on to the car."""

import cmath
import math

import pymunk

from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.car.parts.part import Part
from boxcar.physics.engine import pose
from boxcar.physics.ground import Ground
from boxcar.physics.parts.fitted_part import Chassis, FittedPart, Pose, Push

DRAG = 5.4  # N per (m/s)², for each metre of radius
SWAY = 0.12  # of the way to where its rope points, that it moves in a frame
SOFTNESS = 0.85  # of its radius; a touch no deeper than this does not burst it


class FittedBalloon(FittedPart):
    """It is too light to need a body of its own. It leans the way that the forces on it point."""

    STRENGTH = 0.0
    IS_FRAGILE = True
    WORKS_IN_AIR = True
    holds_car_up = True

    def __init__(self, part: Part, chassis: Chassis) -> None:
        super().__init__(part, chassis)
        assert isinstance(part, Balloon)
        self._knot = complex(*part.knot)
        self._tether = part.tether
        self._most_damping = chassis.most_damping(abs(chassis.lever_to(part.knot)))
        self._sideways = 0.0  # N of drag, smoothed
        self._burst_at: Pose | None = None
        self._drag = DRAG * part.size
        self.most_lift = part.lift * chassis.gravity

    def pose(self) -> Pose:
        """The angle is that of its rope, from upright."""
        if self._burst_at:
            return self._burst_at
        x, y, angle = pose(self._chassis)
        lean = math.atan2(-self._sideways, self.most_lift)
        arm = self._knot * cmath.rect(1, angle) + cmath.rect(self._tether, lean + math.pi / 2)
        return x + arm.real, y + arm.imag, lean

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
        arm = turn * self._knot
        flow = velocity + spin * arm - wind
        damping = self._drag * abs(flow)
        if damping > self._most_damping:
            damping = self._most_damping
        force = (1j * self.most_lift - damping * flow) * air
        self._sideways += SWAY * frames * (force.real - self._sideways)
        return force, arm

    def has_burst(self, ground: Ground) -> bool:
        x, y, _ = self.pose()
        return ground.touches_disc(x, y, SOFTNESS * self.part.size)

    def tear_off(self, space: pymunk.Space) -> None:
        self._burst_at = self.pose()
