"""Wind that can be seen: streaks and leaves that travel at its speed, grass and windsocks."""

import cmath
import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Surface

from boxcar.arrays import Floats
from boxcar.model.fluids import NO_AIR_FROM
from boxcar.model.geometry import Point
from boxcar.model.track.zones import Wind
from boxcar.render.brush import bar_corners
from boxcar.render.canvas import smooth_polygon
from boxcar.render.terrain import Terrain, noise, scattered
from boxcar.render.theme import TEXT, WHITE, Palette, mix, rgb
from boxcar.render.view import View

LEAVES = (rgb("e8a23a"), rgb("c9582f"), rgb("a9c94a"))
SOCK = (rgb("ff6a2b"), WHITE)  # its stripes, in turn
STRONG = 16.0  # m/s, at which grass lies flat and a windsock stands straight out
CALM = 0.5  # m/s; less is not drawn
# The air is a grid that moves with the wind. Some of its cells hold a streak, and some a leaf.
CELL_WIDTH = 5.0  # m
CELL_HEIGHT = 1.3  # m
EDGE_FADE = 1.5  # m, over which a streak appears and goes at a zone's ends
SMALLEST_SCALE = 7  # pixels to a metre; further out, only windsocks show it
GRASS_SCALE = 20  # likewise, for grass
SOCKS_SCALE = 2  # and for windsocks
GRASS_SPACING = 0.8  # m
SOCK_HEIGHT = 3.3  # m
SOCK_STRIPES = 5
STRIPE_LENGTH = 0.3  # m


def draw_wind(
    surface: Surface, view: View, terrain: Terrain, palette: Palette, time: float
) -> None:
    """It reaches into the ground, so draw the ground afterwards."""
    if view.scale < SOCKS_SCALE:
        return
    for wind in terrain.winds_between(*view.span(3)):
        if abs(wind.speed) < CALM:
            continue
        if view.scale > SMALLEST_SCALE:
            _draw_air(surface, view, terrain, wind, time)
        if view.scale > GRASS_SCALE:
            _draw_grass(surface, view, terrain, palette, wind, time)
        _draw_windsock(surface, view, terrain, wind.left + 0.001, wind.speed, time)
        if not terrain.wind_at(wind.right):  # or the next zone has its own here
            _draw_windsock(surface, view, terrain, wind.right, wind.speed, time)


def bend(speed: float, x: float, time: float) -> float:
    """From -1 to 1: how far a wind of this speed bends a plant to the right, with its gusts."""
    gust = 0.8 + 0.2 * math.sin(5 * time - 0.7 * x * math.copysign(1, speed))
    return min(max(speed / STRONG, -1), 1) * gust


def _draw_air(surface: Surface, view: View, terrain: Terrain, wind: Wind, time: float) -> None:
    blown = wind.speed * time
    half_height = view.height / 2 / view.scale
    columns, rows = np.meshgrid(
        scattered(view._replace(x=view.x - blown), CELL_WIDTH),
        np.arange((view.y - half_height) // CELL_HEIGHT, (view.y + half_height) / CELL_HEIGHT),
    )
    seeds = (columns + 57.3 * rows).ravel()
    xs = (columns.ravel() + noise(seeds, 1)) * CELL_WIDTH + blown
    ys = (rows.ravel() + noise(seeds, 2)) * CELL_HEIGHT + 0.12 * np.sin(0.5 * xs + seeds)
    presence = (np.minimum(xs - wind.left, wind.right - xs) / EDGE_FADE).clip(0, 1)
    is_in_air = (presence > 0) & (ys < terrain.road_height(xs) + NO_AIR_FROM)
    strength = min(abs(wind.speed) / STRONG, 1)
    lots = noise(seeds, 3)

    is_streak = is_in_air & (lots < 0.25 + 0.35 * strength)
    places = view.points(np.column_stack([xs, ys]))
    length = 8 * math.ceil((1.4 + 2.0 * strength) * view.scale / 8)  # so that pictures are kept
    for x, y, share, lot in np.column_stack([places, presence, lots])[is_streak].tolist():
        streak = _streak(length, blows_right=wind.speed > 0, curls=lot < 0.09)
        streak.set_alpha(round(share * (230 - 190 * lot)))
        surface.blit(streak, streak.get_rect(center=(x, y)))

    is_leaf = is_in_air & (lots > 0.9 - 0.12 * strength)
    _draw_leaves(surface, view, np.column_stack([xs, ys, presence, seeds])[is_leaf], time)


def _draw_leaves(surface: Surface, view: View, leaves: Floats, time: float) -> None:
    for x, y, presence, seed in leaves.tolist():
        middle = complex(*view.point(x, y + 0.3 * math.sin(3.1 * time + seed)))
        half_length = cmath.rect(0.15 * view.scale * presence, 6 * time + seed)
        half_width = 0.55j * half_length * math.sin(9 * time + seed)
        corners = [middle + half_length, middle + half_width, middle - half_length]
        corners.append(middle - half_width)
        smooth_polygon(surface, _pixels(corners), LEAVES[int(seed) % len(LEAVES)])


@lru_cache(maxsize=48)
def _streak(length: int, blows_right: bool, curls: bool) -> Surface:
    """It thickens towards its head, so that a still picture shows which way it goes."""
    size = 2 * length  # drawn at twice the size
    large = Surface((size, 0.2 * size), pygame.SRCALPHA)
    large.fill((*WHITE, 0))
    path = [complex(0.9 * step / 20, 0.16 + 0.012 * math.sin(step / 3.2)) for step in range(21)]
    if curls:
        turns = (step / 14 for step in range(1, 15))
        path += [0.9 + 0.09j + cmath.rect(0.07 - 0.04 * t, math.pi / 2 - 5.5 * t) for t in turns]
    for index, (start, end) in enumerate(pairwise(path)):
        share = min((index + 1) / 20, 1)
        corners = bar_corners(start * size, end * size, 1 + 0.014 * size * share)
        pygame.draw.polygon(large, (*WHITE, round(255 * share)), _pixels(corners))
    streak = pygame.transform.smoothscale_by(large, 0.5)
    return streak if blows_right else pygame.transform.flip(streak, flip_x=True, flip_y=False)


def _draw_grass(
    surface: Surface, view: View, terrain: Terrain, palette: Palette, wind: Wind, time: float
) -> None:
    cells = scattered(view, GRASS_SPACING)
    xs = (cells + noise(cells, 11)) * GRASS_SPACING
    ys = terrain.height(xs)
    feet = view.points(np.column_stack([xs, ys - 0.05]))
    is_level = abs(terrain.height(xs + 0.2) - terrain.height(xs - 0.2)) < 0.35
    grows = is_level & (xs > wind.left) & (xs < wind.right) & (ys > terrain.water_level(xs))
    is_in_sight = (feet[:, 1] > 0) & (feet[:, 1] < view.height + view.scale)
    lengths = view.scale * (0.3 + 0.3 * noise(cells, 12))
    colour = mix(palette.edge, palette.ridge, 0.15)
    tufts = np.column_stack([xs, feet, lengths])[grows & is_in_sight]
    for x, column, row, length in tufts.tolist():
        lean = 1.1 * bend(wind.speed, x, time)
        foot = complex(column, row)
        outline = [foot - 0.16 * length]
        for fan in (-0.35, 0, 0.35):
            tip = foot + cmath.rect(length * (1 - abs(fan)), lean + fan - math.pi / 2)
            outline += [tip, foot + length * (0.3 * fan + 0.06)]
        smooth_polygon(surface, _pixels(outline), colour)


def _draw_windsock(
    surface: Surface, view: View, terrain: Terrain, x: float, speed: float, time: float
) -> None:
    foot = complex(*view.point(x, terrain.footing(x) - 0.2))
    reach = SOCK_HEIGHT * view.scale
    if not (-reach < foot.real < view.width + reach and 0 < foot.imag < view.height + reach):
        return
    mouth = foot - 1j * reach
    smooth_polygon(surface, _pixels(bar_corners(foot, mouth, 0.06 * view.scale)), TEXT)
    slackness = 1 - min(abs(speed) / STRONG, 1)
    side = math.copysign(1, speed)
    middle = mouth + 0.1j * view.scale
    rim = 0.25j * view.scale  # from its middle to its lower side
    for stripe in range(SOCK_STRIPES):
        flutter = 0.04 * stripe * math.sin((8 + 0.5 * abs(speed)) * time - 1.2 * stripe)
        droop = slackness * (0.15 + 0.28 * stripe) + flutter
        heading = complex(side * math.cos(droop), math.sin(droop))
        next_middle = middle + heading * STRIPE_LENGTH * view.scale
        next_rim = 1j * side * heading * (0.22 - 0.028 * stripe) * view.scale
        corners = [middle - rim, next_middle - next_rim, next_middle + next_rim, middle + rim]
        smooth_polygon(surface, _pixels(corners), SOCK[stripe % 2])
        middle, rim = next_middle, next_rim


def _pixels(points: Iterable[complex]) -> list[Point]:
    return [(point.real, point.imag) for point in points]
