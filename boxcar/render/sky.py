"""The sky, and the ridges that drift by behind the track."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from boxcar.arrays import Floats
from boxcar.render.theme import SKYLINES, WHITE, Palette, mix
from boxcar.render.view import VIEW_HEIGHT, View


class Ridge(NamedTuple):
    drift: float  # of the camera's motion
    base: float  # of the view's height, from its top
    tallest: float  # of the view's height
    haze: float  # how much of the horizon's colour it takes


class Cloud(NamedTuple):
    place: float  # of the loop that the clouds go round
    altitude: float  # of the view's height, from its top
    size: float


RIDGES = (  # from the furthest to the nearest
    Ridge(drift=0.04, base=0.50, tallest=0.27, haze=0.72),
    Ridge(drift=0.10, base=0.61, tallest=0.21, haze=0.48),
    Ridge(drift=0.22, base=0.72, tallest=0.15, haze=0.22),
)
KNOTS = 512  # points along a ridge before it repeats
KNOT_SPACING = 0.045  # of the view's height
CLOUDS = (
    Cloud(place=0.1, altitude=0.20, size=1.0),
    Cloud(place=0.36, altitude=0.31, size=0.6),
    Cloud(place=0.55, altitude=0.13, size=0.75),
    Cloud(place=0.82, altitude=0.25, size=1.15),
)


def draw_sky(surface: Surface, view: View, palette: Palette) -> None:
    width, height = surface.get_size()
    surface.blit(_backdrop(palette, width, height), (0, 0))
    _draw_clouds(surface, view, palette)
    _draw_ridges(surface, view, palette)


def _draw_clouds(surface: Surface, view: View, palette: Palette) -> None:
    width, height = surface.get_size()
    travel = view.x / VIEW_HEIGHT
    loop = width + 0.6 * height  # wider than the view, so that they come round out of sight
    for cloud in CLOUDS:
        image = _cloud(palette, round(cloud.size * height * 0.26))
        drifted = travel * height * 0.02 * cloud.size
        x = (cloud.place * loop - drifted) % loop - 0.3 * height
        surface.blit(image, (x, cloud.altitude * height - image.height / 2))


def _draw_ridges(surface: Surface, view: View, palette: Palette) -> None:
    width, height = surface.get_size()
    travel = view.x / VIEW_HEIGHT
    climb = math.tanh(view.y / 40)
    knots = np.arange(int(width / height / KNOT_SPACING) + 3)
    for layer, ridge in enumerate(RIDGES):
        first, offset = divmod(travel * ridge.drift / KNOT_SPACING, 1)
        in_view = (knots + int(first)) % KNOTS
        profile = palette.skyline @ _profiles(layer)[:, in_view]  # a blend of the skylines
        xs = (knots - offset) * KNOT_SPACING * height
        ys = (ridge.base + 0.5 * ridge.drift * climb - ridge.tallest * profile) * height
        crest = list(zip(xs.tolist(), ys.tolist(), strict=True))

        is_nearest = layer == len(RIDGES) - 1
        hidden_below = 1 if is_nearest else RIDGES[layer + 1].base + 0.12
        corners = [(width, hidden_below * height), (-1, hidden_below * height)]
        colour = mix(palette.ridge, palette.horizon, ridge.haze)
        pygame.draw.polygon(surface, colour, crest + corners)
        pygame.draw.aalines(surface, colour, False, crest)


@lru_cache(maxsize=8)
def gradient(palette: Palette, size: tuple[int, int], horizon: float = 1.0) -> Surface:
    """From the zenith's colour at the top to the horizon's, at that share of the height."""
    _, height = size
    column = Surface((1, height), depth=32)
    for y in range(height):
        share = min(y / height / horizon, 1)
        column.set_at((0, y), mix(palette.zenith, palette.horizon, share))
    return pygame.transform.scale(column, size)


@lru_cache(maxsize=6)
def _backdrop(palette: Palette, width: int, height: int) -> Surface:
    sky = gradient(palette, (width, max(1, round(height * 0.56))), horizon=0.95).copy()
    centre = (0.78 * width, 0.27 * height)
    radius = 0.05 * height
    for reach, alpha in ((3.0, 16), (2.2, 24), (1.5, 44), (1.0, 255)):
        side = 2 * reach * radius + 4
        glow = Surface((side, side), pygame.SRCALPHA)
        glow.fill((*palette.sun, 0))
        pygame.draw.aacircle(glow, palette.sun, glow.get_rect().center, reach * radius)
        glow.set_alpha(alpha)
        sky.blit(glow, glow.get_rect(center=centre))
    return sky


@lru_cache(maxsize=24)
def _cloud(palette: Palette, width: int) -> Surface:
    colour = mix(WHITE, palette.horizon, 0.35)
    unit = max(width, 8) / 5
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
    # Five waves, from long to short. Each has a whole number of crests, and a random start.
    crests = (9, 17, 29, 53, 101)
    phases = (turn[:, None] * crests + rng.random(len(crests))) % 1
    zigzags = np.abs(2 * phases - 1)
    sines = (1 + np.sin(math.tau * phases)) / 2
    waves = zigzags if skyline == "jagged" else sines
    weights = (1, 0.7, 0.3, 0.03, 0) if skyline == "rolling" else (1, 0.9, 0.8, 0.4, 0.16)
    heights = waves @ weights
    heights = (heights - heights.min()) / np.ptp(heights)
    if skyline == "mesa":
        plateau = np.where(heights > 0.55, 0.55, 0)
        terrace = np.where(heights > 0.35, 0.18, 0)
        heights = plateau + terrace + 0.2 * heights
    profile: Floats = heights
    return profile
