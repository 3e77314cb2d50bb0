"""A propeller on its gearbox. Its disc is seen almost edge on, and blurs as it turns."""

import cmath
import math

import pygame
from pygame import Surface

from boxcar.model.car.parts.propeller import SHAFT
from boxcar.render.brush import FRAME, STEEL, Brush, Disc, arc
from boxcar.render.haze import hazy, strut_width
from boxcar.render.parts.painter import OUTLINE, SIGNAL_RED, Painter, PlacedPart, Sketch
from boxcar.render.theme import GOLD, INK, WHITE, mix, rgb

WOOD = rgb("c9803f")
FULL_SPIN = 30.0  # rad/s in a trace, at full throttle
FORESHORTENING = 0.24  # the width of its disc, as a share of the height
CIRCLE = arc(0, 360, steps=24)
# A blade's shapes are in radii, with the real axis along it.
BLADE = (0.04j, 0.25 + 0.06j, 0.6 + 0.14j, 0.88 + 0.11j, 1, 0.88 - 0.09j, 0.55 - 0.11j, -0.04j)
BLADE_TIP = (0.78 + 0.12j, 0.88 + 0.11j, 1, 0.88 - 0.09j, 0.78 - 0.1j)
# These are in metres from the blades, with the real axis pointing away from the gearbox.
SPINNER = (-0.05 + 0.11j, 0.08 + 0.1j, 0.18 + 0.05j, 0.23, 0.18 - 0.05j, 0.08 - 0.1j, -0.05 - 0.11j)
COWLING = (
    *(-0.1 + 0.13j, -0.16 + 0.18j, -0.4 + 0.17j, -0.56 + 0.07j),
    *(-0.56 - 0.07j, -0.4 - 0.17j, -0.16 - 0.18j, -0.1 - 0.13j),
)


def throttle_shown(spin: float) -> float:
    """From 0 to 1, for blades that turn at this many rad/s."""
    return min(abs(spin) / FULL_SPIN, 1.0)


class PropellerPainter(Painter):
    def covers(self, placed: PlacedPart) -> list[Disc]:
        across = 1j * _shaft(placed) * placed.part.size
        tips = [(placed.centre + side * across, 0.22) for side in (-1, 1)]
        return [(placed.centre, 0.62), *tips]

    def paint(self, brush: Brush, placed: PlacedPart) -> None:
        throttle = throttle_shown(placed.spin)
        phase = cmath.phase(placed.turn) if throttle else 0.0  # at rest it shows its whole length
        if throttle:
            _paint_blur(brush, placed, phase, throttle)
        for blade in (phase, phase + math.pi):
            _paint_blade(brush, placed, blade)

    def paint_mounting(self, brush: Brush, placed: PlacedPart, mount: complex) -> None:
        centre = placed.centre
        outwards = (centre - mount) / SHAFT
        brush.outlined(placed.colour, [centre + outwards * point for point in COWLING], OUTLINE)
        brush.bar(STEEL, centre - 0.11 * outwards, centre - 0.19 * outwards, 0.28)
        for side in (-0.07j, 0, 0.07j):
            vent = [centre + outwards * (back + side) for back in (-0.27, -0.42)]
            brush.line(mix(placed.colour, INK, 0.6), vent, 0.028)
        brush.outlined(SIGNAL_RED, [centre + outwards * point for point in SPINNER], OUTLINE)

    def paint_debris(self, brush: Brush, placed: PlacedPart, age: float) -> None:
        self.paint(brush, placed)
        brush.disc(FRAME, placed.centre, 0.11)
        brush.disc(SIGNAL_RED, placed.centre, 0.08)

    def sketch(self, surface: Surface, sketch: Sketch) -> None:
        across = cmath.rect(sketch.part.size, sketch.car_angle + sketch.part.angle + math.pi / 2)
        tip = across * math.cos(sketch.angle)
        ends = sketch.pixels([across, -across, tip, -tip])
        width = strut_width(sketch.scale)
        pygame.draw.line(surface, WHITE, ends[0], ends[1], width // 2)
        pygame.draw.line(surface, WOOD, ends[2], ends[3], width)
        pygame.draw.line(surface, hazy(FRAME, sketch.haze), sketch.mount, sketch.centre, 2 * width)


def _shaft(placed: PlacedPart) -> complex:
    """The way that it pushes."""
    return placed.car_turn * cmath.rect(1, placed.part.angle)


def _on_disc(point: complex) -> complex:
    """Where a point of the blades' circle is seen, with the real axis along the shaft."""
    return complex(FORESHORTENING * point.imag, point.real)


def _paint_blur(brush: Brush, placed: PlacedPart, phase: float, throttle: float) -> None:
    axes = _shaft(placed) * placed.part.size
    rim = [placed.centre + axes * _on_disc(point) for point in CIRCLE]
    brush.tint(WHITE, round(120 * throttle), rim)
    for blade in (phase, phase + math.pi):
        trail = [blade - 0.05 * placed.spin * step / 6 for step in range(7)]
        path = [placed.centre + axes * _on_disc(cmath.rect(0.96, angle)) for angle in trail]
        brush.tint(WOOD, 120, [placed.centre, *path])
        brush.line(GOLD, path, 0.035)


def _paint_blade(brush: Brush, placed: PlacedPart, phase: float) -> None:
    to_tip = _shaft(placed) * placed.part.size * _on_disc(cmath.rect(1, phase))
    sideways = 1j * to_tip / abs(to_tip) * (0.35 + 0.55 * placed.part.size)

    def placed_shape(shape: tuple[complex, ...]) -> list[complex]:
        return [placed.centre + to_tip * point.real + sideways * point.imag for point in shape]

    brush.outlined(WOOD, placed_shape(BLADE), 0.7 * OUTLINE)
    brush.shape(GOLD, *placed_shape(BLADE_TIP))
