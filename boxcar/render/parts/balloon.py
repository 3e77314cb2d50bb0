"""A striped balloon on its rope, and the shreds that it bursts into."""

import cmath
import math
import random
from functools import lru_cache

import pygame
from pygame import Surface

from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.colour import Colour
from boxcar.render.brush import FRAME, STEEL, Brush, Disc, arc
from boxcar.render.parts.painter import (
    CREAM,
    OUTLINE,
    Painter,
    PlacedPart,
    Sketch,
    SketchPicture,
    shared_colour,
    shared_size,
)
from boxcar.render.theme import INK, WHITE, mix, rgb

ROPE_COLOUR = rgb("4a3526")
SWAY = 0.035  # rad either way, on top of the lean that the trace gives
# Shapes are in radii from its centre. Only the neck stands out of its circle.
NECK = 0.2 - 1.22j
RIGHT_SIDE = (NECK, *arc(-48, 90, steps=14))
SKIRT = (NECK, 0.17 - 1.33j, -0.17 - 1.33j, -NECK.conjugate())
RING = -1.62j  # where its lines meet the rope
GORE_WIDTHS = (1.0, 0.86, 0.56, 0.2)  # of the whole; each is drawn over the wider ones
SHREDS = 16
SHRED_SECONDS = 1.6
FLASH_SECONDS = 0.16


def _gore(width: float) -> list[complex]:
    right = [complex(width * point.real, point.imag) for point in RIGHT_SIDE]
    return right + [-point.conjugate() for point in reversed(right)]


GORES = [_gore(width) for width in GORE_WIDTHS]


class BalloonPainter(Painter):
    def covers(self, placed: PlacedPart) -> list[Disc]:
        return [(placed.centre, placed.part.size + 0.14), (_knot(placed), 0.1)]

    def paint_behind(self, brush: Brush, placed: PlacedPart) -> None:
        knot = _knot(placed)
        centre, axes = _swayed(placed)
        ring = centre + axes * RING
        ripple = 0.03 * placed.turn * math.sin(4.3 * placed.time + placed.part.slot)
        rope = [
            knot + (ring - knot) * step / 6 + ripple * math.sin(math.pi * step / 6)
            for step in range(7)
        ]
        brush.line(ROPE_COLOUR, rope, 0.045)
        for corner in SKIRT[1:3]:
            brush.bar(ROPE_COLOUR, ring, centre + axes * corner, 0.03)
        brush.disc(FRAME, ring, 0.055)

        colour = placed.colour
        brush.outlined(mix(colour, INK, 0.5), [centre + axes * point for point in SKIRT], OUTLINE)
        shades = (mix(CREAM, INK, 0.16), mix(colour, INK, 0.08), CREAM, mix(colour, WHITE, 0.1))
        outer, *inner = ([centre + axes * point for point in gore] for gore in GORES)
        brush.outlined(shades[0], outer, OUTLINE)
        for shade, gore in zip(shades[1:], inner, strict=True):
            brush.shape(shade, *gore)
        shine = [centre + placed.part.size * point for point in arc(28, 58, steps=4, radius=0.82)]
        brush.line(WHITE, shine, 0.07 * placed.part.size)

    def paint(self, brush: Brush, placed: PlacedPart) -> None:
        """All of it is behind the car."""

    def paint_mounting(self, brush: Brush, placed: PlacedPart, mount: complex) -> None:
        knot = _knot(placed)
        brush.bar(FRAME, mount, knot, 0.08)
        for end in (mount, knot):
            brush.disc(FRAME, end, 0.07)
            brush.disc(STEEL, end, 0.038)

    def paint_debris(self, brush: Brush, placed: PlacedPart, age: float) -> None:
        size = placed.part.size
        left = 1 - age / SHRED_SECONDS  # of each shred's size
        if left <= 0:
            return
        if age < FLASH_SECONDS:
            reach = size * (0.9 + 2.5 * age)
            spikes = arc(0, 360, steps=20, radius=reach)
            star = [point * (0.55 if index % 2 else 1) for index, point in enumerate(spikes)]
            alpha = round(230 * (1 - age / FLASH_SECONDS))
            brush.tint(WHITE, alpha, [placed.centre + point for point in star])
        chance = random.Random(placed.part.slot)  # so that a shred flies alike in every picture
        flown = 1 - math.exp(-7 * age)
        for shred in range(SHREDS):
            reach = size * (0.7 + flown * chance.uniform(0.1, 0.9))
            fallen = 1j * chance.uniform(0.15, 0.4) * age**2
            middle = placed.centre + cmath.rect(reach, math.tau * shred / SHREDS) - fallen
            axes = cmath.rect(0.3 * size * math.sqrt(left), shred + age * chance.uniform(-9, 9))
            corners = [middle + axes * point for point in (1, 0.1 + 0.45j, -0.8 + 0.2j, -0.3j)]
            brush.outlined(placed.colour if shred % 3 else CREAM, corners, 0.015)

    def sketch(self, surface: Surface, sketch: Sketch) -> None:
        part = sketch.part
        assert isinstance(part, Balloon)
        downwards = cmath.rect(1, sketch.angle - math.pi / 2)
        rope = sketch.pixels([downwards * part.size, downwards * part.tether])
        pygame.draw.lines(surface, ROPE_COLOUR, False, [*rope, sketch.mount])
        radius = shared_size(part.size * sketch.scale)
        _picture(radius, shared_colour(sketch.colour)).draw(surface, sketch.centre)


def _knot(placed: PlacedPart) -> complex:
    assert isinstance(placed.part, Balloon)
    return placed.centre - 1j * placed.turn * placed.part.tether


def _swayed(placed: PlacedPart) -> tuple[complex, complex]:
    """Its centre, and what turns and scales a shape in radii to fit it."""
    knot = _knot(placed)
    sway = cmath.rect(1, SWAY * math.sin(1.9 * placed.time + 2.4 * placed.part.slot))
    return knot + (placed.centre - knot) * sway, placed.turn * sway * placed.part.size


@lru_cache(maxsize=512)
def _picture(radius: int, colour: Colour) -> SketchPicture:
    picture = SketchPicture(radius, reach=-NECK.imag)
    cloth = mix(colour, INK, 0.15)
    for shade, gore in zip((CREAM, cloth, CREAM, cloth), GORES, strict=True):
        picture.shape(shade, gore, outlined=gore is GORES[0])
    return picture.finished()
