"""Which part of the world is on screen."""

import math
from typing import NamedTuple

from boxcar.arrays import Floats
from boxcar.model.geometry import Point
from boxcar.model.trace import FRAME_RATE, BodyKind, Trace
from boxcar.model.track.track import Track

VIEW_HEIGHT = 10.0  # m
NARROWEST_VIEW = 15.0  # m
LOOK_AHEAD = 0.55  # s
SETTLING = 0.35  # s


class View(NamedTuple):
    """The world point at the middle of a surface, the pixels to a metre, and the surface's size."""

    x: float
    y: float
    scale: float
    width: int
    height: int

    def point(self, x: float, y: float) -> Point:
        return self.width / 2 + (x - self.x) * self.scale, self.height / 2 - (
            y - self.y
        ) * self.scale

    def points(self, world: Floats) -> Floats:
        pixels: Floats = (world - (self.x, self.y)) * (self.scale, -self.scale)
        pixels += self.width / 2, self.height / 2
        return pixels

    def world(self, pixel: Point) -> Point:
        dx, dy = pixel[0] - self.width / 2, pixel[1] - self.height / 2
        return self.x + dx / self.scale, self.y - dy / self.scale

    def span(self, margin: float = 0.0) -> tuple[float, float]:
        """The left and right edges in the world."""
        half = self.width / 2 / self.scale + margin
        return self.x - half, self.x + half


class Camera:
    """Follows a car smoothly and looks ahead of it, but never lets it near an edge."""

    def __init__(self, zoom: float = 1.0, lead: float = 0.06) -> None:
        """`lead` is the share of the view by which its middle is ahead of a car at rest."""
        self.zoom, self._lead = zoom, lead
        self._at: Point | None = None
        self._time = 0.0

    def follow(self, trace: Trace, time: float, size: tuple[int, int], elapsed: float) -> View:
        """`elapsed` is real time, so the camera also settles while playback is paused."""
        x, y = _subject(trace, time)
        earlier_x, earlier_y = _subject(trace, time - 0.5)
        scale = self._scale(size)
        width, height = size[0] / scale, size[1] / scale
        goal = (
            x + self._lead * width + 2 * LOOK_AHEAD * (x - earlier_x),
            y + 0.7 * (y - earlier_y) + 1.0,
        )
        played, self._time = time - self._time, time
        if self._at is None or played < 0:
            self._at = goal
        share = 1 - math.exp(-max(played, elapsed) / SETTLING)
        at_x, at_y = (
            now + (wanted - now) * share for now, wanted in zip(self._at, goal, strict=True)
        )
        self._at = (
            min(max(at_x, x - 0.2 * width), x + 0.28 * width),
            min(max(at_y, y - 0.08 * height), y + 0.2 * height),
        )
        return View(*self._at, scale, *size)

    def at_start(self, track: Track, size: tuple[int, int]) -> View:
        """Before there is a car to follow."""
        scale = self._scale(size)
        return View(track.start + self._lead * size[0] / scale, 2.2, scale, *size)

    def _scale(self, size: tuple[int, int]) -> float:
        return self.zoom * min(size[1] / VIEW_HEIGHT, size[0] / NARROWEST_VIEW)


def _subject(trace: Trace, time: float) -> list[float]:
    """Where the car is, or its load once that has been lost."""
    places = trace.at(time)[:, :2]
    point = places[0]
    for at, frame in trace.breaks.items():
        if trace.bodies[at].kind is BodyKind.LOAD:
            point = point + (places[at] - point) * min(max((time - frame / FRAME_RATE) / 0.6, 0), 1)
    return [point.item(0), point.item(1)]
