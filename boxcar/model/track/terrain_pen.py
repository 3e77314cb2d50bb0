"""The tool with which a terrain family draws its ground."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from boxcar.model.geometry import Point
from boxcar.model.track.obstacles import OBSTACLE_SIZES, Obstacle
from boxcar.model.track.zones import Zone


class Region(NamedTuple):
    """From `x` on, a track has the scenery of this family."""

    x: float
    family: str


class TerrainPen:
    """Draws ground from left to right."""

    def __init__(self, seed: str, length: float, difficulty: float) -> None:
        self.points: list[Point] = [(0.0, 0.0)]
        self.grip: list[float] = []
        self.gaps: list[int] = []
        self.roofs: list[list[Point]] = []
        self.obstacles: list[Obstacle] = []
        self.zones: list[Zone] = []
        self.regions: list[Region] = []
        self.length = length
        self.difficulty = difficulty
        self._random = Random(seed)

    @property
    def x(self) -> float:
        return self.points[-1][0]

    @property
    def y(self) -> float:
        return self.points[-1][1]

    def between(self, low: float, high: float) -> float:
        # Python promises the same numbers in every version for random() alone.
        return low + (high - low) * self._random.random()

    def ramped(self, at_start: float, at_finish: float) -> float:
        """A measure of hardness for this place, scaled by the difficulty."""
        return self.difficulty * (at_start + (at_finish - at_start) * self.x / self.length)

    def line(self, dx: float, dy: float = 0.0, grip: float = 1.0) -> None:
        self.points.append((self.x + dx, self.y + dy))
        self.grip.append(grip)

    def tile(self, size: float, angle: float) -> None:
        angle = min(max(angle, -1.4), 1.4)
        self.line(size * math.cos(angle), size * math.sin(angle))

    def curve(self, width: float, rise: float, grip: float = 1.0) -> None:
        """Half a cosine wave: level at both ends."""
        pieces = max(4, round(width / 1.2))
        base = self.y
        for piece in range(1, pieces + 1):
            height = rise * (1 - math.cos(math.pi * piece / pieces)) / 2
            self.line(width / pieces, base + height - self.y, grip)

    def gap(self, width: float, dy: float) -> None:
        self.gaps.append(len(self.grip))
        self.line(width, dy)

    def place(self, kind: str, size: float, ahead: float = 0.0) -> None:
        """An obstacle `ahead` of the pen, as near to that size as its kind allows."""
        least, _, most = OBSTACLE_SIZES[kind]
        self.obstacles.append(Obstacle.of(kind, self.x + ahead, min(max(size, least), most)))

    def until(self, end: float) -> Iterator[int]:
        """Count features until the ground reaches `end`."""
        count = 0
        while self.x < end:
            yield count
            count += 1
