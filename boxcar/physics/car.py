"""A design as pymunk bodies and joints."""

import math

import pymunk

from boxcar.model.car.body_plan import SPOKES
from boxcar.model.car.design import ENGINE, POWER, SKIN, Design
from boxcar.model.car.mass import MassProperties
from boxcar.model.geometry import Point, turn
from boxcar.model.pedals import Pedal
from boxcar.model.rules import Rules
from boxcar.physics.collisions import PANEL_FILTER, PANEL_TYPE
from boxcar.physics.engine import touches
from boxcar.physics.parts.catalogue import FITTINGS
from boxcar.physics.parts.fitted_part import Chassis, FittedPart, SpaceItem

PANEL_FRICTION = 0.4
CLEARANCE = 0.02  # m between the run-up and a car's lowest point at the start


class Car:
    """A car standing at rest with its hub above `x` on the run-up."""

    def __init__(self, design: Design, x: float, rules: Rules) -> None:
        self.design = design
        properties = design.chassis_mass()
        origin = x, CLEARANCE - design.bounds[1]
        self.chassis = body_for(properties)
        self.chassis.position = origin
        self.panels: list[pymunk.Shape] = [
            panel_shape(self.chassis, piece) for piece in convex_pieces(design)
        ]
        self.mounting = Chassis(design, self.chassis, properties, origin, rules.gravity)
        self.parts = [FITTINGS[part.KIND](part, self.mounting) for part in design.parts]
        self.changes = 0  # counts each new pedal and each part that is lost
        self.is_borne = False  # by water or a balloon, so that it may be stuck without touching
        self.mass = properties.mass + sum(part.body.mass for part in self.parts if part.body)
        self.least_mass = ENGINE.mass if rules.breakable else properties.mass  # of the chassis
        extremes = (*design.vertices, *(tip for part in design.parts for tip in part.tips))
        self.reach = max(math.hypot(x - properties.x, y - properties.y) for x, y in extremes)
        self._gravity = rules.gravity
        self.press(Pedal.THROTTLE)

    @property
    def items(self) -> list[SpaceItem]:
        """All that it puts into a space."""
        return [self.chassis, *self.panels, *(item for part in self.parts for item in part.items)]

    def attached_parts(self) -> list[FittedPart]:
        """Those that have not been torn off."""
        return [part for part in self.parts if part.is_attached]

    def attached_bodies(self) -> list[pymunk.Body]:
        return [self.chassis, *(part.body for part in self.attached_parts() if part.body)]

    def is_grounded(self) -> bool:
        return any(map(touches, self.attached_bodies()))

    def press(self, pedal: int) -> None:
        self.changes += 1
        for part in self.parts:
            part.press(pedal, self.mass)

    def slow_down(self, deceleration: float) -> None:
        """Brake by no more than this, in m/s², until the next `press`."""
        self.changes += 1
        for part in self.parts:
            part.slow_down(deceleration, self.mass)

    def most_work(self, seconds: float, drop: float) -> float:
        """The joules that its engine and its own weight may have given its chassis by now."""
        fallen_mass = self.mass if drop > 0 else self.least_mass
        return POWER * seconds + drop * fallen_mass * self._gravity


def body_for(properties: MassProperties) -> pymunk.Body:
    body = pymunk.Body(properties.mass, properties.moment)
    body.center_of_gravity = properties.x, properties.y
    return body


def panel_shape(body: pymunk.Body, corners: list[Point]) -> pymunk.Poly:
    shape = pymunk.Poly(body, corners, radius=SKIN)
    shape.friction = PANEL_FRICTION
    shape.filter = PANEL_FILTER
    shape.collision_type = PANEL_TYPE
    return shape


def convex_pieces(design: Design) -> list[list[Point]]:
    """The chassis as few convex polygons, which collide faster than eight triangles."""
    rim = design.vertices
    hub = 0.0, 0.0
    dents = [i for i in range(SPOKES) if turn(rim[i - 1], rim[i], rim[(i + 1) % SPOKES]) < 0]
    if not dents:
        return [list(rim)]
    first = dents[0]
    pieces = [[hub, rim[first], rim[(first + 1) % SPOKES]]]
    for index in range(first + 1, first + SPOKES):
        here = rim[index % SPOKES]
        following = rim[(index + 1) % SPOKES]
        if index % SPOKES in dents or turn(following, hub, pieces[-1][1]) < 0:
            pieces.append([hub, here])
        pieces[-1].append(following)
    return pieces
