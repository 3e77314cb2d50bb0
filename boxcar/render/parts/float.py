"""A float, as a tubby boat: a round hull under a domed cabin."""

import cmath
import math
from functools import lru_cache

from pygame import Surface

from boxcar.model.colour import Colour
from boxcar.render.brush import FRAME, STEEL, Brush, Disc, arc
from boxcar.render.parts.painter import (
    CREAM,
    OUTLINE,
    SIGNAL_RED,
    Painter,
    PlacedPart,
    Sketch,
    SketchPicture,
    shared_colour,
    shared_size,
)
from boxcar.render.theme import INK, WHITE, mix, rgb

GLASS = rgb("6fd0f5")
ROCKING = 0.3  # rad at most. It is round, so it can be shown upright however the car lies.

# Shapes are in radii from its centre. Only the ends of the deck stand out of its circle.
BOW = 1.42 + 0.46j
STERN = -1.14 + 0.3j
DECK = (BOW, 0.9 + 0.29j, 0.3 + 0.2j, -0.5 + 0.2j, STERN)
HULL = (*DECK, *arc(200, 328, steps=12))
GUNWALE = (*DECK, -1.1 + 0.12j, -0.5 + 0.02j, 0.3 + 0.02j, 0.9 + 0.11j, 1.29 + 0.25j)
WATERLINE = (*arc(200, 208, steps=1), cmath.rect(1, math.radians(332)), 0.98 - 0.33j)
KEEL = arc(208, 332, steps=12)
CABIN = arc(10, 170, steps=12, radius=0.95)
ROOF = arc(56, 124, steps=6, radius=0.95)
PORTHOLES = (-0.42 + 0.48j, 0.02 + 0.48j, 0.46 + 0.5j)
MAST = (0.9j, 1.42j)


class FloatPainter(Painter):
    def covers(self, placed: PlacedPart) -> list[Disc]:
        ends = _placed(placed, (BOW, STERN, MAST[1]))
        return [*super().covers(placed), *((end, 0.08) for end in ends)]

    def paint(self, brush: Brush, placed: PlacedPart) -> None:
        colour = placed.colour
        radius = placed.part.size
        flutter = 0.06j * math.sin(11 * placed.time + placed.part.slot)
        pennant = (1.42j, -0.5 + 1.27j + flutter, 1.12j)
        brush.shape(SIGNAL_RED, *_placed(placed, pennant))
        brush.line(FRAME, _placed(placed, MAST), 0.03)

        brush.outlined(CREAM, _placed(placed, CABIN), OUTLINE)
        brush.shape(colour, *_placed(placed, ROOF))
        for porthole in _placed(placed, PORTHOLES):
            brush.disc(FRAME, porthole, 0.17 * radius)
            brush.disc(GLASS, porthole, 0.12 * radius)

        brush.outlined(colour, _placed(placed, HULL), OUTLINE)
        brush.shape(mix(SIGNAL_RED, INK, 0.3), *_placed(placed, KEEL))
        brush.shape(WHITE, *_placed(placed, WATERLINE))
        brush.shape(mix(colour, INK, 0.5), *_placed(placed, GUNWALE))

    def paint_mounting(self, brush: Brush, placed: PlacedPart, mount: complex) -> None:
        """A large float hides its whole strut."""
        strut = mount - placed.centre
        if abs(strut) > placed.part.size:
            end = placed.centre + strut / abs(strut) * 0.9 * placed.part.size
            brush.bar(FRAME, mount, end, 0.12)
            brush.bar(STEEL, mount, end, 0.06)

    def sketch(self, surface: Surface, sketch: Sketch) -> None:
        radius = shared_size(sketch.part.size * sketch.scale)
        _picture(radius, shared_colour(sketch.colour)).draw(surface, sketch.centre)


@lru_cache(maxsize=256)
def _picture(radius: int, colour: Colour) -> SketchPicture:
    picture = SketchPicture(radius, reach=BOW.real)
    picture.shape(CREAM, CABIN, outlined=True)
    for porthole in PORTHOLES:
        picture.shape(GLASS, [porthole + point for point in arc(0, 315, steps=7, radius=0.16)])
    picture.shape(colour, HULL, outlined=True)
    picture.shape(SIGNAL_RED, KEEL)
    picture.shape(mix(colour, INK, 0.5), GUNWALE)
    return picture.finished()


def _placed(placed: PlacedPart, shape: tuple[complex, ...]) -> list[complex]:
    axes = cmath.rect(placed.part.size, ROCKING * placed.car_turn.imag)
    return [placed.centre + axes * point for point in shape]
