"""Still pictures of cars, for galleries, family lines and reports."""

import math
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from boxcar.model.car.genome import Genome
from boxcar.model.car.parts.float import Float
from boxcar.model.colour import Colour
from boxcar.render import theme
from boxcar.render.canvas import Canvas, stroke
from boxcar.render.car import portrait
from boxcar.render.car_appearance import appearance_of
from boxcar.render.sky import gradient

CARD_METRES = 3.6  # of height; one scale for all cars, so that their sizes can be compared


@lru_cache(maxsize=128)
def car_picture(genome: Genome, family: str, size: tuple[int, int]) -> Surface:
    """The car standing on its track's ground, against its sky. A boat is in its lake."""
    palette = theme.palette_for(family)
    width, height = size
    picture = gradient(palette, size).copy()
    ground = round(0.86 * height)
    picture.fill(palette.topsoil, (0, ground, width, height))
    picture.fill(palette.edge, (0, ground, width, max(2, round(0.04 * height))))
    room = (round(0.94 * width), round(0.82 * height))
    car = portrait(genome, room, height / CARD_METRES)
    solid = car.get_bounding_rect(min_alpha=100)
    picture.blit(car, ((width - car.width) / 2, ground + 1 - solid.bottom))
    if family == "lake" and appearance_of(genome).design.parts_of(Float):
        _flood(picture, level=ground - round(0.2 * solid.h))
    return picture


def _flood(picture: Surface, level: int) -> None:
    """Clear water with small waves, from this row of pixels down."""
    width, height = picture.get_size()
    waves = [(x, level + 0.012 * height * math.sin(28 * x / height)) for x in range(width + 1)]
    water = Surface((width, height), pygame.SRCALPHA)
    pygame.draw.polygon(water, (*theme.WATER, 150), [*waves, (width, height), (0, height)])
    picture.blit(water, (0, 0))
    stroke(picture, waves, theme.FOAM, height / 120)


def draw_car_picture(
    canvas: Canvas, area: FRect, genome: Genome, family: str, around: Colour = theme.PANEL
) -> None:
    with canvas.rounded(area, around, radius=min(10, area.h / 8)) as part:
        part.surface.blit(car_picture(genome, family, part.surface.get_size()), (0, 0))
