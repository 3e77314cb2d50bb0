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
from boxcar.model.car.parts.part import Part
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import Frame


class CarAppearance:
    """A car's shape and colours. Points are complex numbers, so turning one is a product."""

    def __init__(self, design: Design, colours: Sequence[Colour]) -> None:
        self.design = design
        self.rim = [complex(*vertex) for vertex in self.design.vertices]
        self.parts = {part.slot: part for part in design.parts}
        self.colours = colours
        self.colour = main_colour(colours, design)
        extents = (abs(complex(*part.centre)) + part.radius for part in design.parts)
        self.radius = max(*map(abs, self.rim), *extents) + SKIN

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
            centre = complex(*hub) + complex(*part.centre) * cmath.rect(1, tilt)
            poses.append((centre.real, centre.imag, 0.3))
        return Frame(self.design.trace_bodies(self.colours), np.array(poses, float))

    def discs(self, tilt: float) -> list[tuple[complex, float]]:
        """The parts, then the rounded corners."""
        parts = [(complex(*part.centre), part.radius) for part in self.design.parts]
        corners = [(corner, SKIN) for corner in self.rim]
        return [(centre * cmath.rect(1, tilt), radius) for centre, radius in parts + corners]

    @cached_property
    def stance(self) -> float:
        """The tilt at which it stands on two wheels, as many cars do only after toppling."""
        stances = [(0.0, 0.0)]  # each one's merit, and its tilt
        wheels = self.discs(0)[: len(self.design.wheels)]
        for (rear, rear_radius), (front, front_radius) in permutations(wheels, 2):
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


@lru_cache(maxsize=256)
def appearance_of(genome: Genome) -> CarAppearance:
    return CarAppearance(develop(genome.plan, genome.code), genome.colours)
