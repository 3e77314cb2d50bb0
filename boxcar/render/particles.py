"""Dust and sparks, worked out from the trace each time so that a replay can be scrubbed."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from boxcar.arrays import Floats, Ints
from boxcar.model.colour import Colour
from boxcar.model.trace import FRAME_RATE, BodyKind, Trace
from boxcar.render.car_appearance import CarAppearance
from boxcar.render.terrain import Terrain, noise
from boxcar.render.theme import GOLD, WHITE, Palette, mix
from boxcar.render.view import View

DUST_LIFE = 0.7  # s
SPARK_LIFE = 0.3  # s
FADES = 8


class Particles(NamedTuple):
    """Each array has a row for each particle."""

    origins: Floats  # x and y
    ages: Floats  # s
    seeds: Floats  # for `noise`, so that a particle flies the same way in every picture


def draw_particles(
    surface: Surface,
    view: View,
    terrain: Terrain,
    palette: Palette,
    appearance: CarAppearance,
    trace: Trace,
    time: float,
) -> None:
    first = max(int((time - DUST_LIFE) * FRAME_RATE) + 1, 1)
    last = min(int(time * FRAME_RATE), len(trace.poses) - 1, *trace.breaks.values())
    frames = np.arange(first, last + 1)
    if not len(frames):
        return
    ages = time - frames / FRAME_RATE
    dust_colour = mix(palette.topsoil, palette.horizon, 0.65)
    _draw_dust(surface, view, dust_colour, _dust(terrain, trace, frames, ages))
    _draw_sparks(surface, view, _sparks(terrain, appearance, trace, frames, ages))


def _rates(trace: Trace, frames: Ints) -> Floats:
    """How fast each body's x, y and angle change in these frames."""
    rates: Floats = (trace.poses[frames] - trace.poses[frames - 1]) * FRAME_RATE
    return rates


def _dust(terrain: Terrain, trace: Trace, frames: Ints, ages: Floats) -> Particles:
    """A puff for each of these frames in which a wheel spins on the ground."""
    tyres = trace.positions(BodyKind.WHEEL)
    radii = np.array([trace.bodies[at].radius for at in tyres])
    centres = trace.poses[frames][:, tyres]
    floor = terrain.height(centres[..., 0])
    is_touching = abs(centres[..., 1] - floor) < 1.2 * radii + 0.03
    is_spinning = abs(_rates(trace, frames)[:, tyres, 2]) * radii > 2
    is_dry = floor > terrain.water_level(centres[..., 0])
    rows, wheels = np.nonzero(is_touching & is_spinning & is_dry)
    origins = np.column_stack([centres[rows, wheels, 0], floor[rows, wheels]])
    return Particles(origins, ages[rows], seeds=frames[rows] * 8.0 + wheels)


def _sparks(
    terrain: Terrain, appearance: CarAppearance, trace: Trace, frames: Ints, ages: Floats
) -> Particles:
    """A burst for each of these frames in which a corner of the body scrapes along the ground."""
    chassis = trace.poses[frames, :1]
    hubs = chassis[..., 0] + 1j * chassis[..., 1]
    turns = np.exp(1j * chassis[..., 2])
    corners = hubs + turns * appearance.rim
    is_scraping = abs(corners.imag - terrain.height(corners.real)) < 0.15
    is_moving = abs(_rates(trace, frames)[:, 0, 0]) > 1.5
    is_alight = is_moving & (ages < SPARK_LIFE)
    is_dry = corners.imag > terrain.water_level(corners.real)
    rows, tips = np.nonzero(is_scraping & is_dry & is_alight[:, None])
    origins = np.column_stack([corners.real[rows, tips], corners.imag[rows, tips] - 0.08])
    return Particles(origins, ages[rows], seeds=frames[rows] * 8.0 + tips)


def _draw_dust(surface: Surface, view: View, colour: Colour, dust: Particles) -> None:
    origins, ages, seeds = dust
    drift = np.column_stack([-0.4 - 1.4 * noise(seeds, 1), 0.3 + 1.2 * noise(seeds, 2)])
    places = view.points(origins + drift * ages[:, None]).tolist()
    shares_of_life = (ages / DUST_LIFE).tolist()
    sizes = noise(seeds, 3).tolist()
    for (x, y), lived, size in zip(places, shares_of_life, sizes, strict=True):
        if size > 0.35 and 0 < x < view.width and 0 < y < view.height:
            radius = max(1, round(view.scale * size * (0.08 + 0.24 * lived)))
            surface.blit(puff(radius, colour, int(lived * FADES)), (x - radius, y - radius))


def _draw_sparks(surface: Surface, view: View, sparks: Particles) -> None:
    origins, ages, seeds = sparks
    if not len(origins):
        return
    width = max(1, round(view.scale / 36))
    for salt in (0, 2, 4):  # three sparks to a burst
        velocities = np.column_stack([1 - 6 * noise(seeds, salt), 1 + 4 * noise(seeds, salt + 1)])
        tails = view.points(_flown(origins, velocities, ages)).tolist()
        heads = view.points(_flown(origins, velocities, ages + 0.04)).tolist()
        for tail, head, age in zip(tails, heads, ages.tolist(), strict=True):
            if 0 < head[0] < view.width and 0 < head[1] < view.height:
                colour = mix(WHITE, GOLD, min(1, 0.4 + 2 * age / SPARK_LIFE))
                pygame.draw.aaline(surface, colour, tail, head, width)


def _flown(origins: Floats, velocities: Floats, ages: Floats) -> Floats:
    fall = np.outer(ages**2, (0, 6))
    places: Floats = origins + velocities * ages[:, None] - fall
    return places


@lru_cache(maxsize=256)
def puff(radius: int, colour: Colour, fade: int) -> Surface:
    image = Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA)
    image.fill((*colour, 0))
    pygame.draw.aacircle(image, colour, (radius, radius), radius)
    image.set_alpha(max(0, round(150 * (1 - fade / FADES))))
    return image
