"""Cars in a crowd: flat and hazy, at a fraction of the cost of a detailed one."""

import cmath
import math
from collections.abc import Sequence

import pygame
from pygame import Surface

from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.trace import BodyKind, Frame, TraceBody
from boxcar.render.brush import FRAME, screen_bounds
from boxcar.render.car_appearance import CarAppearance
from boxcar.render.cargo import LOAD_REACH
from boxcar.render.haze import hazy, strut_width
from boxcar.render.parts.catalogue import PAINTERS
from boxcar.render.parts.painter import Sketch
from boxcar.render.view import View

OPACITY = 115  # out of 255
FADE_STEPS = 5
SMOOTH_OUTLINES = 12  # cars further back are mostly hidden


def draw_crowd(
    surface: Surface, view: View, haze: Colour, cars: Sequence[tuple[CarAppearance, Frame, float]]
) -> None:
    """Each car comes with its presence, from 0 to 1. Those that fade alike are blended as one."""
    layers: dict[int, list[tuple[CarAppearance, Frame]]] = {}
    for appearance, frame, presence in cars:
        layers.setdefault(math.ceil(presence * FADE_STEPS), []).append((appearance, frame))
    for step, layer in sorted(layers.items()):
        discs = []
        for appearance, frame in layer:
            hub = complex(frame.poses.item(0), frame.poses.item(1))
            discs.append((hub, appearance.radius + LOAD_REACH))
        area = screen_bounds(view, discs).clip(surface.get_rect())
        if area:
            scenery = surface.subsurface(area).copy()
            _draw_cars(surface, view, haze, layer)
            scenery.set_alpha(255 - OPACITY * step // FADE_STEPS)
            surface.blit(scenery, area)


def _draw_cars(
    surface: Surface, view: View, haze: Colour, cars: Sequence[tuple[CarAppearance, Frame]]
) -> None:
    scale = view.scale
    left, top = view.point(0, 0)
    strut = strut_width(scale)
    for depth, (appearance, frame) in zip(range(len(cars), 0, -1), cars, strict=True):
        x, y, car_angle = frame.poses[0].tolist()
        hub_x = left + x * scale
        hub_y = top - y * scale
        turn = cmath.rect(scale, car_angle)
        corners = [turn * vertex for vertex in appearance.rim]
        outline = [(hub_x + corner.real, hub_y - corner.imag) for corner in corners]
        for load, (x, y, angle) in frame.intact(BodyKind.LOAD):
            _draw_load(surface, hazy(load.colour, haze), load, view.point(x, y), angle, scale)
        for part, colour, (x, y, angle) in appearance.parts_in(frame):
            centre = left + x * scale, top - y * scale
            mount = outline[part.vertex]
            sketch = Sketch(part, colour, centre, angle, car_angle, mount, scale, haze)
            PAINTERS[part.KIND].sketch(surface, sketch)
        # The body goes on top, or a bunched field would be nothing but tyres.
        pygame.draw.polygon(surface, hazy(appearance.colour, haze), outline)
        pygame.draw.lines(surface, hazy(appearance.colour, haze), True, outline, strut)
        if depth <= SMOOTH_OUTLINES:
            pygame.draw.aalines(surface, hazy(FRAME, haze), True, outline)


def _draw_load(
    surface: Surface, colour: Colour, load: TraceBody, at: Point, angle: float, scale: float
) -> None:
    turned = (cmath.rect(1.1 * scale, angle) * complex(*corner) for corner in load.corners)
    outline = [(at[0] + corner.real, at[1] - corner.imag) for corner in turned]
    if outline:
        pygame.draw.polygon(surface, colour, outline)
        pygame.draw.aalines(surface, FRAME, True, outline)
    else:
        pygame.draw.aacircle(surface, colour, at, load.radius * scale)
