"""A wing, seen from a little above: an aerofoil at the root, and a half to either side of it."""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from boxcar.model.car.parts.part import Part
from boxcar.render.brush import FRAME, STEEL, Brush, Disc, arc
from boxcar.render.parts.painter import (
    CREAM,
    OUTLINE,
    SIGNAL_RED,
    Painter,
    PlacedPart,
    Sketch,
    SketchPicture,
    shared_size,
)
from boxcar.render.theme import INK, WHITE, mix, rgb

ROUNDEL = ((rgb("24489c"), 1.0), (WHITE, 0.68), (SIGNAL_RED, 0.36))  # colours and their radii
CIRCLE = arc(0, 360, steps=16)
SWEEP = 0.75  # half-chords by which a tip lies behind the root
TAPER = 0.55  # of its chord that it has lost at a tip
NEAR = -1.0  # the near tip's place along the span; the root is at 0
FAR = 0.85
SKETCHED_POSES = 48  # pictures of a sketched wing in a whole turn
STATIONS = [-math.cos(math.pi * step / 10) for step in range(11)]  # close together at the edges


class Planform(NamedTuple):
    """Finds places on a wing, in metres from its centre."""

    chord: complex  # from its centre to one edge
    facing: float  # 1 if that edge leads, -1 if it trails, and between them when it is upright
    half_span: float  # m, foreshortened

    @classmethod
    def of(cls, part: Part, car_turn: complex) -> "Planform":
        return cls.along(car_turn * cmath.rect(1, part.angle), part.size)

    @classmethod
    def along(cls, direction: complex, size: float) -> "Planform":
        """A plate works either way round, so its leading edge is whichever is to the right."""
        facing = min(max(4 * direction.real, -1), 1)
        return cls(direction * size, facing, half_span=0.3 + 0.42 * size)

    def at(self, along: float, span: float) -> complex:
        """`along` runs from -1 to 1 across the chord."""
        out = abs(span)
        forward = along * (1 - TAPER * out) - SWEEP * out * self.facing
        upward = 1j * self.chord / abs(self.chord) * self.facing
        return self.chord * forward + upward * span * self.half_span

    def strip(self, inner: float, outer: float) -> list[complex]:
        """The whole chord, between two places along the span."""
        return [self.at(1, inner), self.at(1, outer), self.at(-1, outer), self.at(-1, inner)]

    def half(self, tip: float) -> list[complex]:
        """From the root to a rounded tip."""
        rounded = [(1, 0.8), (0.75, 0.94), (0.2, 1), (-0.6, 1), (-1, 0.9)]
        corners = [(1, 0), *rounded, (-1, 0)]
        return [self.at(along, share * tip) for along, share in corners]

    def aerofoil(self) -> list[complex]:
        upward = 1j * self.chord / abs(self.chord)
        forwards = (1 + self.facing) / 2
        top = []
        underside = []
        for along in STATIONS:
            thickness = forwards * _thickness(along) + (1 - forwards) * _thickness(-along)
            middle = self.chord * along + upward * 0.04 * self.facing * (1 - along**2)
            top.append(middle + upward * thickness)
            underside.append(middle - upward * thickness)
        return top + underside[::-1]


def _thickness(along: float) -> float:
    """In metres either side: blunt at the leading edge, which is at 1, and sharp at the other."""
    behind = (1 - along) / 2
    return 0.29 * math.sqrt(behind) * (1 - behind)


class WingPainter(Painter):
    def covers(self, placed: PlacedPart) -> list[Disc]:
        wing = Planform.of(placed.part, placed.car_turn)
        corners = wing.strip(0, NEAR) + wing.strip(0, FAR)
        return [(placed.centre + corner, 0.16) for corner in corners]

    def paint_behind(self, brush: Brush, placed: PlacedPart) -> None:
        _paint_half(brush, placed, FAR, shade=0.2)

    def paint(self, brush: Brush, placed: PlacedPart) -> None:
        _paint_half(brush, placed, NEAR, shade=0.0)
        wing = Planform.of(placed.part, placed.car_turn)
        brush.outlined(placed.colour, _moved(wing.aerofoil(), placed), OUTLINE)
        shine = [wing.chord * (0.7 * wing.facing) + 0.06j, wing.chord * -0.1 * wing.facing + 0.08j]
        brush.line(mix(placed.colour, WHITE, 0.55), _moved(shine, placed), 0.035)

    def paint_mounting(self, brush: Brush, placed: PlacedPart, mount: complex) -> None:
        brush.disc(FRAME, mount, 0.055)
        brush.disc(STEEL, mount, 0.03)

    def sketch(self, surface: Surface, sketch: Sketch) -> None:
        angle = sketch.car_angle + sketch.part.angle
        pose = round(angle / math.tau * SKETCHED_POSES) % SKETCHED_POSES
        _picture(shared_size(sketch.part.size * sketch.scale), pose).draw(surface, sketch.centre)


@lru_cache(maxsize=1024)
def _picture(half_chord: int, pose: int) -> SketchPicture:
    """Wings of every size share one shape, and so their pictures. `half_chord` is in pixels."""
    wing = Planform.along(cmath.rect(1, math.tau * pose / SKETCHED_POSES), size=1.0)
    picture = SketchPicture(half_chord, reach=max(map(abs, wing.half(NEAR))))
    for tip, cloth in ((FAR, mix(CREAM, INK, 0.2)), (NEAR, CREAM)):
        picture.shape(cloth, wing.half(tip), outlined=True)
        picture.shape(SIGNAL_RED, wing.strip(0.6 * tip, 0.8 * tip))
    return picture.finished()


def _paint_half(brush: Brush, placed: PlacedPart, tip: float, shade: float) -> None:
    wing = Planform.of(placed.part, placed.car_turn)
    cloth = mix(CREAM, INK, shade)
    brush.outlined(cloth, _moved(wing.half(tip), placed), OUTLINE)
    stripe = wing.strip(0.7 * tip, 0.82 * tip)
    brush.shape(mix(placed.colour, INK, shade), *_moved(stripe, placed))
    hinge = [wing.at(-0.62 * wing.facing, share * tip) for share in (0, 0.7)]
    brush.line(mix(cloth, INK, 0.35), _moved(hinge, placed), 0.02)
    middle = wing.at(0, 0.43 * tip)
    rim = [wing.at(0.34 * at.real, (0.43 + 0.24 * at.imag) * tip) - middle for at in CIRCLE]
    for colour, share in ROUNDEL:
        ring = [placed.centre + middle + share * offset for offset in rim]
        brush.shape(mix(colour, INK, shade), *ring)


def _moved(offsets: list[complex], placed: PlacedPart) -> list[complex]:
    return [placed.centre + offset for offset in offsets]
