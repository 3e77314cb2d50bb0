"""A level's three stars."""

import cmath
import math

from boxcar.model.geometry import Point
from boxcar.render import theme
from boxcar.render.canvas import Canvas

# Clockwise from the top, tips and notches in turn.
STAR = [cmath.rect(1 if n % 2 == 0 else 0.48, math.tau * (n / 10 - 0.25)) for n in range(10)]
STAR_MEANINGS = ("Cleared", "Finishes almost every time", "Driven to the finish by you")


def draw_star(canvas: Canvas, centre: Point, radius: float, earned: bool) -> None:
    x, y = centre
    corners = [(x + radius * corner.real, y + radius * corner.imag) for corner in STAR]
    canvas.polygon(corners, theme.GOLD if earned else theme.LINE)
