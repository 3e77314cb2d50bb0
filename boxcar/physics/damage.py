"""Breakable rules: hard hits tear off wheels and panels."""

import pymunk

from boxcar.model.car.design import DENSITY
from boxcar.model.car.genome import SPOKES
from boxcar.model.car.mass import MassProperties, chassis_properties, panel_properties
from boxcar.model.trace import DEBRIS_FRAMES
from boxcar.physics.car import ONE_CAR, PANEL_FRICTION, Car, body_for, panel_shape

WHEEL_STRENGTH = 9.0  # m/s into the ground
PANEL_STRENGTH = 4.0, 8.0  # m/s, for the lightest and the densest panels
ENGINE_RADIUS = 0.15


class Damage:
    """Watches a car built with separate panels. Parts are numbered as bodies are in a trace."""

    def __init__(self, car: Car, space: pymunk.Space) -> None:
        self.breaks: dict[int, int] = {}
        self.debris: dict[int, tuple[pymunk.Body, pymunk.Shape]] = {}
        self.bodies = [car.chassis, *(c.body for c in car.corners), *[car.chassis] * SPOKES]
        self._car, self._space = car, space
        self._first_panel = 1 + len(car.corners)
        shapes: list[pymunk.Shape] = [*(corner.tyre for corner in car.corners), *car.panels]
        self._intact = {shape: part for part, shape in enumerate(shapes, start=1)}
        self._hit: set[int] = set()
        weak, strong = PANEL_STRENGTH
        self._panel_strength = weak + (strong - weak) * DENSITY.gene(car.design.density)
        # The engine never breaks, so the chassis keeps a shape when every panel is gone.
        self._engine = pymunk.Circle(car.chassis, ENGINE_RADIUS)
        self._engine.friction, self._engine.filter = PANEL_FRICTION, ONE_CAR
        space.add(self._engine)
        space.on_collision(begin=self._touch)

    def settle(self, frame: int) -> None:
        """Between frames: tear off what was hit, and sweep old debris away."""
        if not (self._hit or self.debris):
            return
        for part in sorted(self._hit):
            self._tear(part, frame)
        self._hit.clear()
        for part in [p for p in self.debris if frame - self.breaks[p] >= DEBRIS_FRAMES]:
            self._space.remove(*reversed(self.debris.pop(part)))

    def leftovers(self) -> list[pymunk.Body | pymunk.Shape]:
        """What this added to the space."""
        panels = (pair for part, pair in self.debris.items() if part >= self._first_panel)
        return [self._engine, *(item for pair in panels for item in pair)]

    def _touch(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        first, second = arbiter.shapes
        shape, towards_ground = (first, 1) if first in self._intact else (second, -1)
        part = self._intact.get(shape)
        if part is None:
            return
        contact = arbiter.contact_point_set
        velocity = self.bodies[part].velocity_at_world_point(contact.points[0].point_a)
        if part < self._first_panel:
            velocity = self.bodies[part].velocity  # a tyre's spin is no blow
        strength = WHEEL_STRENGTH if part < self._first_panel else self._panel_strength
        if towards_ground * velocity.dot(contact.normal) > strength:
            self._hit.add(part)

    def _tear(self, part: int, frame: int) -> None:
        if part in self.breaks:
            return
        self.breaks[part] = frame
        if part < self._first_panel:
            corner = self._car.corners[part - 1]
            self._space.remove(corner.groove, corner.spring, corner.motor)
            del self._intact[corner.tyre]
            self.debris[part] = corner.body, corner.tyre
            return
        self._shed_panel(part)
        kept = self._panels_left()
        for wheel_part, corner in enumerate(self._car.corners, start=1):
            if not kept & {corner.wheel.vertex, (corner.wheel.vertex - 1) % SPOKES}:
                self._tear(wheel_part, frame)

    def _shed_panel(self, part: int) -> None:
        index, design, chassis = part - self._first_panel, self._car.design, self._car.chassis
        self._space.remove(self._car.panels[index])
        del self._intact[self._car.panels[index]]
        properties = panel_properties(design, index)
        body = body_for(
            properties._replace(mass=properties.mass + 0.5, moment=properties.moment + 0.05)
        )
        self._move_like_chassis(body, properties)
        self.bodies[part] = body
        self.debris[part] = body, panel_shape(body, list(design.panel(index)))
        self._space.add(*self.debris[part])
        rest = chassis_properties(design, sorted(self._panels_left()))
        chassis.mass, chassis.moment = rest.mass, rest.moment
        self._move_like_chassis(chassis, rest)

    def _move_like_chassis(self, body: pymunk.Body, properties: MassProperties) -> None:
        chassis = self._car.chassis
        position, velocity = (
            chassis.position,
            chassis.velocity_at_local_point((properties.x, properties.y)),
        )
        body.center_of_gravity = properties.x, properties.y
        body.angle, body.angular_velocity = chassis.angle, chassis.angular_velocity
        body.position, body.velocity = position, velocity

    def _panels_left(self) -> set[int]:
        return {i for i in range(SPOKES) if self._first_panel + i not in self.breaks}
