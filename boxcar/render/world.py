"""The one renderer of drives, for the window and for exports alike."""

from collections.abc import Sequence

from pygame import FRect, Surface

from boxcar.model.trace import DEBRIS_FRAMES, FRAME_RATE, Frame
from boxcar.model.track.track import Track
from boxcar.render import roadside, theme
from boxcar.render.camera import View
from boxcar.render.canvas import Canvas, Style
from boxcar.render.car import draw_car, draw_debris
from boxcar.render.car_appearance import CarAppearance
from boxcar.render.crowd import draw_crowd
from boxcar.render.particles import draw_particles
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.sky import draw_sky, gradient
from boxcar.render.terrain import terrain_for

GHOST_ALPHA = 95
MOST_DETAILED = 4  # more rivals than this are sketched


def draw_world(
    surface: Surface,
    view: View,
    track: Track,
    time: float = 0.0,
    followed: ShownDrive | None = None,
    others: Sequence[ShownDrive] = (),
    record: float | None = None,
) -> None:
    terrain, palette = terrain_for(track)
    draw_sky(surface, view, palette)
    terrain.draw_caves(surface, view, palette)
    roadside.draw_plants(surface, view, terrain, palette)
    if view.scale > 22:
        roadside.draw_markers(surface, view, terrain)
    roadside.draw_flag(surface, view, terrain, 0, "START", theme.TEXT)
    if record is not None and 1 < record < track.length:
        roadside.draw_flag(surface, view, terrain, record, f"RECORD {record:.0f} m", theme.GOLD)
    roadside.draw_finish(surface, view, terrain, time)
    left, right = view.span(3)
    frames = ((drive, drive.trace.frame_at(time)) for drive in others)
    in_view = [
        (drive, frame)
        for drive, frame in frames
        if left < frame.poses.item(0) < right and abs(frame.poses.item(1) - view.y) < right - left
    ]
    detailed = [drive for drive, _ in in_view] if len(others) <= MOST_DETAILED else []
    if not detailed:
        crowd = [(drive.appearance, frame) for drive, frame in in_view]
        draw_crowd(surface, view, palette.horizon, crowd)
    for drive in detailed:
        _draw_drive(surface, view, drive, time)
    if followed:
        draw_particles(surface, view, terrain, palette, followed.appearance, followed.trace, time)
    terrain.draw(surface, view, palette)
    named: list[FRect] = []
    for drive in detailed:
        _draw_name(surface, view, drive, time, named)
    if followed:
        _draw_drive(surface, view, followed, time)


def draw_plain_world(
    surface: Surface, view: View, track: Track, car: tuple[CarAppearance, Frame] | None = None
) -> None:
    """A drive with no scenery, cheap enough for a dozen at once."""
    terrain, palette = terrain_for(track)
    surface.blit(gradient(palette, surface.get_size()), (0, 0))
    terrain.draw(surface, view, palette)
    if car:
        draw_car(surface, view, *car)


def _draw_drive(surface: Surface, view: View, drive: ShownDrive, time: float) -> None:
    frame, alpha = drive.trace.frame_at(time), GHOST_ALPHA if drive.ghost else 255
    for at in frame.lost:
        left = 1 - (time * FRAME_RATE - drive.trace.breaks[at]) / DEBRIS_FRAMES
        if left > 0:
            fading = round(alpha * min(1, 3 * left))
            draw_debris(surface, view, drive.appearance, frame.bodies[at], frame.poses[at], fading)
    draw_car(surface, view, drive.appearance, frame, alpha)


def _draw_name(
    surface: Surface, view: View, drive: ShownDrive, time: float, named: list[FRect]
) -> None:
    """Above the car, and above any names that are already there."""
    canvas, (x, y) = Canvas(surface, view.scale / 50), drive.trace.at(time)[0, :2].tolist()
    x, y = (pixels / canvas.scale for pixels in view.point(x, y + drive.appearance.radius + 0.15))
    style, name = Style(12, theme.GOLD if drive.ghost else theme.TEXT, "bold"), drive.name[:24]
    place = FRect(0, 0, canvas.width_of(name, style) + 30, 32).move_to(midbottom=(x, y))
    while (clash := place.collidelist(named)) >= 0:
        place.bottom = named[clash].top - 1
    canvas.chip(name, place.center, style)
    named.append(place)
