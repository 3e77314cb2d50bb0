"""A wheel with its tread and its spring."""

import cmath
import math
from functools import lru_cache

import pygame
from pygame import Surface

from boxcar.model.colour import Colour
from boxcar.render.brush import FRAME, RUBBER, STEEL, Brush
from boxcar.render.haze import hazy, strut_width
from boxcar.render.parts.painter import Painter, PlacedPart, Sketch, shared_colour
from boxcar.render.theme import INK, WHITE, mix

COILS = 9
WHEEL_SPOKES = 5
WHEEL_POSES = 4  # pictures of a sketched wheel between one spoke and the next
POSES_PER_RADIAN = WHEEL_SPOKES * WHEEL_POSES / math.tau


class WheelPainter(Painter):
    def paint(self, brush: Brush, placed: PlacedPart) -> None:
        colour, centre, turn = placed.colour, placed.centre, placed.turn
        radius = placed.part.size
        lugs = round(6 + 16 * radius)
        tread = [
            centre + turn * cmath.rect(radius + rise, math.tau * (lug + offset) / lugs)
            for lug in range(lugs)
            for offset, rise in ((0, -0.035), (0.1, 0.015), (0.6, 0.015), (0.7, -0.035))
        ]
        brush.shape(RUBBER, *tread)
        brush.disc(mix(RUBBER, WHITE, 0.1), centre, 0.8 * radius)
        brush.disc(colour, centre, 0.68 * radius)
        brush.disc(mix(colour, INK, 0.68), centre, 0.57 * radius)
        for spoke in range(5):
            tip = centre + turn * cmath.rect(0.6 * radius, math.tau * spoke / 5)
            brush.bar(colour if spoke else WHITE, centre, tip, 0.12 * radius)
        brush.disc(colour, centre, 0.2 * radius)

    def paint_mounting(self, brush: Brush, placed: PlacedPart, mount: complex) -> None:
        axle = placed.car_turn * cmath.rect(1, placed.part.angle)
        top = mount - 0.22 * axle
        centre = placed.centre
        brush.bar(FRAME, top, centre, 0.07)
        coil = [
            top + (centre - top) * (0.08 + 0.8 * step / COILS) + axle * 0.095j * (-1) ** step
            for step in range(COILS + 1)
        ]
        for colour, width in ((FRAME, 0.06), (STEEL, 0.028)):
            for step in range(COILS):
                brush.bar(colour, coil[step], coil[step + 1], width)
        for end in (top, centre):
            brush.disc(FRAME, end, 0.075)
            brush.disc(STEEL, end, 0.042)

    def sketch(self, surface: Surface, sketch: Sketch) -> None:
        part, colour, centre, angle, _, mount, scale, haze = sketch
        radius = max(2, round(part.size * scale))
        pose = int(angle * POSES_PER_RADIAN) % WHEEL_POSES
        picture = _picture(radius, shared_colour(colour), haze, pose)
        surface.blit(picture, (centre[0] - radius, centre[1] - radius))
        pygame.draw.line(surface, STEEL, mount, centre, strut_width(scale))


@lru_cache(maxsize=2048)
def _picture(radius: int, colour: Colour, haze: Colour, pose: int) -> Surface:
    tyre = hazy(RUBBER, haze)
    rim = hazy(colour, haze)
    size = 2 * radius
    centre = size, size
    large = Surface((2 * size, 2 * size), pygame.SRCALPHA)
    large.fill((*tyre, 0))
    for shade, share in (
        (mix(tyre, FRAME, 0.3), 1),
        (tyre, 0.93),
        (rim, 0.68),
        (tyre, 0.57),
        (rim, 0.2),
    ):
        pygame.draw.circle(large, shade, centre, share * size)
    for spoke in range(WHEEL_SPOKES):
        tip = cmath.rect(0.6 * size, -math.tau * (spoke + pose / WHEEL_POSES) / WHEEL_SPOKES)
        pygame.draw.line(large, rim, centre, (size + tip.real, size + tip.imag), 1 + size // 8)
    picture = pygame.transform.smoothscale_by(large, 0.5)
    picture.set_alpha(255, pygame.RLEACCEL)
    return picture
