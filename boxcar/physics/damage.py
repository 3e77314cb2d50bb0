"""Breakable rules: hard hits tear off wheels and panels."""

import math
from bisect import bisect
from collections.abc import Sequence

import pymunk

from boxcar.model.car.design import DENSITY, SKIN
from boxcar.model.car.genome import SPOKES
from boxcar.model.car.mass import MassProperties, chassis_properties, panel_properties
from boxcar.model.colour import Colour
from boxcar.model.trace import DEBRIS_FRAMES, BodyId, BodyKind, TraceBody
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import PANEL_FRICTION, Car, body_for, panel_shape
from boxcar.physics.collisions import LOAD_TYPE, PANEL_FILTER, PANEL_TYPE, TYRE_TYPE
from boxcar.physics.engine import closing_speed

WHEEL_STRENGTH = 9.0  # m/s into the ground
PANEL_STRENGTH = 4.0, 8.0  # m/s, for the lightest and the densest panels
ENGINE_RADIUS = 0.15


class Damage(Attachment):
    """The chassis keeps its few merged shapes, which collide faster, until a panel breaks."""

    raises_alarms = True

    def __init__(self, car: Car, space: pymunk.Space) -> None:
        super().__init__(car, space)
        self._wheels = {(BodyKind.WHEEL, each.wheel.slot): each for each in car.wheels}
        self._tyres: dict[pymunk.Shape, BodyId] = {w.tyre: part for part, w in self._wheels.items()}
        self._panels: dict[pymunk.Shape, BodyId] = {}  # empty while the shapes are merged
        self.bodies = {(BodyKind.PANEL, index): car.chassis for index in range(SPOKES)}
        self._hit: set[BodyId] = set()
        self._torn_at: dict[BodyId, int] = {}  # frames
        self._debris: dict[BodyId, tuple[pymunk.Body, pymunk.Shape]] = {}
        weak, strong = PANEL_STRENGTH
        self._panel_strength = weak + (strong - weak) * DENSITY.gene(car.design.density)

    def add(self) -> None:
        self.space.on_collision(TYRE_TYPE, begin=self._note_wheel_hit)
        self.space.on_collision(PANEL_TYPE, begin=self._note_panel_hit)

    def after_alarm(self, frame: int) -> None:
        """Tear off what was hit, in a fixed order so that the drive repeats."""
        hit, self._hit = sorted(self._hit, reverse=True), set()
        for part in hit:
            self._tear(part, frame)

    def after_check(self, frame: int) -> None:
        for part in [p for p in self._debris if frame - self._torn_at[p] >= DEBRIS_FRAMES]:
            self.space.remove(*reversed(self._debris.pop(part)))

    def remove(self) -> None:
        for kind in (TYRE_TYPE, PANEL_TYPE):
            self.space.on_collision(kind, begin=pymunk.empty_callback)
        panels = (pair for part, pair in self._debris.items() if part not in self._wheels)
        self.space.remove(*(item for pair in panels for item in reversed(pair)))

    def describe(self, colours: Sequence[Colour]) -> list[TraceBody]:
        panel = self.car.design.panel
        return [TraceBody(BodyKind.PANEL, i, panel(i), SKIN, colours[i]) for i in range(SPOKES)]

    def top_speed(self) -> float:
        return max([body.velocity.length for body, _ in self._debris.values()], default=0.0)

    def _note_wheel_hit(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        # The centre's velocity, since a tyre's spin does not hit the ground.
        if closing_speed(arbiter, at_centre=True) > WHEEL_STRENGTH:
            self._note_hit(self._tyres.get(arbiter.shapes[0]))

    def _note_panel_hit(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        if closing_speed(arbiter, at_centre=False) <= self._panel_strength:
            return
        shape, other = arbiter.shapes
        if other.collision_type == LOAD_TYPE:
            return
        if self._panels:
            self._note_hit(self._panels.get(shape))
        else:
            point = self.car.chassis.world_to_local(arbiter.contact_point_set.points[0].point_a)
            spokes = [math.atan2(y, x) % math.tau for x, y in self.car.design.vertices[1:]]
            self._note_hit((BodyKind.PANEL, bisect(spokes, point.angle % math.tau)))

    def _note_hit(self, part: BodyId | None) -> None:
        if part and part not in self.lost:
            self._hit.add(part)
            self.alarms.append(part)

    def _tear(self, part: BodyId, frame: int) -> None:
        if part in self.lost:
            return
        self.lost.add(part)
        self._torn_at[part] = frame
        if assembly := self._wheels.get(part):
            self.space.remove(assembly.groove, assembly.spring, assembly.motor)
            self.car.torn_off.add(assembly.tyre)
            self._debris[part] = assembly.body, assembly.tyre
            return
        self._shed_panel(part)
        kept = set(self._panels_left())
        for wheel_part, (wheel, *_) in self._wheels.items():
            if not kept & {wheel.vertex, (wheel.vertex - 1) % SPOKES}:
                self._tear(wheel_part, frame)

    def _split_panels(self) -> None:
        car, design = self.car, self.car.design
        self.space.remove(*car.panels)
        car.panels = [panel_shape(car.chassis, list(design.panel(i))) for i in range(SPOKES)]
        self._panels = {shape: (BodyKind.PANEL, index) for index, shape in enumerate(car.panels)}
        # The engine never breaks, so the chassis keeps a shape when every panel is gone.
        engine = pymunk.Circle(car.chassis, ENGINE_RADIUS)
        engine.friction, engine.filter = PANEL_FRICTION, PANEL_FILTER
        engine.collision_type = PANEL_TYPE
        car.panels.append(engine)
        self.space.add(*car.panels)

    def _shed_panel(self, part: BodyId) -> None:
        index, design, chassis = part[1], self.car.design, self.car.chassis
        if not self._panels:
            self._split_panels()
        self.space.remove(self.car.panels[index])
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
