"""Loads, and what spills out of one that is lost."""

from collections.abc import Callable

import numpy as np
from pygame import Surface

from boxcar.arrays import Floats
from boxcar.model.cargo import LOADS
from boxcar.model.colour import Colour
from boxcar.model.trace import FRAME_RATE, Trace, TraceBody
from boxcar.render.brush import FRAME, STEEL, Brush, brush_around, placed_at
from boxcar.render.terrain import Terrain, noise
from boxcar.render.theme import INK, WHITE, mix, rgb
from boxcar.render.view import View

LOAD_REACH = 0.55  # m from a load's centre
NAMES = list(LOADS)
APPLE, WATER, YOLK, SHELL = rgb("ef4444"), rgb("8fd8ff"), rgb("ffbe1a"), rgb("fff8ec")
SPILLED, SPILL_SECONDS = 14, 0.9


def paint_load(
    brush: Brush, load: TraceBody, centre: complex, turn: complex, full: bool = True
) -> None:
    painter = {"crate": _crate, "barrel": _barrel, "eggs": _eggs}[NAMES[load.part]]
    painter(brush, load, lambda x, y: centre + turn * complex(x, y), full)


def draw_lost_load(
    surface: Surface, view: View, terrain: Terrain, trace: Trace, at: int, time: float, alpha: int
) -> None:
    """The load at this position in the trace, emptied, and its contents flying or lying about."""
    load, lost_at = trace.bodies[at], trace.breaks[at] / FRAME_RATE
    centre, turn = placed_at(trace.at(time)[at].tolist())
    with brush_around(surface, view, centre, LOAD_REACH, alpha) as brush:
        if brush:
            paint_load(brush, load, centre, turn, full=False)
    origin, earlier = (complex(*trace.at(t)[at, :2]) for t in (lost_at, lost_at - 0.2))
    drift = min(max((origin - earlier).real / 0.2 * 0.5, -3), 3)
    age, seeds = min(time - lost_at, 2 * SPILL_SECONDS), np.arange(1, SPILLED + 1, dtype=np.float64)
    across, up = drift + 4.4 * (noise(seeds, 1) - 0.5), 1.5 + 3 * noise(seeds, 2)
    ages = np.linspace(0, age, 24)[:, None]
    xs, ys = origin.real + across * ages, origin.imag + up * ages - 4.9 * ages**2
    landed = (ys < terrain.height(xs) + 0.05) & (ages > 0.1)
    rows = np.where(landed.any(axis=0), landed.argmax(axis=0), -1)
    x, down = xs[rows, range(SPILLED)], np.asarray(landed.any(axis=0))
    y = np.where(down, terrain.height(x) + 0.05, ys[-1])
    with brush_around(surface, view, complex(x.mean(), y.mean()), _spread(x, y), alpha) as brush:
        for index in range(SPILLED if brush else 0):
            assert brush
            _spilled(brush, NAMES[load.part], complex(x[index], y[index]), down[index], index)


def _spread(xs: Floats, ys: Floats) -> float:
    return float(max(abs(xs - xs.mean()).max(), abs(ys - ys.mean()).max())) + 0.3


def _spilled(brush: Brush, name: str, at: complex, has_landed: bool, index: int) -> None:
    if name == "crate":
        _apple(brush, at + 0.03j)
    elif has_landed:
        brush.bar(WATER if name == "barrel" else SHELL, at - 0.16, at + 0.16, 0.07)
        if name == "eggs":
            brush.disc(YOLK, at + 0.03j, 0.06)
    else:
        brush.disc(WATER if name == "barrel" else (YOLK, SHELL)[index % 2], at, 0.065)


def _apple(brush: Brush, at: complex) -> None:
    brush.disc(FRAME, at, 0.095)
    brush.disc(APPLE, at, 0.078)
    brush.disc(mix(APPLE, WHITE, 0.6), at + 0.025 + 0.03j, 0.02)


Place = Callable[[float, float], complex]


def _rectangle(
    brush: Brush, colour: Colour, at: Place, w: float, bottom: float, top: float
) -> None:
    brush.shape(colour, at(-w, bottom), at(w, bottom), at(w, top), at(-w, top))


def _crate(brush: Brush, load: TraceBody, at: Place, full: bool) -> None:
    half = load.corners[1][0] + load.radius
    for x in (-0.16, 0.16, 0) if full else ():
        _apple(brush, at(x, half + 0.005))
    _rectangle(brush, FRAME, at, half + 0.01, -half - 0.01, half + 0.01)
    _rectangle(brush, load.colour, at, half - 0.02, 0.02 - half, half - 0.02)
    _rectangle(brush, mix(load.colour, INK, 0.3), at, half - 0.08, 0.08 - half, half - 0.08)
    for y in (-0.07, 0.07):
        brush.bar(mix(load.colour, INK, 0.55), at(0.08 - half, y), at(half - 0.08, y), 0.014)
    brush.bar(load.colour, at(0.06 - half, 0.06 - half), at(half - 0.06, half - 0.06), 0.07)


def _barrel(brush: Brush, load: TraceBody, at: Place, full: bool) -> None:
    rings = (FRAME, 1.03), (STEEL, 0.95), (load.colour, 0.84), (mix(load.colour, INK, 0.25), 0.72)
    for colour, share in rings:
        brush.disc(colour, at(0, 0), share * load.radius)
    brush.shape(WATER, at(0, 0.15), at(-0.075, -0.01), at(0.075, -0.01))
    brush.disc(WATER, at(0, -0.04), 0.082)
    brush.disc(STEEL if full else FRAME, at(0.16, 0.08), 0.04)


def _eggs(brush: Brush, load: TraceBody, at: Place, full: bool) -> None:
    width, height = (side + load.radius for side in load.corners[1])
    for x in (-0.21, -0.07, 0.07, 0.21):
        if not full:
            brush.shape(
                SHELL,
                at(x - 0.06, 0.03),
                at(x - 0.04, 0.13),
                at(x, 0.07),
                at(x + 0.05, 0.12),
                at(x + 0.06, 0.03),
            )
        for colour, extra in ((FRAME, 0.016), (SHELL, 0.0)) if full else ():
            brush.disc(colour, at(x, 0.085), 0.066 + extra)
            brush.disc(colour, at(x, 0.145), 0.048 + extra)
    _rectangle(brush, FRAME, at, width + 0.01, -height - 0.01, 0.06)
    _rectangle(brush, load.colour, at, width - 0.02, 0.02 - height, 0.035)
    _rectangle(brush, APPLE, at, width - 0.02, -0.11, -0.04)
    for x, length in () if full else ((-0.18, 0.16), (0.02, 0.24), (0.2, 0.1)):
        brush.bar(YOLK, at(x, 0.05), at(x, 0.05 - length), 0.06)
        brush.disc(YOLK, at(x, 0.05 - length), 0.04)
