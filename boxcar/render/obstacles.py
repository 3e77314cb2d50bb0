"""Bridges, see-saws and loose things, where a drive has left them."""

import cmath
from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Surface

from boxcar.model.colour import Colour
from boxcar.model.trace import BodyKind, Trace, TraceBody
from boxcar.model.track.obstacle_bodies import Assembly, assemblies
from boxcar.model.track.obstacles import WIDEST_BRIDGE
from boxcar.render.brush import FRAME, STEEL, Brush, bar_corners, brush_around, placed_at
from boxcar.render.canvas import smooth_polygon, stroke
from boxcar.render.terrain import Terrain
from boxcar.render.theme import INK, WHITE, mix, rgb
from boxcar.render.view import View

MOVED_AT_MOST = 60.0  # m that a loose thing is looked for from where it began
ROPE = rgb("f0dcb0")
POST = rgb("5e4028")
RINGS = rgb("e8c48e")
TRESTLE = mix(STEEL, INK, 0.45)
RAIL_HEIGHT = 0.95  # m
BOARDS = 3  # on each plank of a bridge
STRIPES = 9  # on a see-saw
LIGHT = cmath.rect(1, 1.0)  # the direction by which a boulder's sides are shaded


class Placed(NamedTuple):
    """A body where it is at the moment."""

    body: TraceBody
    centre: complex
    turn: complex

    def corners(self) -> list[complex]:
        return [self.centre + self.turn * complex(*corner) for corner in self.body.corners]


def draw_obstacles(
    surface: Surface, view: View, terrain: Terrain, trace: Trace | None, time: float
) -> None:
    left, right = view.span(MOVED_AT_MOST)
    everything = assemblies(terrain.track)
    first = bisect(everything, left, key=lambda assembly: assembly.left)
    last = bisect(everything, right, key=lambda assembly: assembly.left)
    _, right_edge = view.span()
    hinged_reach = right_edge - view.x + WIDEST_BRIDGE  # what is hinged stays where it began
    for assembly in everything[first:last]:
        if assembly.hinges and abs(assembly.left - view.x) > hinged_reach:
            continue
        bodies = _placed(assembly, trace, time)
        if len(assembly.hinges) > 1:
            _draw_bridge(surface, view, assembly, bodies)
        elif assembly.hinges:
            _draw_seesaw(surface, view, terrain, bodies[0])
        else:
            _draw_loose(surface, view, bodies[0])


def _placed(assembly: Assembly, trace: Trace | None, time: float) -> list[Placed]:
    bodies = []
    for resting in assembly.bodies:
        moved = trace.obstacle_pose(resting.shape.part, time) if trace else None
        centre, turn = placed_at(resting.pose if moved is None else moved.tolist())
        bodies.append(Placed(resting.shape, centre, turn))
    return bodies


def _draw_bridge(surface: Surface, view: View, bridge: Assembly, planks: list[Placed]) -> None:
    ends = [plank.corners() for plank in planks]
    joints = [start for start, _ in ends]
    joints.append(complex(*bridge.hinges[-1]))
    rail = [view.point(at.real, at.imag + RAIL_HEIGHT) for at in joints]
    stroke(surface, rail, ROPE, view.scale * 0.045)
    for index, (at, top) in enumerate(zip(joints, rail, strict=True)):
        is_on_bank = index in (0, len(planks))
        if is_on_bank:
            _draw_bar(surface, view, POST, at - 0.4j, at + 1.15j, width=0.18)
        else:
            pygame.draw.aaline(surface, ROPE, view.point(at.real, at.imag), top)
    for plank, (start, end) in zip(planks, ends, strict=True):
        body = plank.body
        _draw_bar(surface, view, FRAME, start, end, width=2 * body.radius)
        for board in range(BOARDS):
            near = start + (end - start) * (board + 0.05) / BOARDS
            far = start + (end - start) * (board + 0.95) / BOARDS
            shade = mix(body.colour, INK, 0.07 * ((board + body.part) % 3))
            _draw_bar(surface, view, shade, near, far, width=2 * body.radius - 0.07)


def _draw_seesaw(surface: Surface, view: View, terrain: Terrain, plank: Placed) -> None:
    body, pivot, turn = plank
    _draw_trestle(surface, view, terrain, pivot)
    start, end = plank.corners()
    _draw_bar(surface, view, FRAME, start - 0.1 * turn, end + 0.1 * turn, width=2 * body.radius)
    for stripe in range(STRIPES):
        near = start + (end - start) * stripe / STRIPES
        far = start + (end - start) * (stripe + 1) / STRIPES
        colour = WHITE if stripe % 2 else body.colour
        _draw_bar(surface, view, colour, near, far, width=2 * body.radius - 0.08)
    axle = view.point(pivot.real, pivot.imag)
    pygame.draw.aacircle(surface, FRAME, axle, 0.17 * view.scale)
    pygame.draw.aacircle(surface, STEEL, axle, 0.1 * view.scale)


def _draw_trestle(surface: Surface, view: View, terrain: Terrain, pivot: complex) -> None:
    """Two legs, and a brace between their knees."""
    knees = []
    for x in (pivot.real - 0.55, pivot.real + 0.55):
        foot = complex(x, float(terrain.height(x)) - 0.1)
        _draw_bar(surface, view, TRESTLE, pivot, foot, width=0.15)
        knees.append((pivot + 2 * foot) / 3)
    _draw_bar(surface, view, TRESTLE, knees[0], knees[1], width=0.1)


def _draw_loose(surface: Surface, view: View, thing: Placed) -> None:
    body, centre, turn = thing
    corners = thing.corners()
    reach = max((abs(corner - centre) for corner in corners), default=0) + body.radius
    with brush_around(surface, view, centre, reach + 0.03) as brush:
        if brush is None:
            return
        if body.kind is BodyKind.LOG:
            _log(brush, body, centre, turn)
            return
        for start, end in pairwise([*corners, corners[0]]):
            brush.bar(FRAME, start, end, 2 * body.radius)
            brush.disc(FRAME, start, body.radius)
        brush.shape(body.colour, *corners)
        if body.kind is BodyKind.CRATE:
            _crate(brush, body.colour, centre, corners)
        else:
            _boulder(brush, body.colour, centre, corners)


def _log(brush: Brush, log: TraceBody, centre: complex, turn: complex) -> None:
    brush.disc(FRAME, centre, log.radius + 0.01)
    brush.disc(log.colour, centre, log.radius - 0.035)
    for ring, share in enumerate((0.8, 0.6, 0.55, 0.35, 0.3, 0.08)):
        colour = mix(RINGS, log.colour, 0.55) if ring % 2 else RINGS
        brush.disc(colour, centre + turn * 0.015 * ring * log.radius, share * log.radius)
    crack = (0.2, 0.82 * cmath.rect(1, 0.1), 0.82 * cmath.rect(1, -0.1))
    corners = [centre + turn * log.radius * point for point in crack]
    brush.shape(log.colour, *corners)


def _crate(brush: Brush, colour: Colour, centre: complex, corners: list[complex]) -> None:
    inner = [centre + 0.78 * (corner - centre) for corner in corners]
    brush.shape(mix(colour, INK, 0.35), *inner)
    for diagonal in (0, 1):
        brush.bar(colour, inner[diagonal], inner[diagonal + 2], 0.16 * abs(inner[0] - centre))
    for corner in corners:
        brush.disc(STEEL, centre + 0.88 * (corner - centre), 0.028)


def _boulder(brush: Brush, colour: Colour, centre: complex, corners: list[complex]) -> None:
    for start, end in pairwise([*corners, corners[0]]):
        outwards = (start - end) * 1j / abs(start - end)
        facing = (outwards / LIGHT).real  # 1 towards the light, and -1 away from it
        shade = mix(colour, WHITE if facing > 0 else INK, 0.33 * abs(facing))
        inner_start = centre + 0.55 * (start - centre)
        inner_end = centre + 0.55 * (end - centre)
        brush.shape(shade, start, end, inner_end, inner_start)


def _draw_bar(
    surface: Surface, view: View, colour: Colour, start: complex, end: complex, width: float
) -> None:
    """Straight onto the surface, since a brush as wide as a bridge would be slow."""
    pixels = [view.point(corner.real, corner.imag) for corner in bar_corners(start, end, width)]
    is_near_screen = any(
        -view.width < x < 2 * view.width and -view.height < y < 2 * view.height for x, y in pixels
    )
    if is_near_screen:
        smooth_polygon(surface, pixels, colour)
