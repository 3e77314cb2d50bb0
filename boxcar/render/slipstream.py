"""The air that a propeller throws back, worked out from the trace."""

import cmath
import math

from pygame import Surface

from boxcar.model.car.parts.propeller import Propeller
from boxcar.render.canvas import smooth_polygon
from boxcar.render.parts.propeller import throttle_shown
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.theme import WHITE, Palette, mix
from boxcar.render.view import View

STREAKS = 9
LENGTH = 3.4  # m behind the blades, at full throttle
PASSES = 2.2  # that each streak makes in a second


def draw_slipstreams(
    surface: Surface, view: View, palette: Palette, drive: ShownDrive, time: float
) -> None:
    frame = drive.trace.frame_at(time)
    colour = mix(WHITE, palette.horizon, 0.3)
    for at, part in enumerate(drive.appearance.design.parts, start=1):
        if not isinstance(part, Propeller) or at in frame.lost:
            continue
        spin = drive.spins(time).item(at)
        if not spin:
            continue
        centre = complex(frame.poses.item(at, 0), frame.poses.item(at, 1))
        shaft = cmath.rect(1, frame.poses.item(0, 2) + part.angle)
        backwards = -math.copysign(LENGTH * throttle_shown(spin), spin)
        for streak in range(STREAKS):
            passes, share = divmod(PASSES * time + streak / STREAKS, 1)
            offset = part.size * math.sin(2.4 * streak + 1.7 * passes) * (1 - 0.3 * share)
            length = 0.26 * math.sin(math.pi * share)
            thickness = 0.03 * (1 - share)
            corners = [
                complex(backwards * share, offset),
                complex(backwards * (share + 0.7 * length), offset + thickness),
                complex(backwards * (share + length), offset),
                complex(backwards * (share + 0.7 * length), offset - thickness),
            ]
            points = [centre + shaft * corner for corner in corners]
            smooth_polygon(surface, [view.point(p.real, p.imag) for p in points], colour)
