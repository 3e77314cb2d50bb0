"""Cars in a crowd: flat and hazy, at a fraction of the cost of a detailed one."""

import cmath
import math
from collections.abc import Collection
from functools import lru_cache

import pygame
from pygame import Surface

from boxcar.model.genome import SPOKES, Colour
from boxcar.render.camera import View
from boxcar.render.car import FRAME, RUBBER
from boxcar.render.look import Look
from boxcar.render.theme import mix
from boxcar.search.layout import Floats

HAZE = 0.36
WHEEL_SPOKES, WHEEL_POSES = 5, 4  # pictures of a wheel between one spoke and the next


def sketch_car(
    surface: Surface, view: View, look: Look, poses: Floats, haze: Colour, lost: Collection[int]
) -> None:
    (x, y, angle), *others = poses.tolist()
    hub, turn = complex(*view.point(x, y)), cmath.rect(view.scale, angle)
    corners = [hub + (turn * vertex).conjugate() for vertex in look.rim]
    outline = [(corner.real, corner.imag) for corner in corners]
    for part, (wheel, (x, y, angle)) in enumerate(zip(look.design.wheels, others, strict=False), 1):
        if part not in lost:
            (x, y), radius = view.point(x, y), round(wheel.radius * view.scale)
            pose = int(angle / math.tau * WHEEL_SPOKES * WHEEL_POSES) % WHEEL_POSES
            colour = _rounded(look.colours[SPOKES + wheel.slot])
            surface.blit(_wheel(max(radius, 2), colour, haze, pose), (x - radius, y - radius))
    # The body goes on top, or a bunched field would be nothing but tyres.
    pygame.draw.polygon(surface, _hazy(look.colour, haze), outline)
    pygame.draw.aalines(surface, _hazy(FRAME, haze), True, outline)


@lru_cache(maxsize=256)
def _hazy(colour: Colour, haze: Colour) -> Colour:
    return mix(colour, haze, HAZE)


@lru_cache(maxsize=512)
def _rounded(colour: Colour) -> Colour:
    """So that relatives share pictures."""
    return colour[0] | 31, colour[1] | 31, colour[2] | 31


@lru_cache(maxsize=1024)
def _wheel(radius: int, colour: Colour, haze: Colour, pose: int) -> Surface:
    tyre, rim, size = _hazy(RUBBER, haze), _hazy(colour, haze), 2 * radius
    large, centre = Surface((2 * size, 2 * size), pygame.SRCALPHA), (size, size)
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
