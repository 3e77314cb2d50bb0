"""Any part, as the shape that a trace gives it."""

import pygame
from pygame import Surface

from boxcar.render.brush import FRAME, Brush
from boxcar.render.parts.painter import Painter, PlacedPart, Sketch


class OutlinePainter(Painter):
    def paint(self, brush: Brush, placed: PlacedPart) -> None:
        body = placed.part.trace_body(placed.colour)
        if body.corners:
            start, end = (placed.centre + placed.turn * complex(*tip) for tip in body.corners)
            brush.bar(placed.colour, start, end, 2 * body.radius)
        else:
            brush.disc(placed.colour, placed.centre, body.radius)

    def paint_mounting(
        self, brush: Brush, placed: PlacedPart, mount: complex, car_turn: complex
    ) -> None:
        brush.bar(FRAME, mount, placed.centre, 0.05)

    def sketch(self, surface: Surface, sketch: Sketch) -> None:
        radius = sketch.part.size * sketch.scale
        pygame.draw.circle(surface, sketch.colour, sketch.centre, radius)
