"""Cars in a crowd: flat and hazy, at a fraction of the cost of a detailed one."""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, Frame, TraceBody
from boxcar.render.brush import FRAME, RUBBER, STEEL, screen_bounds
from boxcar.render.car_appearance import CarAppearance
from boxcar.render.cargo import LOAD_REACH
from boxcar.render.theme import mix
from boxcar.render.view import View

HAZE = 0.15  # how much of the horizon's colour they take on
OPACITY, FADE_STEPS = 115, 5  # out of 255
WHEEL_SPOKES, WHEEL_POSES = 5, 4  # pictures of a wheel between one spoke and the next
POSES_PER_RADIAN = WHEEL_SPOKES * WHEEL_POSES / math.tau
SMOOTH_OUTLINES = 12  # cars further back are mostly hidden


def draw_crowd(
    surface: Surface, view: View, haze: Colour, cars: Sequence[tuple[CarAppearance, Frame, float]]
) -> None:
    """Each car comes with its presence, from 0 to 1. Those that fade alike are blended as one."""
    layers: dict[int, list[tuple[CarAppearance, Frame]]] = {}
    for appearance, frame, presence in cars:
        layers.setdefault(math.ceil(presence * FADE_STEPS), []).append((appearance, frame))
    for step, layer in sorted(layers.items()):
        discs = [
            (complex(f.poses.item(0), f.poses.item(1)), a.radius + LOAD_REACH) for a, f in layer
        ]
        if area := screen_bounds(view, discs).clip(surface.get_rect()):
            scenery = surface.subsurface(area).copy()
            _draw_cars(surface, view, haze, layer)
            scenery.set_alpha(255 - OPACITY * step // FADE_STEPS)
            surface.blit(scenery, area)


def _draw_cars(
    surface: Surface, view: View, haze: Colour, cars: Sequence[tuple[CarAppearance, Frame]]
) -> None:
    scale, (left, top) = view.scale, view.point(0, 0)
    strut = max(2, round(0.09 * scale))
    for depth, (appearance, frame) in zip(range(len(cars), 0, -1), cars, strict=True):
        x, y, angle = frame.poses[0].tolist()
        hub, turn = complex(left + x * scale, top - y * scale), cmath.rect(scale, angle)
        outline = [
            (hub.real + (c := turn * vertex).real, hub.imag - c.imag) for vertex in appearance.rim
        ]
        for load, (x, y, angle) in frame.intact(BodyKind.LOAD):
            _draw_load(surface, _hazy(load.colour, haze), load, view.point(x, y), angle, scale)
        for wheel, (x, y, angle) in frame.intact(BodyKind.WHEEL):
            radius, (red, green, blue) = max(2, round(wheel.radius * scale)), wheel.colour
            colour = red | 63, green | 63, blue | 63  # so that relatives share pictures
            picture = _wheel(radius, colour, haze, int(angle * POSES_PER_RADIAN) % WHEEL_POSES)
            centre = left + x * scale, top - y * scale
            surface.blit(picture, (centre[0] - radius, centre[1] - radius))
            mount = outline[appearance.wheels[wheel.part].vertex]
            pygame.draw.line(surface, STEEL, mount, centre, strut)
        # The body goes on top, or a bunched field would be nothing but tyres.
        pygame.draw.polygon(surface, _hazy(appearance.colour, haze), outline)
        pygame.draw.lines(surface, _hazy(appearance.colour, haze), True, outline, strut)
        if depth <= SMOOTH_OUTLINES:
            pygame.draw.aalines(surface, _hazy(FRAME, haze), True, outline)


@lru_cache(maxsize=256)
def _hazy(colour: Colour, haze: Colour) -> Colour:
    return mix(colour, haze, HAZE)


@lru_cache(maxsize=2048)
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


def _draw_load(
    surface: Surface, colour: Colour, load: TraceBody, at: Point, angle: float, scale: float
) -> None:
    turned = (cmath.rect(1.1 * scale, angle) * complex(*corner) for corner in load.corners)
    if outline := [(at[0] + corner.real, at[1] - corner.imag) for corner in turned]:
        pygame.draw.polygon(surface, colour, outline)
        pygame.draw.aalines(surface, FRAME, True, outline)
    else:
        pygame.draw.aacircle(surface, colour, at, load.radius * scale)
