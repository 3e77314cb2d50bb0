"""A design as pymunk bodies and joints."""

import math
from typing import NamedTuple

import pymunk

from boxcar.model.car.design import POWER, SKIN, TRAVEL, Design, Wheel
from boxcar.model.car.genome import SPOKES
from boxcar.model.car.mass import ENGINE_MASS, MassProperties, chassis_properties, wheel_properties
from boxcar.model.geometry import Point, turn
from boxcar.model.pedals import Pedal, throttle_of
from boxcar.model.trace import BodyId, BodyKind
from boxcar.physics.collisions import PANEL_FILTER, PANEL_TYPE, TYRE_FILTER, TYRE_TYPE
from boxcar.physics.engine import LONGEST_STEP, touches

TYRE_FRICTION = 1.0
PANEL_FRICTION = 0.4
DAMPING_RATIO = 0.5
BRAKING = 6.0  # m/s²
SPRING_LENGTH = 3.0  # m; anchored far behind the wheel, so no landing can turn it inside out
CLEARANCE = 0.02  # m between the run-up and a car's lowest point at the start


class WheelAssembly(NamedTuple):
    """One wheel with its suspension and motor."""

    wheel: Wheel
    body: pymunk.Body
    tyre: pymunk.Circle
    groove: pymunk.GrooveJoint
    spring: pymunk.DampedSpring
    motor: pymunk.SimpleMotor


class Car:
    """A car standing at rest with its hub above `x` on the run-up."""

    def __init__(self, design: Design, x: float, breakable: bool = False) -> None:
        self.design, self._top_speed = design, design.top_speed
        self._chassis_properties = properties = chassis_properties(design)
        self._origin = x, CLEARANCE - design.bounds[1]
        self.chassis = body_for(properties)
        self.chassis.position = self._origin
        self.panels: list[pymunk.Shape] = [
            panel_shape(self.chassis, piece) for piece in convex_pieces(design)
        ]
        self.wheels = [self._assembly(wheel) for wheel in design.wheels]
        self.torn_off: set[pymunk.Shape] = set()  # tyres
        self.mass = properties.mass + sum(assembly.body.mass for assembly in self.wheels)
        self.least_mass = ENGINE_MASS if breakable else properties.mass
        extremes = (*design.vertices, *(wheel.centre for wheel in design.wheels))
        self.reach = max(math.hypot(x - properties.x, y - properties.y) for x, y in extremes)
        self.press(Pedal.THROTTLE)

    @property
    def parts(self) -> list[pymunk.Body | pymunk.Shape | pymunk.Constraint]:
        return [self.chassis, *self.panels, *(part for c in self.wheels for part in c[1:])]

    @property
    def bodies(self) -> dict[BodyId, pymunk.Body]:
        wheels = {(BodyKind.WHEEL, each.wheel.slot): each.body for each in self.wheels}
        return {(BodyKind.CHASSIS, 0): self.chassis} | wheels

    def attached_wheels(self) -> list[WheelAssembly]:
        """Those that have not been torn off."""
        return [assembly for assembly in self.wheels if assembly.tyre not in self.torn_off]

    def attached_bodies(self) -> list[pymunk.Body]:
        return [self.chassis, *(assembly.body for assembly in self.attached_wheels())]

    def is_grounded(self) -> bool:
        return touches(self.chassis) or any(touches(each.body) for each in self.attached_wheels())

    def press(self, pedal: int) -> None:
        """Each motor turns at most at its geared rate, with the torque that its power allows."""
        throttle = throttle_of(pedal)
        for assembly in self.wheels:
            rate = self._top_speed / assembly.wheel.radius
            torque = POWER / len(self.wheels) / rate
            if pedal == Pedal.BRAKE:
                torque = max(torque, self._braking_torque(assembly, BRAKING))
            assembly.motor.rate = throttle * rate
            assembly.motor.max_force = 0 if pedal == Pedal.COAST else torque

    def slow_down(self, deceleration: float) -> None:
        """Brake by no more than this, in m/s², until the next `press`."""
        for assembly in self.wheels:
            assembly.motor.rate = 0
            assembly.motor.max_force = self._braking_torque(assembly, deceleration)

    def _braking_torque(self, assembly: WheelAssembly, deceleration: float) -> float:
        return deceleration * self.mass * assembly.wheel.radius / len(self.wheels)

    def _assembly(self, wheel: Wheel) -> WheelAssembly:
        properties = wheel_properties(wheel, self._chassis_properties.mass)
        body = pymunk.Body(properties.mass, properties.moment)
        body.position = self._origin[0] + properties.x, self._origin[1] + properties.y
        tyre = pymunk.Circle(body, wheel.radius)
        tyre.friction, tyre.filter, tyre.collision_type = TYRE_FRICTION, TYRE_FILTER, TYRE_TYPE
        mount = self.design.vertices[wheel.vertex]
        back = SPRING_LENGTH / TRAVEL
        anchor = (
            properties.x + (mount[0] - properties.x) * back,
            properties.y + (mount[1] - properties.y) * back,
        )
        stiffness = spring_stiffness(self.design, self._chassis_properties, properties)
        load = self._chassis_properties.mass / len(self.design.wheels)
        damping = 2 * DAMPING_RATIO * math.sqrt(stiffness * load)
        chassis = self.chassis
        return WheelAssembly(
            wheel,
            body,
            tyre,
            pymunk.GrooveJoint(chassis, body, mount, wheel.centre, (0, 0)),
            pymunk.DampedSpring(chassis, body, anchor, (0, 0), SPRING_LENGTH, stiffness, damping),
            pymunk.SimpleMotor(chassis, body, 0),
        )


def spring_stiffness(design: Design, chassis: MassProperties, wheel: MassProperties) -> float:
    """In N/m: what the design asks for, up to the stiffest that a step integrates stably."""
    count = len(design.wheels)
    wanted = chassis.mass / count * (math.tau * design.spring_frequency) ** 2
    lever_squared = (wheel.x - chassis.x) ** 2 + (wheel.y - chassis.y) ** 2
    give = 1 / wheel.mass + count * (1 / chassis.mass + lever_squared / chassis.moment)
    return min(wanted, 1 / (give * LONGEST_STEP**2))


def body_for(properties: MassProperties) -> pymunk.Body:
    body = pymunk.Body(properties.mass, properties.moment)
    body.center_of_gravity = properties.x, properties.y
    return body


def panel_shape(body: pymunk.Body, corners: list[Point]) -> pymunk.Poly:
    shape = pymunk.Poly(body, corners, radius=SKIN)
    shape.friction, shape.filter = PANEL_FRICTION, PANEL_FILTER
    shape.collision_type = PANEL_TYPE
    return shape


def convex_pieces(design: Design) -> list[list[Point]]:
    """The chassis as few convex polygons, which collide faster than eight triangles."""
    rim, hub = design.vertices, (0.0, 0.0)
    dents = [i for i in range(SPOKES) if turn(rim[i - 1], rim[i], rim[(i + 1) % SPOKES]) < 0]
    if not dents:
        return [list(rim)]
    first = dents[0]
    pieces = [[hub, rim[first], rim[(first + 1) % SPOKES]]]
    for index in range(first + 1, first + SPOKES):
        here, following = rim[index % SPOKES], rim[(index + 1) % SPOKES]
        if index % SPOKES in dents or turn(following, hub, pieces[-1][1]) < 0:
            pieces.append([hub, here])
        pieces[-1].append(following)
    return pieces
