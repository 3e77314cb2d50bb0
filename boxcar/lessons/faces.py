"""Avatars drawn from genes."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from boxcar.model.colour import Colour, from_hsv
from boxcar.model.geometry import Point
from boxcar.render.theme import INK, WHITE, mix, rgb
from boxcar.search.gene_layout import Layout
from boxcar.search.options import SearchOptions

GENES = (
    "eye size",
    "eye spacing",
    "eyebrow height",
    "eyebrow thickness",
    "eyebrow tilt",
    "nose length",
    "nose width",
    "mouth width",
    "smile",
    "head width",
    "colour",
)
LAYOUT = Layout(len(GENES))
OPTIONS = SearchOptions("ga", crossover_rate=1.0, mutation_rate=0.25, mutation_size=0.2)
Face = tuple[float, ...]
OVERSAMPLING = 3  # a face is drawn this many times too large and shrunk, for smooth edges
SIDES = (-1, 1)  # left and right
BLUSH = rgb("ff6b8a")
LIPS = rgb("7a1f3d")


@lru_cache(maxsize=48)
def face_picture(face: Face, size: int) -> Surface:
    """On a clear background."""
    genes = dict(zip(GENES, face, strict=True))
    skin = from_hsv(genes["colour"], 0.45, 0.98)
    picture = Surface((OVERSAMPLING * size, OVERSAMPLING * size), pygame.SRCALPHA)
    picture.fill((*skin, 0))
    _draw_head(picture, genes, skin)
    for side in SIDES:
        _oval(picture, mix(skin, BLUSH, 0.3), centre=(side * 0.24, 0.62), size=(0.14, 0.09))
        _draw_eye_and_brow(picture, genes, skin, side)
    nose = (0.05 + 0.11 * genes["nose width"], 0.05 + 0.14 * genes["nose length"])
    _oval(picture, mix(skin, INK, 0.22), centre=(0, 0.56), size=nose)
    _draw_mouth(picture, genes)
    return pygame.transform.smoothscale(picture, (size, size))


def _draw_head(picture: Surface, genes: dict[str, float], skin: Colour) -> None:
    width = 0.74 + 0.16 * genes["head width"]
    ear_colour = mix(skin, INK, 0.14)
    for side in SIDES:
        _oval(picture, ear_colour, centre=(side * width / 2, 0.52), size=(0.1, 0.16))
    _oval(picture, skin, centre=(0, 0.5), size=(width, 0.94))


def _draw_eye_and_brow(picture: Surface, genes: dict[str, float], skin: Colour, side: int) -> None:
    x = side * (0.11 + 0.11 * genes["eye spacing"])
    width = 0.08 + 0.12 * genes["eye size"]
    _oval(picture, WHITE, centre=(x, 0.41), size=(width, width * 1.1))
    _oval(picture, INK, centre=(x, 0.415), size=(width * 0.55, width * 0.6))
    glint = (x + width * 0.1, 0.41 - width * 0.1)
    _oval(picture, WHITE, centre=glint, size=(width * 0.17, width * 0.17))

    # The brow is a row of dots.
    hair = mix(skin, INK, 0.8)
    dot = 0.012 + 0.045 * genes["eyebrow thickness"]
    middle_y = 0.36 - width / 2 - 0.09 * genes["eyebrow height"]
    slope = 0.06 * (genes["eyebrow tilt"] - 0.5)
    for step in range(-20, 21):
        along = step / 20
        y = middle_y + 0.012 * along**2 + slope * along
        _oval(picture, hair, centre=(x + side * 0.07 * along, y), size=(dot, dot))


def _draw_mouth(picture: Surface, genes: dict[str, float]) -> None:
    """A row of dots, which are taller in the middle of a smile."""
    smile = genes["smile"]
    half_width = 0.06 + 0.15 * genes["mouth width"]
    for step in range(-40, 41):
        bulge = math.cos(step / 80 * math.pi)
        x = step / 40 * half_width
        y = 0.75 + (0.14 * smile - 0.05) * (bulge - 0.5)
        _oval(picture, LIPS, centre=(x, y), size=(0.024, 0.024 + 0.05 * smile * bulge))


def _oval(picture: Surface, colour: Colour, centre: Point, size: Point) -> None:
    """Measured in shares of the picture: x from its middle, and y from its top."""
    x, y = centre
    width, height = size
    area = (0.5 + x - width / 2, y - height / 2, width, height)
    pygame.draw.ellipse(picture, colour, [share * picture.width for share in area])
