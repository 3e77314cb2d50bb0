"""A whole track in one strip: its ground, its water and its wind."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from boxcar.arrays import Floats
from boxcar.model.geometry import Point
from boxcar.model.track.track import Track
from boxcar.render import theme
from boxcar.render.canvas import stroke
from boxcar.render.landmarks import WITH_CANYONS
from boxcar.render.terrain import terrain_for
from boxcar.render.wind import CALM, STRONG

SAMPLES = 240
LOWEST = 0.15  # of the strip's height, for the lowest ground
CANYON_RIM = 0.35  # likewise, where canyons are cut out below it
WIND_ROOM = 0.28  # of the strip's height, kept clear above the ground of a windy track


class Profile(NamedTuple):
    """Heights along a track, as shares of a strip's height."""

    ground: Floats
    tops: Floats  # of the ground, or of the water over it


@lru_cache(maxsize=16)
def profile_of(track: Track, length: float) -> Profile:
    terrain = terrain_for(track)
    xs = np.linspace(0, length, SAMPLES)
    floor = terrain.height(xs)
    heights = floor.clip(track.points[:, 1].min())
    for pit in track.bridged_pits:
        over = (xs >= pit.left) & (xs <= pit.right)
        heights[over] = terrain.road_height(xs[over])
    levels = terrain.water_level(xs)
    tops = np.maximum(heights, levels)
    low = heights.min()
    span = max(tops.max() - low, length / 25)  # so that level ground looks level
    has_canyons = track.family in WITH_CANYONS
    lowest = CANYON_RIM if has_canyons else LOWEST
    room = 1 - lowest - (WIND_ROOM if terrain.winds_between(0, length) else 0)
    ground = lowest + room * (heights - low) / span
    is_in_gap = floor < heights - 1
    is_cut_out = is_in_gap if has_canyons else is_in_gap & (levels > floor)
    ground[is_cut_out] = 0
    return Profile(ground, lowest + room * (tops - low) / span)


@lru_cache(maxsize=16)
def profile_image(track: Track, length: float, size: tuple[int, int]) -> Surface:
    profile = profile_of(track, length)
    width, height = size
    image = Surface(size, pygame.SRCALPHA)
    tops = _line(profile.tops, size)
    for pool in terrain_for(track).pools_between(0, length):
        first = max(math.ceil(pool.left / length * (SAMPLES - 1)), 0)
        surface = tops[first : int(pool.right / length * (SAMPLES - 1)) + 1]
        if surface:
            corners = [(surface[-1][0], height), (surface[0][0], height)]
            pygame.draw.polygon(image, theme.WATER, surface + corners)
    line = _line(profile.ground, size)
    pygame.draw.polygon(image, theme.LINE, [*line, (width, height), (0, height)])
    stroke(image, line, theme.MUTED, 1)
    _draw_winds(image, track, length)
    return image


def _line(shares: Floats, size: tuple[int, int]) -> list[Point]:
    width, height = size
    xs = np.linspace(0, width - 1, len(shares))
    ys = 1 + (height - 2) * (1 - shares)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _draw_winds(image: Surface, track: Track, length: float) -> None:
    """A row of arrowheads over each zone, the closer together the stronger it blows."""
    arm = min(0.1 * image.height, 0.012 * image.width)
    for wind in terrain_for(track).winds_between(0, length):
        if abs(wind.speed) < CALM:
            continue
        left = max(wind.left, 0) / length * image.width
        right = min(wind.right, length) / length * image.width
        spacing = arm * (7 - 5 * min(abs(wind.speed) / STRONG, 1))
        count = max(1, int((right - left) / max(spacing, 3)))
        tip = math.copysign(arm / 2, wind.speed)
        for index in range(count):
            x = left + (right - left) * (index + 0.5) / count
            arrowhead = [(x - tip, 0), (x + tip, arm), (x - tip, 2 * arm)]
            stroke(image, arrowhead, theme.ICE, 1)
