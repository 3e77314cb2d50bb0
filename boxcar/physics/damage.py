"""Breakable rules: hard hits tear off wheels and panels."""

from collections.abc import Sequence

import pymunk

from boxcar.model.car.design import DENSITY, SKIN
from boxcar.model.car.genome import SPOKES
from boxcar.model.car.mass import MassProperties, chassis_properties, panel_properties
from boxcar.model.colour import Colour
from boxcar.model.trace import DEBRIS_FRAMES, BodyId, BodyKind, TraceBody
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import PANEL_FRICTION, Car, body_for, panel_shape
from boxcar.physics.collisions import CAR_TYPE, LOAD_TYPE, PANEL_FILTER

WHEEL_STRENGTH = 9.0  # m/s into the ground
PANEL_STRENGTH = 4.0, 8.0  # m/s, for the lightest and the densest panels
ENGINE_RADIUS = 0.15


class Damage(Attachment):
    """Needs a car that was built with separate panels."""

    acts_every_frame = True

    def __init__(self, car: Car, space: pymunk.Space) -> None:
        super().__init__(car, space)
        self._wheels = {(BodyKind.WHEEL, each.wheel.slot): each for each in car.wheels}
        panels = {(BodyKind.PANEL, index): shape for index, shape in enumerate(car.panels)}
        self.bodies = dict.fromkeys(panels, car.chassis)
        self._intact: dict[pymunk.Shape, BodyId] = {
            w.tyre: part for part, w in self._wheels.items()
        }
        self._intact |= {shape: part for part, shape in panels.items()}
        self._parts = list(self._intact.values())
        self._torn_at: dict[BodyId, int] = {}  # frames
        self._hit: set[BodyId] = set()
        self._debris: dict[BodyId, tuple[pymunk.Body, pymunk.Shape]] = {}
        weak, strong = PANEL_STRENGTH
        self._panel_strength = weak + (strong - weak) * DENSITY.gene(car.design.density)
        # The engine never breaks, so the chassis keeps a shape when every panel is gone.
        self._engine = pymunk.Circle(car.chassis, ENGINE_RADIUS)
        self._engine.friction, self._engine.filter = PANEL_FRICTION, PANEL_FILTER
        self._engine.collision_type = CAR_TYPE

    def add(self) -> None:
        self.space.add(self._engine)
        self.space.on_collision(begin=self._note_hit)

    def after_frame(self, frame: int) -> None:
        """Tear off what was hit, and take old debris away."""
        if not (self._hit or self._debris):
            return
        for part in self._parts:  # in a fixed order, so that the drive repeats
            if part in self._hit:
                self._tear(part, frame)
        self._hit.clear()
        for part in [p for p in self._debris if frame - self._torn_at[p] >= DEBRIS_FRAMES]:
            self.space.remove(*reversed(self._debris.pop(part)))

    def remove(self) -> None:
        self.space.on_collision(begin=pymunk.empty_callback)
        panels = (pair for part, pair in self._debris.items() if part not in self._wheels)
        self.space.remove(self._engine, *(item for pair in panels for item in reversed(pair)))

    def describe(self, colours: Sequence[Colour]) -> list[TraceBody]:
        panel = self.car.design.panel
        return [TraceBody(BodyKind.PANEL, i, panel(i), SKIN, colours[i]) for i in range(SPOKES)]

    def top_speed(self) -> float:
        return max((body.velocity.length for body, _ in self._debris.values()), default=0.0)

    def _note_hit(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        first, second = arbiter.shapes
        shape, towards_ground = (first, 1) if first in self._intact else (second, -1)
        part = self._intact.get(shape)
        if part is None or LOAD_TYPE in (first.collision_type, second.collision_type):
            return
        contact = arbiter.contact_point_set
        if part in self._wheels:
            # The centre's velocity, since a tyre's spin does not hit the ground.
            velocity, strength = self._wheels[part].body.velocity, WHEEL_STRENGTH
        else:
            velocity = self.car.chassis.velocity_at_world_point(contact.points[0].point_a)
            strength = self._panel_strength
        other = (second if shape is first else first).body
        if other and other is not self.space.static_body:
            velocity -= other.velocity_at_world_point(contact.points[0].point_a)
        if towards_ground * velocity.dot(contact.normal) > strength:
            self._hit.add(part)

    def _tear(self, part: BodyId, frame: int) -> None:
        if part in self.lost:
            return
        self.lost.add(part)
        self._torn_at[part] = frame
        if assembly := self._wheels.get(part):
            self.space.remove(assembly.groove, assembly.spring, assembly.motor)
            del self._intact[assembly.tyre]
            self.car.torn_off.add(assembly.tyre)
            self._debris[part] = assembly.body, assembly.tyre
            return
        self._shed_panel(part)
        kept = set(self._panels_left())
        for wheel_part, (wheel, *_) in self._wheels.items():
            if not kept & {wheel.vertex, (wheel.vertex - 1) % SPOKES}:
                self._tear(wheel_part, frame)

    def _shed_panel(self, part: BodyId) -> None:
        index, design, chassis = part[1], self.car.design, self.car.chassis
        self.space.remove(self.car.panels[index])
        del self._intact[self.car.panels[index]]
        panel = panel_properties(design, index)
        body = body_for(panel._replace(mass=panel.mass + 0.5, moment=panel.moment + 0.05))
        self._move_like_chassis(body, panel)
        self.bodies[part] = body
        self._debris[part] = body, panel_shape(body, list(design.panel(index)))
        self.space.add(*self._debris[part])
        rest = chassis_properties(design, self._panels_left())
        chassis.mass, chassis.moment = rest.mass, rest.moment
        self._move_like_chassis(chassis, rest)

    def _move_like_chassis(self, body: pymunk.Body, properties: MassProperties) -> None:
        chassis, centre = self.car.chassis, (properties.x, properties.y)
        position, velocity = chassis.position, chassis.velocity_at_local_point(centre)
        body.center_of_gravity = centre
        body.angle, body.angular_velocity = chassis.angle, chassis.angular_velocity
        body.position, body.velocity = position, velocity

    def _panels_left(self) -> list[int]:
        return [index for index in range(SPOKES) if (BodyKind.PANEL, index) not in self.lost]
