"""Avatars drawn from genes."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from boxcar.model.colour import Colour, from_hsv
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


@lru_cache(maxsize=48)
def face_picture(face: Face, size: int) -> Surface:
    """On a clear background."""
    eye, spacing, brow, thickness, tilt, nose, nostrils, mouth, smile, head, hue = face
    skin, unit = from_hsv(hue, 0.45, 0.98), 3 * size
    large = Surface((unit, unit), pygame.SRCALPHA)
    large.fill((*skin, 0))

    def oval(colour: Colour, x: float, y: float, width: float, height: float) -> None:
        area = (0.5 + x - width / 2, y - height / 2, width, height)
        pygame.draw.ellipse(large, colour, [side * unit for side in area])

    width = 0.74 + 0.16 * head
    for side in (-1, 1):
        oval(mix(skin, INK, 0.14), side * width / 2, 0.52, 0.1, 0.16)
    oval(skin, 0, 0.5, width, 0.94)
    for side in (-1, 1):
        x, across = side * (0.11 + 0.11 * spacing), 0.08 + 0.12 * eye
        oval(mix(skin, rgb("ff6b8a"), 0.3), side * 0.24, 0.62, 0.14, 0.09)
        oval(WHITE, x, 0.41, across, across * 1.1)
        oval(INK, x, 0.415, across * 0.55, across * 0.6)
        oval(WHITE, x + across * 0.1, 0.41 - across * 0.1, across * 0.17, across * 0.17)
        for step in range(-20, 21):
            along, pen = step / 20, 0.012 + 0.045 * thickness
            y = 0.36 - across / 2 - 0.09 * brow + 0.012 * along**2 + 0.06 * (tilt - 0.5) * along
            oval(mix(skin, INK, 0.8), x + side * 0.07 * along, y, pen, pen)
    oval(mix(skin, INK, 0.22), 0, 0.56, 0.05 + 0.11 * nostrils, 0.05 + 0.14 * nose)
    for step in range(-40, 41):
        bulge = math.cos(step / 80 * math.pi)
        y = 0.75 + (0.14 * smile - 0.05) * (bulge - 0.5)
        oval(
            rgb("7a1f3d"), step / 40 * (0.06 + 0.15 * mouth), y, 0.024, 0.024 + 0.05 * smile * bulge
        )
    return pygame.transform.smoothscale(large, (size, size))
