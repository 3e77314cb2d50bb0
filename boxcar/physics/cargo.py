"""Cargo rules: a loose load rides on the chassis, and has to arrive."""

import math
from collections.abc import Sequence

import pymunk

from boxcar.model.car.design import SKIN
from boxcar.model.cargo import LOADS
from boxcar.model.colour import Colour
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.geometry import rest_height
from boxcar.model.outcome import Ending
from boxcar.model.trace import BodyKind, TraceBody
from boxcar.model.track.surroundings import surroundings_of
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.collisions import LOAD_FILTER, LOAD_TYPE, ROOF_TYPE, TRACK_TYPE
from boxcar.physics.engine import position, touches, velocity
from boxcar.physics.measurements import Measurements
from boxcar.physics.shapes import shape_for

CLEARANCE = 0.005  # m above the chassis at the start
OUT_OF_REACH = 1.5  # m beyond the car, where a load that is still in the air counts as lost
LOAD_COLOURS = {"crate": (222, 165, 92), "barrel": (52, 120, 220), "eggs": (214, 196, 150)}


class Cargo(Attachment):
    """The load is lost when it touches the track, leaves the car behind, breaks or gets wet."""

    def __init__(self, car: Car, space: pymunk.Space, spec: DriveSpec) -> None:
        super().__init__(car, space)
        name = spec.rules.cargo
        assert name
        self._surroundings = surroundings_of(spec.track) if spec.track.zones else None
        self._name = name
        self._load = load = LOADS[name]
        self._id = BodyKind.LOAD, list(LOADS).index(name)
        self._weight = load.mass * spec.rules.gravity
        self._is_fragile = load.hardest_jolt < math.inf
        self._furthest_away = 2 * car.reach + OUT_OF_REACH
        self._is_lost = False
        self._velocity = 0j

        rim = car.design.vertices
        above = rest_height((*rim, rim[0]), 0.0, load.half_width, load.rounding + SKIN)
        x, y = car.chassis.position
        self._carried_to = x  # the furthest that it has been, up to the moment of its loss
        self.body = pymunk.Body(load.mass, load.moment)
        self.body.position = x, y + above + load.half_height + CLEARANCE
        self.bodies = {self._id: self.body}
        self._shape = shape_for(self.body, load.corners, load.rounding)
        self._shape.friction = load.friction
        self._shape.filter = LOAD_FILTER
        self._shape.collision_type = LOAD_TYPE
        space.add(self.body, self._shape)
        for kind in (TRACK_TYPE, ROOF_TYPE):
            space.on_collision(LOAD_TYPE, kind, begin=self._lose)

    def remove(self) -> None:
        for kind in (TRACK_TYPE, ROOF_TYPE):
            self.space.on_collision(LOAD_TYPE, kind, begin=pymunk.empty_callback)
        self.space.remove(self._shape, self.body)

    def describe(self, colours: Sequence[Colour]) -> list[TraceBody]:
        load = self._load
        return [TraceBody(*self._id, load.corners, load.rounding, LOAD_COLOURS[self._name])]

    def after_frame(self, frame: int) -> bool:
        if self._is_fragile:
            now = velocity(self.body)
            if abs(now - self._velocity) > self._load.hardest_jolt:
                self.lost.add(self._id)
            self._velocity = now
        return False

    def most_work(self, seconds: float, drop: float) -> float:
        return self._weight * drop if drop > 0 else 0.0

    def revise_ending(self, ending: Ending | None, measured: Measurements) -> Ending | None:
        place = position(self.body)
        if (
            self.lost
            or math.dist(place, (measured.x, measured.y)) > self._furthest_away
            or self._is_under_water(*place)
        ):
            self._lose()
        if self._is_lost:
            measured.count_no_further_than(self._carried_to)
            return Ending.DROPPED
        self._carried_to = max(self._carried_to, place[0])
        # A load that crosses the line in the air is delivered only once it is aboard again.
        return None if ending is Ending.FINISHED and not touches(self.body) else ending

    def top_speed(self) -> float:
        return self.body.velocity.length if self._is_lost else 0.0

    def _is_under_water(self, x: float, y: float) -> bool:
        return self._surroundings is not None and y < self._surroundings.at(x).level

    def _lose(self, *_collision: object) -> None:
        if not self._is_lost:
            self._is_lost = True
            self._carried_to = max(self._carried_to, self.body.position.x)
            self.lost.add(self._id)
