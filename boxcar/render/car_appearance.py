"""What the renderer needs to know about a car."""

import cmath
import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import permutations

import numpy as np

from boxcar.model.car.design import SKIN, Design, develop
from boxcar.model.car.genome import Genome
from boxcar.model.car.paint import main_colour
from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.car.parts.float import Float
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.car.parts.wing import Wing
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, Frame
from boxcar.render.brush import Disc

HANGS_FROM = 0.6  # of its weight; if its balloons carry more, it hangs from them
OVERHANG = 1.6  # times their radius that bows and wing tips are drawn to


class CarAppearance:
    """A car's shape and colours. Points are complex numbers, so turning one is a product."""

    def __init__(self, design: Design, colours: Sequence[Colour]) -> None:
        self.design = design
        self.rim = [complex(*vertex) for vertex in self.design.vertices]
        self.parts = {part.slot: part for part in design.parts}
        self.colours = colours
        self.colour = main_colour(colours, design)
        balloons = design.parts_of(Balloon)
        body = [part for part in design.parts if part not in balloons]
        extents = (abs(complex(*part.centre)) + part.radius for part in body)
        # In metres from the hub: how far it reaches without balloons, and all that is drawn.
        self.body_radius = max(*map(abs, self.rim), *extents) + SKIN
        self.radius = max([self.body_radius, *map(_drawn_reach, design.parts)])
        self.can_fly = bool(balloons or design.parts_of(Wing))

    def top_of_balloons(self, frame: Frame) -> float:
        """Its height in the world. Minus infinity if it has none left."""
        tops = (y + body.radius for body, (_, y, _) in frame.intact(BodyKind.BALLOON))
        return max(tops, default=-math.inf)

    def parts_in(self, frame: Frame) -> list[tuple[Part, Colour, list[float]]]:
        """Those that it has not lost, each with its colour and its x, y and angle."""
        poses = frame.poses.tolist()
        return [
            (part, frame.bodies[at].colour, poses[at])
            for at, part in enumerate(self.design.parts, start=1)
            if at not in frame.lost
        ]

    def at_rest(self, tilt: float = 0.0, hub: Point = (0.0, 0.0)) -> Frame:
        """With the springs relaxed."""
        poses = [(*hub, tilt)]
        for part in self.design.parts:
            offset, angle = part.pose_at_rest(tilt)
            centre = complex(*hub) + offset
            poses.append((centre.real, centre.imag, angle))
        return Frame(self.design.trace_bodies(self.colours), np.array(poses, float))

    def discs(self, tilt: float) -> list[Disc]:
        """The wheels and floats, then the rounded corners: what it can rest on."""
        bearers = [*self.design.wheels, *self.design.parts_of(Float)]
        parts = [(complex(*part.centre), part.radius) for part in bearers]
        corners = [(corner, SKIN) for corner in self.rim]
        return [(centre * cmath.rect(1, tilt), radius) for centre, radius in parts + corners]

    @cached_property
    def stance(self) -> float:
        """The tilt at which it is shown at rest: as it hangs, flies, floats or stands."""
        design = self.design
        balloons = design.parts_of(Balloon)
        lift = sum(balloon.lift for balloon in balloons)
        if lift > HANGS_FROM * design.mass:
            held_at = sum(complex(*balloon.knot) * balloon.lift for balloon in balloons) / lift
            chassis = design.chassis_mass()
            return math.pi / 2 - cmath.phase(held_at - complex(chassis.x, chassis.y))
        if design.parts_of(Propeller):
            return 0.0  # evolution aims a propeller for the way that its car starts
        return self._standing_tilt()

    def _standing_tilt(self) -> float:
        """At which it rests on two wheels or floats, as many cars do only after toppling."""
        stances = [(0.0, 0.0)]  # each one's merit, and its tilt
        bearers = self.discs(0)[: -len(self.rim)]
        for (rear, rear_radius), (front, front_radius) in permutations(bearers, 2):
            wheelbase = abs(front - rear)
            rise = front_radius - rear_radius
            if wheelbase <= max(abs(rise), 0.5):
                continue
            tilt = math.asin(rise / wheelbase) - cmath.phase(front - rear)
            floor = (rear * cmath.rect(1, tilt)).imag - rear_radius
            lowest = min(centre.imag - radius for centre, radius in self.discs(tilt))
            if lowest > floor - 0.12:
                merit = wheelbase * (1.2 + math.cos(tilt))  # long and upright is best
                stances.append((merit, tilt))
        _, best_tilt = max(stances)
        return best_tilt


def _drawn_reach(part: Part) -> float:
    """In metres from the hub, of its picture however the car is turned."""
    if isinstance(part, Balloon):
        return abs(complex(*part.knot)) + part.tether + 1.1 * part.size
    drawn = part.radius if isinstance(part, Wheel) else OVERHANG * part.radius
    return abs(complex(*part.centre)) + drawn


@lru_cache(maxsize=256)
def appearance_of(genome: Genome) -> CarAppearance:
    return CarAppearance(develop(genome.plan, genome.code), genome.colours)
