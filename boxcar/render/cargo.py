"""Loads, and what spills out of one that is lost."""

from collections.abc import Callable

import numpy as np
from pygame import Surface

from boxcar.arrays import Floats, Mask
from boxcar.model.cargo import LOADS
from boxcar.model.colour import Colour
from boxcar.model.trace import FRAME_RATE, Trace, TraceBody
from boxcar.render.brush import FRAME, STEEL, Brush, brush_around, placed_at
from boxcar.render.terrain import Terrain, noise
from boxcar.render.theme import INK, WHITE, mix, rgb
from boxcar.render.view import View

LOAD_REACH = 0.55  # m from a load's centre
NAMES = list(LOADS)
APPLE = rgb("ef4444")
WATER = rgb("8fd8ff")
YOLK = rgb("ffbe1a")
SHELL = rgb("fff8ec")
SPILLED = 14  # pieces
SPILL_SECONDS = 0.9
FASTEST_DRIFT = 3  # m/s that the pieces keep of the load's own speed
EGG_PLACES = (-0.21, -0.07, 0.07, 0.21)  # m from the middle of their box

Place = Callable[[float, float], complex]  # from a load's own x and y to the world


def paint_load(
    brush: Brush, load: TraceBody, centre: complex, turn: complex, full: bool = True
) -> None:
    painters = {"crate": _crate, "barrel": _barrel, "eggs": _eggs}
    paint = painters[NAMES[load.part]]
    paint(brush, load, lambda x, y: centre + turn * complex(x, y), full)


def draw_lost_load(
    surface: Surface, view: View, terrain: Terrain, trace: Trace, at: int, time: float, alpha: int
) -> None:
    """The load at this position in the trace, emptied, and its contents flying or lying about."""
    load = trace.bodies[at]
    centre, turn = placed_at(trace.at(time)[at].tolist())
    with brush_around(surface, view, centre, LOAD_REACH, alpha) as brush:
        if brush:
            paint_load(brush, load, centre, turn, full=False)

    xs, ys, has_landed = _spill(terrain, trace, at, time)
    middle = complex(xs.mean(), ys.mean())
    with brush_around(surface, view, middle, _spread(xs, ys), alpha) as brush:
        if brush:
            for index in range(SPILLED):
                place = complex(xs[index], ys[index])
                _spilled(brush, NAMES[load.part], place, has_landed[index], index)


def _spill(terrain: Terrain, trace: Trace, at: int, time: float) -> tuple[Floats, Floats, Mask]:
    """The x and y of each piece of a lost load's contents, and whether it has landed."""
    lost_at = trace.breaks[at] / FRAME_RATE
    origin = complex(*trace.at(lost_at)[at, :2])
    earlier = complex(*trace.at(lost_at - 0.2)[at, :2])
    loads_speed = (origin - earlier).real / 0.2
    drift = min(max(loads_speed * 0.5, -FASTEST_DRIFT), FASTEST_DRIFT)
    pieces = np.arange(1, SPILLED + 1, dtype=np.float64)
    speeds_across = drift + 4.4 * (noise(pieces, 1) - 0.5)
    speeds_up = 1.5 + 3 * noise(pieces, 2)

    # The flights so far: a row for each moment, and a column for each piece.
    age = min(time - lost_at, 2 * SPILL_SECONDS)
    ages = np.linspace(0, age, 24)[:, None]
    flight_xs = origin.real + speeds_across * ages
    flight_ys = origin.imag + speeds_up * ages - 4.9 * ages**2
    is_down = (flight_ys < terrain.height(flight_xs) + 0.05) & (ages > 0.1)

    # A piece stays where it first came down.
    has_landed = np.asarray(is_down.any(axis=0))
    last_rows = np.where(has_landed, is_down.argmax(axis=0), -1)
    xs = flight_xs[last_rows, range(SPILLED)]
    ys = np.where(has_landed, terrain.height(xs) + 0.05, flight_ys[-1])
    return xs, ys, has_landed


def _spread(xs: Floats, ys: Floats) -> float:
    return float(max(abs(xs - xs.mean()).max(), abs(ys - ys.mean()).max())) + 0.3


def _spilled(brush: Brush, name: str, at: complex, has_landed: bool, index: int) -> None:
    if name == "crate":
        _apple(brush, at + 0.03j)
    elif name == "barrel" and has_landed:
        brush.bar(WATER, at - 0.16, at + 0.16, 0.07)
    elif name == "barrel":
        brush.disc(WATER, at, 0.065)
    elif has_landed:
        brush.bar(SHELL, at - 0.16, at + 0.16, 0.07)
        brush.disc(YOLK, at + 0.03j, 0.06)
    else:
        brush.disc(SHELL if index % 2 else YOLK, at, 0.065)


def _apple(brush: Brush, at: complex) -> None:
    brush.disc(FRAME, at, 0.095)
    brush.disc(APPLE, at, 0.078)
    brush.disc(mix(APPLE, WHITE, 0.6), at + 0.025 + 0.03j, 0.02)


def _rectangle(
    brush: Brush, colour: Colour, at: Place, half_width: float, bottom: float, top: float
) -> None:
    left = -half_width
    right = half_width
    brush.shape(colour, at(left, bottom), at(right, bottom), at(right, top), at(left, top))


def _square(brush: Brush, colour: Colour, at: Place, half_width: float) -> None:
    _rectangle(brush, colour, at, half_width, bottom=-half_width, top=half_width)


def _crate(brush: Brush, load: TraceBody, at: Place, full: bool) -> None:
    half = load.corners[1][0] + load.radius
    if full:
        for x in (-0.16, 0.16, 0):
            _apple(brush, at(x, half + 0.005))
    _square(brush, FRAME, at, half + 0.01)
    _square(brush, load.colour, at, half - 0.02)
    _square(brush, mix(load.colour, INK, 0.3), at, half - 0.08)
    for y in (-0.07, 0.07):
        brush.bar(mix(load.colour, INK, 0.55), at(0.08 - half, y), at(half - 0.08, y), 0.014)
    brush.bar(load.colour, at(0.06 - half, 0.06 - half), at(half - 0.06, half - 0.06), 0.07)


def _barrel(brush: Brush, load: TraceBody, at: Place, full: bool) -> None:
    lid = mix(load.colour, INK, 0.25)
    for colour, share in ((FRAME, 1.03), (STEEL, 0.95), (load.colour, 0.84), (lid, 0.72)):
        brush.disc(colour, at(0, 0), share * load.radius)
    brush.shape(WATER, at(0, 0.15), at(-0.075, -0.01), at(0.075, -0.01))
    brush.disc(WATER, at(0, -0.04), 0.082)
    brush.disc(STEEL if full else FRAME, at(0.16, 0.08), 0.04)


def _eggs(brush: Brush, load: TraceBody, at: Place, full: bool) -> None:
    half_width, half_height = (side + load.radius for side in load.corners[1])
    for x in EGG_PLACES:
        if full:
            _whole_egg(brush, at, x)
        else:
            _broken_egg(brush, at, x)
    _rectangle(brush, FRAME, at, half_width + 0.01, bottom=-half_height - 0.01, top=0.06)
    _rectangle(brush, load.colour, at, half_width - 0.02, bottom=0.02 - half_height, top=0.035)
    _rectangle(brush, APPLE, at, half_width - 0.02, bottom=-0.11, top=-0.04)
    if not full:
        for x, drip in ((-0.18, 0.16), (0.02, 0.24), (0.2, 0.1)):
            brush.bar(YOLK, at(x, 0.05), at(x, 0.05 - drip), 0.06)
            brush.disc(YOLK, at(x, 0.05 - drip), 0.04)


def _whole_egg(brush: Brush, at: Place, x: float) -> None:
    for colour, outline in ((FRAME, 0.016), (SHELL, 0.0)):
        brush.disc(colour, at(x, 0.085), 0.066 + outline)
        brush.disc(colour, at(x, 0.145), 0.048 + outline)


def _broken_egg(brush: Brush, at: Place, x: float) -> None:
    jagged_edge = ((-0.06, 0.03), (-0.04, 0.13), (0, 0.07), (0.05, 0.12), (0.06, 0.03))
    corners = [at(x + across, up) for across, up in jagged_edge]
    brush.shape(SHELL, *corners)
