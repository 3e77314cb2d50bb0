"""A touch breaks a fragile part. Under breakable rules, hard hits tear off parts and panels."""

import math
from bisect import bisect
from collections.abc import Callable, Sequence

import pymunk

from boxcar.model.car.body_plan import SPOKES
from boxcar.model.car.design import DENSITY, SKIN
from boxcar.model.car.mass import MassProperties
from boxcar.model.colour import Colour
from boxcar.model.trace import DEBRIS_FRAMES, BodyId, BodyKind, TraceBody
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import PANEL_FRICTION, Car, body_for, panel_shape
from boxcar.physics.collisions import (
    FRAGILE_TYPE,
    LOAD_TYPE,
    PANEL_FILTER,
    PANEL_TYPE,
    PART_TYPE,
    ROOF_TYPE,
    TRACK_TYPE,
)
from boxcar.physics.engine import closing_speed
from boxcar.physics.ground import Ground

PANEL_STRENGTH = 4.0, 8.0  # m/s, for the lightest and the densest panels
ENGINE_RADIUS = 0.15


class Damage(Attachment):
    """The chassis keeps its few merged shapes, which collide faster, until a panel breaks."""

    def __init__(self, car: Car, ground: Ground, is_breakable: bool) -> None:
        super().__init__(car, ground.space)
        self._ground = ground
        self._is_breakable = is_breakable
        self._fragile = [part for part in car.parts if part.IS_FRAGILE]
        self._parts = {part.id: part for part in car.parts}
        self._part_with = {part.shape: part for part in car.parts if part.shape}
        self._panels: dict[pymunk.Shape, BodyId] = {}  # empty while the shapes are merged
        self.bodies = {(BodyKind.PANEL, index): car.chassis for index in range(SPOKES)}
        self._hit: set[BodyId] = set()
        self._torn_at: dict[BodyId, int] = {}  # frames
        self._debris: dict[BodyId, tuple[pymunk.Body, pymunk.Shape]] = {}
        weak, strong = PANEL_STRENGTH
        self._panel_strength = weak + (strong - weak) * DENSITY.gene(car.design.density)
        self._listened_to: list[tuple[int, int | None]] = []
        if is_breakable:
            self._listen(PART_TYPE, None, self._note_part_hit)
            self._listen(PANEL_TYPE, None, self._note_panel_hit)
        if any(part.shape for part in self._fragile):
            self._listen(FRAGILE_TYPE, TRACK_TYPE, self._note_touch)
            self._listen(FRAGILE_TYPE, ROOF_TYPE, self._note_touch)

    def after_frame(self, frame: int) -> bool:
        """Tear off what was hit, in a fixed order so that the drive repeats."""
        if not self._hit:
            return False
        hit = sorted(self._hit, reverse=True)
        self._hit = set()
        for piece in hit:
            self._tear(piece, frame)
        return True

    def after_check(self, frame: int) -> None:
        for part in self._fragile:
            if part.is_attached and part.has_burst(self._ground):
                self._tear(part.id, frame)
        if not self._debris:
            return
        expired = [piece for piece in self._debris if frame - self._torn_at[piece] >= DEBRIS_FRAMES]
        for piece in expired:
            body, shape = self._debris.pop(piece)
            self.space.remove(shape, body)

    def remove(self) -> None:
        for kind, other in self._listened_to:
            self.space.on_collision(kind, other, begin=pymunk.empty_callback)
        for piece, (body, shape) in self._debris.items():
            if piece not in self._parts:  # those are the car's to remove
                self.space.remove(shape, body)

    def describe(self, colours: Sequence[Colour]) -> list[TraceBody]:
        if not self._is_breakable:
            return []
        panel = self.car.design.panel
        return [TraceBody(BodyKind.PANEL, i, panel(i), SKIN, colours[i]) for i in range(SPOKES)]

    def top_speed(self) -> float:
        if not self._debris:
            return 0.0
        return max(body.velocity.length for body, _ in self._debris.values())

    def _listen(self, kind: int, other: int | None, begin: Callable[..., None]) -> None:
        self.space.on_collision(kind, other, begin=begin)
        self._listened_to.append((kind, other))

    def _note_touch(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        arbiter.process_collision = False  # it breaks, and does not hold the car up
        self._note_hit(self._part_with[arbiter.shapes[0]].id)

    def _note_part_hit(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        # For a wheel it is the centre's velocity, since its spin does not hit the ground.
        part = self._part_with.get(arbiter.shapes[0])
        if part and closing_speed(arbiter, at_centre=part.body is not None) > part.STRENGTH:
            self._note_hit(part.id)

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

    def _note_hit(self, piece: BodyId | None) -> None:
        if piece and piece not in self.lost:
            self._hit.add(piece)

    def _tear(self, piece: BodyId, frame: int) -> None:
        if piece in self.lost:
            return
        self.lost.add(piece)
        self._torn_at[piece] = frame
        if part := self._parts.get(piece):
            part.is_attached = False
            if debris := part.tear_off(self.space):
                self._debris[piece] = debris
            self.car.changes += 1
            return
        self._shed_panel(piece)
        kept = set(self._panels_left())
        for part in self.car.parts:
            holding_panels = {part.part.vertex, (part.part.vertex - 1) % SPOKES}
            if not kept & holding_panels:
                self._tear(part.id, frame)

    def _split_panels(self) -> None:
        car = self.car
        design = car.design
        self.space.remove(*car.panels)
        car.panels = [panel_shape(car.chassis, list(design.panel(i))) for i in range(SPOKES)]
        self._panels = {shape: (BodyKind.PANEL, index) for index, shape in enumerate(car.panels)}
        # The engine never breaks, so the chassis keeps a shape when every panel is gone.
        engine = pymunk.Circle(car.chassis, ENGINE_RADIUS)
        engine.friction = PANEL_FRICTION
        engine.filter = PANEL_FILTER
        engine.collision_type = PANEL_TYPE
        car.panels.append(engine)
        self.space.add(*car.panels)

    def _shed_panel(self, part: BodyId) -> None:
        _, index = part
        design = self.car.design
        chassis = self.car.chassis
        if not self._panels:
            self._split_panels()
        self.space.remove(self.car.panels[index])
        panel = design.panel_mass(index)
        body = body_for(panel._replace(mass=panel.mass + 0.5, moment=panel.moment + 0.05))
        self._move_like_chassis(body, panel)
        self.bodies[part] = body
        self._debris[part] = body, panel_shape(body, list(design.panel(index)))
        self.space.add(*self._debris[part])
        rest = design.chassis_mass(self._panels_left())
        chassis.mass, chassis.moment = rest.mass, rest.moment
        self._move_like_chassis(chassis, rest)

    def _move_like_chassis(self, body: pymunk.Body, properties: MassProperties) -> None:
        chassis = self.car.chassis
        centre = properties.x, properties.y
        # Read first, since `body` may be the chassis itself.
        position = chassis.position
        velocity = chassis.velocity_at_local_point(centre)
        body.center_of_gravity = centre
        body.angle = chassis.angle
        body.angular_velocity = chassis.angular_velocity
        body.position = position
        body.velocity = velocity

    def _panels_left(self) -> list[int]:
        return [index for index in range(SPOKES) if (BodyKind.PANEL, index) not in self.lost]
