"""Water: its depths behind whatever is in it, and a clear layer with waves in front."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from boxcar.arrays import Floats
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.render.canvas import smooth_polygon
from boxcar.render.terrain import Terrain, noise, scattered
from boxcar.render.theme import FOAM, WATER, Palette, mix, rgb
from boxcar.render.view import View

Ripples = Callable[[Floats], Floats]
"""The metres by which something has raised the surface at each x."""

DEEP = rgb("0b3466")
SHALLOW = rgb("5fdcdc")
WEED = rgb("1f8a70")
FISH = (rgb("ffb347"), rgb("bfeaf5"), rgb("ff8f6b"))
CLEAR = (0, 0, 0, 0)
TINT_ALPHA = 95  # of 255
SHEEN_ALPHA = 140
SHEEN_DEPTH = 0.16  # m
DEPTH_BANDS = 36
BAND_COLOURS = [mix(SHALLOW, DEEP, (band + 1) / DEPTH_BANDS) for band in range(DEPTH_BANDS)]
BAND_DEPTH = 0.14  # m
WAVE_STEP = 12  # pixels between the points of a wave
HIGHEST_WAVE = 0.6  # m, with a wake and a splash on it
RUN_UP = 0.7  # m
LIFE_SCALE = 14  # pixels to a metre; further out, fish and weeds are too small to see
WEED_SPACING = 1.3  # m
FISH_SPACING = 3.7  # m
FISH_SHAPE = np.array(
    [(1, 0), (0.5, 0.35), (-0.1, 0.38), (-0.8, 0.06), (-1.3, 0.4), (-1.15, 0)], float
)  # its upper half


class Pool(NamedTuple):
    """What is in view of one stretch of water."""

    level: float  # m
    xs: Floats  # m, where its waves are worked out
    area: Rect  # on the screen, from its highest wave down


def draw_depths(
    surface: Surface, view: View, terrain: Terrain, palette: Palette, time: float
) -> None:
    """It fills the whole of each pool's width, so draw the ground afterwards."""
    for pool in _pools_in_view(view, terrain):
        far_waves = pool.level + 0.1 + _swell(pool.xs + 40, 0.8 * time)
        crest = _line(view, pool.xs, far_waves)
        _, below = view.point(0, pool.level - 0.2)
        corners = [(crest[-1][0], below), (crest[0][0], below)]
        smooth_polygon(surface, crest + corners, mix(SHALLOW, palette.horizon, 0.45))
        for band, colour in enumerate(BAND_COLOURS):
            _, top = view.point(0, pool.level - 0.1 - band * BAND_DEPTH)
            top = min(max(top, -view.height), view.height)
            is_last = band == DEPTH_BANDS - 1
            bottom = view.height if is_last else top + BAND_DEPTH * view.scale + 1
            strip = Rect(pool.area.x, top, pool.area.w, bottom - top + 1)
            surface.fill(colour, strip.clip(pool.area))
        if view.scale > LIFE_SCALE:
            _draw_weeds(surface, view, terrain, pool, time)
            _draw_fish(surface, view, terrain, pool, time)


def draw_water(
    surface: Surface, view: View, terrain: Terrain, time: float, ripples: Ripples | None = None
) -> None:
    """Over everything that is in it, and nowhere over the ground."""
    for level, xs, area in _pools_in_view(view, terrain):
        waves = level + _swell(xs, time)
        if ripples:
            waves += ripples(xs)
        layer = Surface(area.size, pygame.SRCALPHA)
        inside = view.cropped(area)
        crest = _line(inside, xs, waves)
        under_sheen = _line(inside, xs, waves - SHEEN_DEPTH)
        # A polygon with this many corners is slow, so it reaches only as deep as the waves do.
        calm = max(y for _, y in under_sheen) + 1
        layer.fill((*WATER, TINT_ALPHA), (0, max(calm, 0), *area.size))
        corners = [(crest[-1][0], calm), (crest[0][0], calm)]
        pygame.draw.polygon(layer, (*WATER, TINT_ALPHA), crest + corners)
        pygame.draw.polygon(layer, (*SHALLOW, SHEEN_ALPHA), crest + under_sheen[::-1])
        pygame.draw.lines(layer, FOAM, False, crest, max(1, round(0.04 * view.scale)))
        for outline in terrain.outlines(inside):
            pygame.draw.polygon(layer, CLEAR, outline)
        surface.blit(layer, area)


def _pools_in_view(view: View, terrain: Terrain) -> Iterator[Pool]:
    left, right = view.span()
    for water in terrain.pools_between(left, right):
        first = max(_run_up(terrain, water.left, -1, water.level), left)
        last = min(_run_up(terrain, water.right, 1, water.level), right)
        x, top = view.point(first, water.level + HIGHEST_WAVE)
        width = (last - first) * view.scale
        if top < view.height and width >= 1:
            top = max(top, 0)
            xs = np.linspace(first, last, 2 + int(width / WAVE_STEP))
            yield Pool(water.level, xs, Rect(x, top, width + 1, view.height - top + 1))


def _run_up(terrain: Terrain, shore: float, outwards: int, level: float) -> float:
    """Waves reach a little way up a beach, but not past the end of their zone."""
    beyond = shore + outwards * RUN_UP
    return beyond if terrain.height(beyond) > level + 0.1 else shore


def _swell(xs: Floats, time: float) -> Floats:
    """Low, since the water that the physics knows is flat."""
    long_waves = 0.04 * np.sin(1.7 * xs + 1.9 * time)
    short_waves = 0.022 * np.sin(4.1 * xs - 2.7 * time)
    heights: Floats = long_waves + short_waves
    return heights


def _line(view: View, xs: Floats, ys: Floats) -> list[Point]:
    """In pixels, and never far off the screen."""
    pixels = view.points(np.column_stack([xs, ys]))
    rows = pixels[:, 1].clip(-20, view.height + 20)
    return list(zip(pixels[:, 0].tolist(), rows.tolist(), strict=True))


def _in_depths(colour: Colour, depth: float) -> Colour:
    return mix(colour, DEEP, min(0.15 + 0.09 * depth, 0.7))


def _draw_weeds(surface: Surface, view: View, terrain: Terrain, pool: Pool, time: float) -> None:
    cells = scattered(view, WEED_SPACING)
    xs = (cells + noise(cells, 7)) * WEED_SPACING
    beds = terrain.height(xs)
    lengths = np.minimum(0.5 + 1.5 * noise(cells, 8), pool.level - beds - 0.3)
    _, bottom = view.world((0, view.height))
    is_in_sight = (xs > pool.xs[0]) & (xs < pool.xs[-1]) & (beds + lengths > bottom)
    grows = is_in_sight & (lengths > 0.3)
    up = np.array([0, 0.2, 0.4, 0.6, 0.8, 1, 0.8, 0.6, 0.4, 0.2, 0])  # and down its other side
    widths = np.array([-2, -4, -5, -5, -3, 0, 3, 5, 5, 4, 2]) / 70
    for x, bed, length in np.column_stack([xs, beds, lengths])[grows].tolist():
        sway = 0.16 * up * np.sin(1.4 * time + 3 * x - 5 * up)
        outline = np.column_stack([x + sway + widths, bed - 0.1 + length * up])
        pygame.draw.polygon(surface, WEED, view.points(outline).tolist())


def _draw_fish(surface: Surface, view: View, terrain: Terrain, pool: Pool, time: float) -> None:
    cells = scattered(view, FISH_SPACING)
    phases = 0.5 * time + 6 * noise(cells, 9)  # each swims to and fro
    xs = (cells + 0.5) * FISH_SPACING + 1.4 * np.sin(phases)
    homes = (cells + 0.5) * FISH_SPACING
    depths = 1.2 + 2.4 * noise(cells, 10)
    is_in_pool = (homes > pool.xs[0] - 3) & (homes < pool.xs[-1] + 3)
    has_room = pool.level - depths > terrain.height(homes)
    for side in (-2, 2):
        has_room &= terrain.water_level(homes + side) == pool.level
    shape = np.concatenate([FISH_SHAPE, FISH_SHAPE[::-1] * (1, -1)])
    fishes = np.column_stack([cells, xs, depths, np.cos(phases)])[is_in_pool & has_room]
    for cell, x, depth, heading in fishes.tolist():
        facing = min(max(4 * heading, -1), 1)
        outline = shape * (0.17 * facing, 0.2) + (x, pool.level - depth)
        colour = _in_depths(FISH[int(cell) % len(FISH)], depth)
        smooth_polygon(surface, view.points(outline).tolist(), colour)
