"""What stands in the distance on the families that call for more than wheels."""

import cmath
import math
from itertools import pairwise

import numpy as np
import pygame
from pygame import Surface

from boxcar.model.track.track import Pit
from boxcar.render.canvas import smooth_polygon
from boxcar.render.terrain import Terrain, noise, scattered
from boxcar.render.theme import WHITE, Palette, mix
from boxcar.render.view import View

WITH_GULLS = ("lake", "cliff", "triathlon")
WITH_CANYONS = ("chasm", "triathlon")
WITH_TURBINES = ("gale",)
GULLS = 5
TURBINES = 4
STRATA = (0.0, 0.7, 1.9, 2.5, 4.2, 5.4, 7.5, 10.0, 13.0)  # m below the far rim of a canyon
CANYON_ENDS = 10.0  # m beyond the gap, over which its far wall sinks behind the ground
CRAG_SPACING = 1.7  # m


def draw_landmarks(
    surface: Surface, view: View, terrain: Terrain, palette: Palette, time: float
) -> None:
    """In front of the sky, and behind everything else."""
    family = terrain.track.family
    if family in WITH_GULLS:
        _draw_gulls(surface, view, time)
    if family in WITH_TURBINES:
        _draw_turbines(surface, view, palette, time)
    if family in WITH_CANYONS:
        left, right = view.span()
        for pit in terrain.track.pits:
            if pit.left - CANYON_ENDS < right and pit.right + CANYON_ENDS > left:
                _draw_canyon(surface, view, palette, pit)


def _draw_gulls(surface: Surface, view: View, time: float) -> None:
    loop = 1.3 * view.width
    for gull in range(GULLS):
        size = view.height * (0.016 + 0.004 * (gull % 3))
        flown = view.height * (0.025 * time - 0.012 * view.x) * (1 + 0.2 * gull)
        x = (0.31 * gull * loop + flown) % loop - 0.1 * view.width
        y = view.height * (0.17 + 0.045 * (3 * gull % GULLS) + 0.012 * math.sin(time + gull))
        flap = math.sin(6 * time + 2 * gull)
        for side in (-1, 1):
            elbow = (x + 0.45 * side * size, y - size * (0.3 + 0.15 * flap))
            tip = (x + side * size, y - size * (0.1 + 0.45 * flap))
            smooth_polygon(surface, [(x, y), elbow, tip, (elbow[0], elbow[1] + 0.1 * size)], WHITE)


def _draw_turbines(surface: Surface, view: View, palette: Palette, time: float) -> None:
    loop = view.width + 0.5 * view.height
    colour = mix(palette.horizon, WHITE, 0.25)
    for turbine in range(TURBINES):
        size = view.height * (0.075 + 0.022 * (turbine % 3))  # of a blade
        x = (turbine * loop / TURBINES - 0.022 * view.height * view.x) % loop - 0.25 * view.height
        foot = view.height * (0.76 + 0.11 * math.tanh(view.y / 40))  # on the nearest ridge
        y = foot - 3.3 * size
        tower = [(x - 0.02 * size, y), (x + 0.02 * size, y)]
        tower += [(x + 0.06 * size, foot), (x - 0.06 * size, foot)]
        smooth_polygon(surface, tower, mix(colour, palette.ridge, 0.3))
        for blade in range(3):
            axes = cmath.rect(size, 1.3 * turbine - 2.6 * time + math.tau * blade / 3)
            corners = [axes * corner for corner in (0, 0.2 + 0.08j, 1, 0.2 - 0.02j)]
            smooth_polygon(surface, [(x + at.real, y + at.imag) for at in corners], colour)


def _draw_canyon(surface: Surface, view: View, palette: Palette, pit: Pit) -> None:
    """Its far wall, in layers of rock that darken with depth."""
    cells = scattered(view, CRAG_SPACING)
    xs = (cells * CRAG_SPACING).clip(pit.left - CANYON_ENDS, pit.right + CANYON_ENDS)
    beyond = np.maximum(pit.left - xs, xs - pit.right).clip(min=0)
    rim = max(pit.left_y, pit.right_y) - 1.8 + 0.9 * noise(cells // 3, 13) - 0.12 * beyond**2

    def line(layer: int) -> list[list[float]]:
        ys = rim - STRATA[layer] + 0.3 * noise(cells, layer)
        pixels = view.points(np.column_stack([xs, ys]))
        return list(pixels.clip(-view.width, (2 * view.width, view.height + 1)).tolist())

    lines = [line(layer) for layer in range(len(STRATA))]
    lines.append([[x, view.height + 1] for x, _ in lines[0]])
    for layer, (upper, lower) in enumerate(pairwise(lines)):
        rock = mix(palette.topsoil, palette.horizon, 0.02 if layer % 2 else 0.16)
        shadow = mix(palette.bedrock, palette.zenith, 0.3)
        colour = mix(rock, shadow, 0.3 + 0.7 * layer / len(STRATA))
        if min(y for _, y in upper) < view.height:
            pygame.draw.polygon(surface, colour, upper + lower[::-1])
            pygame.draw.aalines(surface, colour, False, upper)
