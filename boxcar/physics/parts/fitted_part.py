"""What every kind of part has to do in a drive."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import pymunk

from boxcar.model.car.design import SKIN, Design
from boxcar.model.car.mass import MassProperties
from boxcar.model.car.parts.part import Part
from boxcar.model.geometry import Point
from boxcar.model.trace import FRAME_RATE, BodyId
from boxcar.physics.collisions import DEBRIS_TYPE, FRAGILE_TYPE, PART_FILTER, PART_TYPE
from boxcar.physics.engine import pose
from boxcar.physics.ground import Ground
from boxcar.physics.shapes import shape_for

SpaceItem = pymunk.Body | pymunk.Shape | pymunk.Constraint
Pose = tuple[float, float, float]
Debris = tuple[pymunk.Body, pymunk.Shape]
Push = tuple[complex, complex]
"""A force in newtons, and where it acts, in metres from the hub. x is real and y imaginary."""

DEBRIS_MASS = 8.0  # kg
DEBRIS_FRICTION = 0.6
STABLE_DAMPING = 1.2
"""Forces come once a frame. If drag could undo twice a speed in that time, it would add energy."""


class Chassis(NamedTuple):
    """What a part is fitted to."""

    design: Design
    body: pymunk.Body
    properties: MassProperties
    origin: tuple[float, float]  # where its hub stands at the start
    gravity: float

    def most_damping(self, lever: float) -> float:
        """In N per m/s: one part's share of the drag that is stable, on this lever in metres."""
        sharers = len(self.design.parts) - len(self.design.wheels) + 1  # with the hull
        give = 1 / self.properties.mass + lever**2 / self.properties.moment
        return STABLE_DAMPING * FRAME_RATE / (give * sharers)

    def lever_to(self, point: Point) -> complex:
        """From the centre of mass."""
        return complex(point[0] - self.properties.x, point[1] - self.properties.y)


class FittedPart(ABC):
    """One part of one car. Its constructor builds it at rest, and adds nothing to a space."""

    STRENGTH: ClassVar[float]  # m/s of a hit that tears it off, under breakable rules
    IS_FRAGILE: ClassVar[bool] = False  # if so, any touch tears it off, under any rules
    WORKS_IN_AIR: ClassVar[bool] = False  # if not, `push` is called only near water

    body: pymunk.Body | None = None  # its own, if it is not fixed to the chassis
    shape: pymunk.Shape | None = None  # the one that can be hit
    items: Sequence[SpaceItem] = ()  # all that it puts into the space
    longest_move = math.inf  # m in one step, without passing into the ground
    air_drag = 0.0  # N per (m/s)², besides what `push` gives; it acts at the hub
    most_lift = 0.0  # N that it may give by displacing air or water
    holds_car_up = False  # by floating in air, so that the car may stall without touching

    def __init__(self, part: Part, chassis: Chassis) -> None:
        self.part = part
        self.id: BodyId = part.KIND, part.slot
        self.is_attached = True
        self._chassis = chassis.body
        self._centre = complex(*part.centre)

    def pose(self) -> Pose:
        """For a trace: its centre, and the angle of the body that it is on."""
        if self.body:
            return pose(self.body)
        x, y, angle = pose(self._chassis)
        arm = self._centre * cmath.rect(1, angle)
        return x + arm.real, y + arm.imag, angle

    def after_capture(self) -> None:  # noqa: B027
        """Move on by a frame whatever of its pose is only for show."""

    @abstractmethod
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
        """What air and water do to it from now on.

        Args:
            turn: the chassis's rotation, of length 1.
            velocity: the hub's, in m/s.
            spin: i times the chassis's rad/s. A point at `arm` moves at velocity + spin * arm.
            wind: in m/s.
            air: its density, as a share of that near the ground.
            surface: metres of water above the hub; negative if the water is lower.
            frames: how many have passed since the last call, whose force lasted for them all.
        """

    def press(self, pedal: int, car_mass: float) -> None:  # noqa: B027
        """Answer a pedal, until the next call."""

    def slow_down(self, deceleration: float, car_mass: float) -> None:  # noqa: B027
        """Do its share of braking by this much, in m/s², until the next `press`."""

    def work_in_step(self, step: float) -> float:
        """The joules that it took from the engine in the latest step. Negative if it braked."""
        return 0.0

    def tear_off(self, space: pymunk.Space) -> Debris | None:
        """What it leaves in the space. The mass of its mounting stays on the chassis."""
        assert self.shape
        x, y, angle = self.pose()
        outline = self.part.trace_body((0, 0, 0))
        self.body = pymunk.Body(DEBRIS_MASS, DEBRIS_MASS * self.part.size**2 / 2)
        self.body.position = x, y
        self.body.angle = angle
        self.body.velocity = self._chassis.velocity_at_world_point((x, y))
        self.body.angular_velocity = self._chassis.angular_velocity
        debris = shape_for(self.body, outline.corners, max(outline.radius, SKIN))
        debris.friction = DEBRIS_FRICTION
        debris.filter = PART_FILTER
        debris.collision_type = DEBRIS_TYPE
        space.remove(self.shape)
        space.add(self.body, debris)
        self.items = [self.body, debris]
        return self.body, debris

    def is_out_of_place(self) -> bool:
        """Whether the solver has let it stray from its joints, which makes the drive a fault."""
        return False

    def has_burst(self, ground: Ground) -> bool:
        """Asked of a fragile part at each check, for touches that its shape would not feel."""
        return False

    def _fix(self, shape: pymunk.Shape, friction: float) -> None:
        """Make this shape on the chassis its own."""
        shape.friction = friction
        shape.filter = PART_FILTER
        shape.collision_type = FRAGILE_TYPE if self.IS_FRAGILE else PART_TYPE
        self.shape = shape
        self.items = [shape]
