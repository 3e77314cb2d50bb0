"""Which part of the world is on screen."""

from typing import NamedTuple

from pygame import Rect

from boxcar.arrays import Floats
from boxcar.model.geometry import Point

VIEW_HEIGHT = 10.0  # m, at the usual zoom


class View(NamedTuple):
    """The world point at the middle of a surface, the pixels to a metre, and the surface's size."""

    x: float
    y: float
    scale: float
    width: int
    height: int

    def point(self, x: float, y: float) -> Point:
        """The pixel at a point of the world."""
        column = self.width / 2 + (x - self.x) * self.scale
        row = self.height / 2 - (y - self.y) * self.scale
        return column, row

    def points(self, world: Floats) -> Floats:
        """Like `point`, for many at once, in the shape (n, 2)."""
        pixels: Floats = (world - (self.x, self.y)) * (self.scale, -self.scale)
        pixels += (self.width / 2, self.height / 2)
        return pixels

    def world(self, pixel: Point) -> Point:
        dx, dy = pixel[0] - self.width / 2, pixel[1] - self.height / 2
        return self.x + dx / self.scale, self.y - dy / self.scale

    def cropped(self, area: Rect) -> "View":
        """For a surface that covers just this area of the view's own."""
        x, y = self.world((area.x + area.w / 2, area.y + area.h / 2))
        return View(x, y, self.scale, area.w, area.h)

    def span(self, margin: float = 0.0) -> tuple[float, float]:
        """The left and right edges in the world."""
        half = self.width / 2 / self.scale + margin
        return self.x - half, self.x + half
