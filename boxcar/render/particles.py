"""Dust and sparks, worked out from the trace each time so that a replay can be scrubbed."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from boxcar.arrays import Floats
from boxcar.model.colour import Colour
from boxcar.model.trace import FRAME_RATE, BodyKind, Trace
from boxcar.render.car_appearance import CarAppearance
from boxcar.render.terrain import Terrain, noise
from boxcar.render.theme import GOLD, WHITE, Palette, mix
from boxcar.render.view import View

DUST_LIFE, SPARK_LIFE = 0.7, 0.3  # s
FADES = 8


def draw_particles(
    surface: Surface,
    view: View,
    terrain: Terrain,
    palette: Palette,
    appearance: CarAppearance,
    trace: Trace,
    time: float,
) -> None:
    last = min(int(time * FRAME_RATE), len(trace.poses) - 1, *trace.breaks.values())
    frames = np.arange(max(int((time - DUST_LIFE) * FRAME_RATE) + 1, 1), last + 1)
    if not len(frames):
        return
    poses, ages = trace.poses[frames], time - frames / FRAME_RATE
    rates = (poses - trace.poses[frames - 1]) * FRAME_RATE
    tyres = trace.positions(BodyKind.WHEEL)
    radii, centres = np.array([trace.bodies[at].radius for at in tyres]), poses[:, tyres]
    floor = terrain.height(centres[..., 0])
    spinning = abs(rates[:, tyres, 2]) * radii > 2
    rows, wheels = np.nonzero((abs(centres[..., 1] - floor) < 1.2 * radii + 0.03) & spinning)
    dust = np.column_stack([centres[rows, wheels, 0], floor[rows, wheels]])
    colour = mix(palette.topsoil, palette.horizon, 0.65)
    _draw_dust(surface, view, colour, dust, ages[rows], frames[rows] * 8.0 + wheels)
    corners = (poses[:, :1, 0] + 1j * poses[:, :1, 1]) + np.exp(
        1j * poses[:, :1, 2]
    ) * appearance.rim
    scraping = abs(corners.imag - terrain.height(corners.real)) < 0.15
    rows, tips = np.nonzero(scraping & ((abs(rates[:, 0, 0]) > 1.5) & (ages < SPARK_LIFE))[:, None])
    sparks = np.column_stack([corners.real[rows, tips], corners.imag[rows, tips] - 0.08])
    _draw_sparks(surface, view, sparks, ages[rows], frames[rows] * 8.0 + tips)


def _draw_dust(
    surface: Surface, view: View, colour: Colour, origins: Floats, ages: Floats, seeds: Floats
) -> None:
    drift = np.column_stack([-0.4 - 1.4 * noise(seeds, 1), 0.3 + 1.2 * noise(seeds, 2)])
    places = view.points(origins + drift * ages[:, None]).tolist()
    for (x, y), age, size in zip(
        places, (ages / DUST_LIFE).tolist(), noise(seeds, 3).tolist(), strict=True
    ):
        if size > 0.35 and 0 < x < view.width and 0 < y < view.height:
            radius = max(1, round(view.scale * size * (0.08 + 0.24 * age)))
            surface.blit(_puff(radius, colour, int(age * FADES)), (x - radius, y - radius))


def _draw_sparks(
    surface: Surface, view: View, origins: Floats, ages: Floats, seeds: Floats
) -> None:
    for salt in range(0, 6, 2) if len(origins) else ():
        velocity = np.column_stack([1 - 6 * noise(seeds, salt), 1 + 4 * noise(seeds, salt + 1)])
        tails, heads = (
            view.points(origins + velocity * age[:, None] - np.outer(age**2, (0, 6))).tolist()
            for age in (ages, ages + 0.04)
        )
        for tail, head, age in zip(tails, heads, ages.tolist(), strict=True):
            if 0 < head[0] < view.width and 0 < head[1] < view.height:
                colour = mix(WHITE, GOLD, min(1, 0.4 + 2 * age / SPARK_LIFE))
                pygame.draw.aaline(surface, colour, tail, head, max(1, round(view.scale / 36)))


@lru_cache(maxsize=256)
def _puff(radius: int, colour: Colour, fade: int) -> Surface:
    puff = Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA)
    puff.fill((*colour, 0))
    pygame.draw.aacircle(puff, colour, (radius, radius), radius)
    puff.set_alpha(max(0, round(150 * (1 - fade / FADES))))
    return puff
