"""Bridges, see-saws and loose things, where a drive has left them."""

import cmath
from bisect import bisect
from itertools import pairwise

import pygame
from pygame import Surface

from boxcar.model.colour import Colour
from boxcar.model.trace import BodyKind, Trace, TraceBody
from boxcar.model.track.obstacle_bodies import Assembly, assemblies
from boxcar.model.track.obstacles import WIDEST_BRIDGE
from boxcar.render.brush import FRAME, STEEL, Brush, brush_around, placed_at
from boxcar.render.canvas import smooth_polygon, stroke
from boxcar.render.terrain import Terrain
from boxcar.render.theme import INK, WHITE, mix, rgb
from boxcar.render.view import View

MOVED_AT_MOST = 60.0  # m that a loose thing is looked for from where it began
ROPE, POST, RINGS = rgb("f0dcb0"), rgb("5e4028"), rgb("e8c48e")
RAIL_HEIGHT = 0.95  # m
Placed = tuple[TraceBody, complex, complex]


def draw_obstacles(
    surface: Surface, view: View, terrain: Terrain, trace: Trace | None, time: float
) -> None:
    left, right = view.span(MOVED_AT_MOST)
    everything = assemblies(terrain.track)
    first, last = (bisect(everything, x, key=lambda each: each.left) for x in (left, right))
    for assembly in everything[first:last]:
        bodies = []
        for shape, pose, *_ in assembly.bodies:
            moved = trace.obstacle_pose(shape.part, time) if trace else None
            bodies.append((shape, *placed_at(pose if moved is None else moved.tolist())))
        if (
            assembly.hinges
            and abs(assembly.left - view.x) > view.span()[1] - view.x + WIDEST_BRIDGE
        ):
            continue
        if len(assembly.hinges) > 1:
            _draw_bridge(surface, view, assembly, bodies)
        elif assembly.hinges:
            _draw_seesaw(surface, view, terrain, bodies[0])
        else:
            _draw_loose(surface, view, *bodies[0])


def _draw_bridge(surface: Surface, view: View, bridge: Assembly, planks: list[Placed]) -> None:
    joints = [centre + turn * complex(*body.corners[0]) for body, centre, turn in planks]
    joints.append(complex(*bridge.hinges[-1]))
    rail = [view.point(at.real, at.imag + RAIL_HEIGHT) for at in joints]
    stroke(surface, rail, ROPE, view.scale * 0.045)
    for index, (at, top) in enumerate(zip(joints, rail, strict=True)):
        if index in (0, len(planks)):
            _flat(surface, view, POST, _bar(at - 0.4j, at + 1.15j, 0.18))
        else:
            pygame.draw.aaline(surface, ROPE, view.point(at.real, at.imag), top)
    for body, centre, turn in planks:
        start, end = (centre + turn * complex(*corner) for corner in body.corners)
        _flat(surface, view, FRAME, _bar(start, end, 2 * body.radius))
        for board in range(3):
            a, b = (start + (end - start) * (board + share) / 3 for share in (0.05, 0.95))
            shade = mix(body.colour, INK, 0.07 * ((board + body.part) % 3))
            _flat(surface, view, shade, _bar(a, b, 2 * body.radius - 0.07))


def _draw_seesaw(surface: Surface, view: View, terrain: Terrain, plank: Placed) -> None:
    body, pivot, turn = plank
    feet = [
        complex(x, float(terrain.height(x)) - 0.1) for x in (pivot.real - 0.55, pivot.real + 0.55)
    ]
    for foot in feet:
        _flat(surface, view, mix(STEEL, INK, 0.45), _bar(pivot, foot, 0.15))
    _flat(
        surface,
        view,
        mix(STEEL, INK, 0.45),
        _bar((pivot + 2 * feet[0]) / 3, (pivot + 2 * feet[1]) / 3, 0.1),
    )
    start, end = (pivot + turn * complex(*corner) for corner in body.corners)
    _flat(surface, view, FRAME, _bar(start - 0.1 * turn, end + 0.1 * turn, 2 * body.radius))
    for stripe in range(9):
        a, b = (start + (end - start) * (stripe + share) / 9 for share in (0, 1))
        _flat(
            surface, view, WHITE if stripe % 2 else body.colour, _bar(a, b, 2 * body.radius - 0.08)
        )
    for colour, radius in ((FRAME, 0.17), (STEEL, 0.1)):
        pygame.draw.aacircle(
            surface, colour, view.point(pivot.real, pivot.imag), radius * view.scale
        )


def _draw_loose(
    surface: Surface, view: View, body: TraceBody, centre: complex, turn: complex
) -> None:
    corners = [centre + turn * complex(*corner) for corner in body.corners]
    reach = max((abs(corner - centre) for corner in corners), default=0) + body.radius
    with brush_around(surface, view, centre, reach + 0.03) as brush:
        if brush is None:
            return
        if body.kind is BodyKind.LOG:
            _log(brush, body, centre, turn)
            return
        for a, b in pairwise([*corners, corners[0]]):
            brush.bar(FRAME, a, b, 2 * body.radius)
            brush.disc(FRAME, a, body.radius)
        brush.shape(body.colour, *corners)
        (_crate if body.kind is BodyKind.CRATE else _boulder)(brush, body.colour, centre, corners)


def _log(brush: Brush, log: TraceBody, centre: complex, turn: complex) -> None:
    brush.disc(FRAME, centre, log.radius + 0.01)
    brush.disc(log.colour, centre, log.radius - 0.035)
    for ring, share in enumerate((0.8, 0.6, 0.55, 0.35, 0.3, 0.08)):
        colour = mix(RINGS, log.colour, 0.55 * (ring % 2))
        brush.disc(colour, centre + turn * 0.015 * ring * log.radius, share * log.radius)
    crack = (0.2, 0.82 * cmath.rect(1, 0.1), 0.82 * cmath.rect(1, -0.1))
    brush.shape(log.colour, *(centre + turn * log.radius * point for point in crack))


def _crate(brush: Brush, colour: Colour, centre: complex, corners: list[complex]) -> None:
    inner = [centre + 0.78 * (corner - centre) for corner in corners]
    brush.shape(mix(colour, INK, 0.35), *inner)
    for diagonal in (0, 1):
        brush.bar(colour, inner[diagonal], inner[diagonal + 2], 0.16 * abs(inner[0] - centre))
    for corner in corners:
        brush.disc(STEEL, centre + 0.88 * (corner - centre), 0.028)


def _boulder(brush: Brush, colour: Colour, centre: complex, corners: list[complex]) -> None:
    for a, b in pairwise([*corners, corners[0]]):
        facing = ((a - b) * 1j / abs(a - b) / cmath.rect(1, 1.0)).real
        shade = mix(colour, WHITE if facing > 0 else INK, 0.33 * abs(facing))
        brush.shape(shade, a, b, centre + 0.55 * (b - centre), centre + 0.55 * (a - centre))


def _bar(start: complex, end: complex, width: float) -> list[complex]:
    side = (end - start) * 0.5j * width / (abs(end - start) or 1)
    return [start + side, end + side, end - side, start - side]


def _flat(surface: Surface, view: View, colour: Colour, corners: list[complex]) -> None:
    """Straight onto the surface, since a brush as wide as a bridge would be slow."""
    pixels = [view.point(corner.real, corner.imag) for corner in corners]
    if any(
        -view.width < x < 2 * view.width and -view.height < y < 2 * view.height for x, y in pixels
    ):
        smooth_polygon(surface, pixels, colour)
