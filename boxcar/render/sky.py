"""The sky, and the ridges that drift by behind the track."""

import math
from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import Surface

from boxcar.arrays import Floats
from boxcar.render.theme import SKYLINES, WHITE, Palette, mix
from boxcar.render.view import VIEW_HEIGHT, View

# Share of the camera's motion, base line and height as shares of the view, and haze.
RIDGES = ((0.04, 0.50, 0.27, 0.72), (0.10, 0.61, 0.21, 0.48), (0.22, 0.72, 0.15, 0.22))
KNOTS, KNOT_SPACING = 512, 0.045  # in view heights
CLOUDS = ((0.1, 0.20, 1.0), (0.36, 0.31, 0.6), (0.55, 0.13, 0.75), (0.82, 0.25, 1.15))


def draw_sky(surface: Surface, view: View, palette: Palette) -> None:
    width, height = surface.get_size()
    surface.blit(_backdrop(palette, width, height), (0, 0))
    travel = view.x / VIEW_HEIGHT
    for place, altitude, size in CLOUDS:
        cloud, loop = _cloud(palette, round(size * height * 0.26)), width + 0.6 * height
        x = (place * loop - travel * height * 0.02 * size) % loop - 0.3 * height
        surface.blit(cloud, (x, altitude * height - cloud.height / 2))
    climb = math.tanh(view.y / 40)
    for layer, (drift, base, tallest, haze) in enumerate(RIDGES):
        first, offset = divmod(travel * drift / KNOT_SPACING, 1)
        knots = np.arange(int(width / height / KNOT_SPACING) + 3)
        profile = palette.skyline @ _profiles(layer)[:, (knots + int(first)) % KNOTS]
        xs = (knots - offset) * KNOT_SPACING * height
        ys = (base + 0.5 * drift * climb - tallest * profile) * height
        hidden_below = RIDGES[layer + 1][1] + 0.12 if layer + 1 < len(RIDGES) else 1
        corners = [(width, hidden_below * height), (-1, hidden_below * height)]
        crest = list(zip(xs.tolist(), ys.tolist(), strict=True))
        colour = mix(palette.ridge, palette.horizon, haze)
        pygame.draw.polygon(surface, colour, crest + corners)
        pygame.draw.aalines(surface, colour, False, crest)


@lru_cache(maxsize=8)
def gradient(palette: Palette, size: tuple[int, int], horizon: float = 1.0) -> Surface:
    column = Surface((1, size[1]), depth=32)
    for y in range(size[1]):
        column.set_at((0, y), mix(palette.zenith, palette.horizon, min(y / size[1] / horizon, 1)))
    return pygame.transform.scale(column, size)


@lru_cache(maxsize=6)
def _backdrop(palette: Palette, width: int, height: int) -> Surface:
    sky = gradient(palette, (width, max(1, round(height * 0.56))), horizon=0.95).copy()
    centre, radius = (0.78 * width, 0.27 * height), 0.05 * height
    for reach, alpha in ((3.0, 16), (2.2, 24), (1.5, 44), (1.0, 255)):
        glow = Surface((2 * reach * radius + 4,) * 2, pygame.SRCALPHA)
        glow.fill((*palette.sun, 0))
        pygame.draw.aacircle(glow, palette.sun, glow.get_rect().center, reach * radius)
        glow.set_alpha(alpha)
        sky.blit(glow, glow.get_rect(center=centre))
    return sky


@lru_cache(maxsize=24)
def _cloud(palette: Palette, width: int) -> Surface:
    colour, unit = mix(WHITE, palette.horizon, 0.35), max(width, 8) / 5
    large = Surface((10 * unit, 3.4 * unit), pygame.SRCALPHA)
    large.fill((*colour, 0))
    for x, y, radius in (
        (1.3, 3.2, 1.1),
        (3.0, 2.5, 1.5),
        (5.1, 2.0, 1.9),
        (7.0, 2.8, 1.3),
        (8.6, 3.3, 1),
    ):
        pygame.draw.circle(large, (*colour, 170), (x * unit, y * unit), radius * unit)
    return pygame.transform.smoothscale_by(large, 0.5)


@cache
def _profiles(layer: int) -> Floats:
    return np.array([_profile(skyline, layer) for skyline in SKYLINES])


def _profile(skyline: str, layer: int) -> Floats:
    """Heights in [0, 1] that repeat seamlessly."""
    rng = np.random.default_rng(layer + 7)
    turn = np.arange(KNOTS) / KNOTS
    waves = (turn[:, None] * (9, 17, 29, 53, 101) + rng.random(5)) % 1
    shape = np.abs(2 * waves - 1) if skyline == "jagged" else (1 + np.sin(math.tau * waves)) / 2
    heights = shape @ ((1, 0.7, 0.3, 0.03, 0) if skyline == "rolling" else (1, 0.9, 0.8, 0.4, 0.16))
    heights = (heights - heights.min()) / np.ptp(heights)
    if skyline == "mesa":
        heights = 0.55 * (heights > 0.55) + 0.18 * (heights > 0.35) + 0.2 * heights
    profile: Floats = heights
    return profile
