"""A wheel with its suspension and motor."""

import math

import pymunk

from boxcar.model.car.design import Design
from boxcar.model.car.mass import MassProperties
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.wheel import TRAVEL
from boxcar.model.pedals import Pedal, throttle_of
from boxcar.model.trace import FRAME_RATE
from boxcar.physics.collisions import PART_FILTER, PART_TYPE
from boxcar.physics.engine import LONGEST_STEP, set_spin, spin_of
from boxcar.physics.parts.fitted_part import Chassis, Debris, FittedPart, Push

TYRE_FRICTION = 1.0
DAMPING_RATIO = 0.5
BRAKING = 6.0  # m/s²
SPRING_LENGTH = 3.0  # m; anchored far behind the wheel, so no landing can turn it inside out
MARGIN = 0.05  # m; a step never carries a wheel's centre to the surface
TORN = 0.5  # m between a wheel and its axle
AT_ITS_RATE = 0.02  # rad/s
WATER_DRAG = 16.0  # N per (m/s)², for each metre of radius, wholly under
PADDLE = 36.0  # likewise, for its rim's slip through the water


class FittedWheel(FittedPart):
    STRENGTH = 9.0

    body: pymunk.Body
    shape: pymunk.Circle

    def __init__(self, part: Part, chassis: Chassis) -> None:
        super().__init__(part, chassis)
        design = chassis.design
        self._wheel_count = len(design.wheels)
        self._top_rate = design.top_speed / part.size
        self._power = design.wheel_power / self._wheel_count
        self.longest_move = part.size - MARGIN

        properties = part.moving_mass(chassis.properties.mass)
        self.body = pymunk.Body(properties.mass, properties.moment)
        self.body.position = chassis.origin[0] + properties.x, chassis.origin[1] + properties.y
        self.shape = pymunk.Circle(self.body, part.size)
        self.shape.friction = TYRE_FRICTION
        self.shape.filter = PART_FILTER
        self.shape.collision_type = PART_TYPE

        self._radius = part.size
        self._thrust = 0.0  # N, from paddling
        self._slowing = part.size / (properties.moment * FRAME_RATE)  # rad/s for each N of thrust
        self._most_damping = chassis.most_damping(abs(chassis.lever_to(part.centre))) / (
            2 * self._wheel_count
        )
        self._most_bite = min(properties.moment / part.size**2 * FRAME_RATE / 4, self._most_damping)

        mount = design.vertices[part.vertex]
        back = SPRING_LENGTH / TRAVEL
        anchor = (
            properties.x + (mount[0] - properties.x) * back,
            properties.y + (mount[1] - properties.y) * back,
        )
        stiffness = spring_stiffness(design, chassis.properties, properties)
        load = chassis.properties.mass / self._wheel_count
        damping = 2 * DAMPING_RATIO * math.sqrt(stiffness * load)
        self.groove = pymunk.GrooveJoint(chassis.body, self.body, mount, part.centre, (0, 0))
        self.spring = pymunk.DampedSpring(
            chassis.body, self.body, anchor, (0, 0), SPRING_LENGTH, stiffness, damping
        )
        self.motor = pymunk.SimpleMotor(chassis.body, self.body, 0)
        self.items = [self.body, self.shape, self.groove, self.spring, self.motor]

    def press(self, pedal: int, car_mass: float) -> None:
        """The motor turns at most at its geared rate, with the torque that its power allows."""
        torque = self._power / self._top_rate
        if pedal == Pedal.BRAKE:
            torque = max(torque, self._braking_torque(BRAKING, car_mass))
        self.motor.rate = throttle_of(pedal) * self._top_rate
        self.motor.max_force = 0 if pedal == Pedal.COAST else torque

    def slow_down(self, deceleration: float, car_mass: float) -> None:
        self.motor.rate = 0
        self.motor.max_force = self._braking_torque(deceleration, car_mass)

    def work_in_step(self, step: float) -> float:
        rate = self._chassis.angular_velocity - self.body.angular_velocity
        push = self.motor.rate - rate
        if abs(push) < AT_ITS_RATE:
            # pymunk gives the impulse no sign. A motor that holds its rate pushes on the ground.
            torques: list[float] = []
            self.body.each_arbiter(
                lambda contact: torques.append(contact.normal.cross(contact.total_impulse))
            )
            push = sum(torques)
        # The motor pays for paddling in a frame's first step, which the latest one does not show.
        paddling = self._thrust * self._radius * rate * step
        return math.copysign(self.motor.impulse * rate, push * rate) + paddling

    def tear_off(self, space: pymunk.Space) -> Debris:
        space.remove(self.groove, self.spring, self.motor)
        return self.body, self.shape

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
        """In water it drags. Half under, it paddles best; wholly under, its top undoes that."""
        arm = turn * self._centre
        radius = self._radius
        under = (surface - arm.imag + radius) / (2 * radius)
        if under <= 0 and not self._thrust:
            return 0j, arm
        rate = spin_of(self.body)
        if self._thrust:  # the wheel pays for its paddling since the last call
            set_spin(self.body, rate + self._thrust * frames * self._slowing)
            self._thrust = 0.0
        if under <= 0:
            return 0j, arm
        if under > 1:
            under = 1.0
        moving = velocity + spin * arm
        drag = WATER_DRAG * radius * under * abs(moving)
        if drag > self._most_damping:
            drag = self._most_damping
        slip = -rate * radius - moving.real
        bite = PADDLE * radius * under * (1 - under) * abs(slip)
        self._thrust = slip * (bite if bite < self._most_bite else self._most_bite)
        return self._thrust - drag * moving, arm

    def is_out_of_place(self) -> bool:
        offset = self._chassis.world_to_local(self.body.position) - self.part.centre
        return not offset.length <= TRAVEL + TORN  # so that NaN counts too

    def _braking_torque(self, deceleration: float, car_mass: float) -> float:
        return deceleration * car_mass * self.part.size / self._wheel_count


def spring_stiffness(design: Design, chassis: MassProperties, wheel: MassProperties) -> float:
    """In N/m: what the design asks for, up to the stiffest that a step integrates stably."""
    count = len(design.wheels)
    wanted = chassis.mass / count * (math.tau * design.spring_frequency) ** 2
    lever_squared = (wheel.x - chassis.x) ** 2 + (wheel.y - chassis.y) ** 2
    give = 1 / wheel.mass + count * (1 / chassis.mass + lever_squared / chassis.moment)
    return min(wanted, 1 / (give * LONGEST_STEP**2))
