"""The one renderer of drives, for the window and for exports alike."""

from collections.abc import Sequence

from pygame import FRect, Surface

from boxcar.model.generation import Record
from boxcar.model.trace import DEBRIS_FRAMES, FRAME_RATE, BodyKind
from boxcar.model.track.track import Track
from boxcar.render import roadside, theme
from boxcar.render.camera import View
from boxcar.render.canvas import Canvas, Style
from boxcar.render.car import draw_car, draw_debris
from boxcar.render.cargo import draw_lost_load
from boxcar.render.crowd import draw_crowd
from boxcar.render.obstacles import draw_obstacles
from boxcar.render.particles import draw_particles
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.sky import draw_sky, gradient
from boxcar.render.terrain import Terrain, terrain_for
from boxcar.render.theme import palette_at

GHOST_ALPHA = 95
MOST_DETAILED = 4  # more rivals than this are sketched


def draw_world(
    surface: Surface,
    view: View,
    track: Track,
    time: float = 0.0,
    followed: ShownDrive | None = None,
    others: Sequence[ShownDrive] = (),
    records: Sequence[Record] = (),
) -> None:
    terrain, palette = terrain_for(track), palette_at(track, view.x)
    draw_sky(surface, view, palette)
    terrain.draw_caves(surface, view, palette)
    roadside.draw_plants(surface, view, terrain)
    if view.scale > 22:
        roadside.draw_markers(surface, view, terrain)
    roadside.draw_flag(surface, view, terrain, 0, "START", theme.TEXT)
    roadside.draw_records(surface, view, terrain, records)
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
        # A car that was still moving when its recording ended would hang in the air.
        crowd = [(drive.appearance, frame) for drive, frame in in_view if not drive.has_left(time)]
        draw_crowd(surface, view, palette.horizon, crowd)
    for drive in detailed:
        _draw_drive(surface, view, terrain, drive, time)
    if followed:
        draw_particles(surface, view, terrain, palette, followed.appearance, followed.trace, time)
    terrain.draw(surface, view, palette)
    draw_obstacles(surface, view, terrain, followed.trace if followed else None, time)
    named: list[FRect] = []
    for drive in detailed:
        _draw_name(surface, view, drive, time, named)
    if followed:
        _draw_drive(surface, view, terrain, followed, time)


def draw_plain_world(
    surface: Surface, view: View, track: Track, drive: ShownDrive | None = None, time: float = 0.0
) -> None:
    """A drive with no scenery, cheap enough for a dozen at once."""
    terrain, palette = terrain_for(track), palette_at(track, view.x)
    surface.blit(gradient(palette, surface.get_size()), (0, 0))
    terrain.draw(surface, view, palette)
    if drive:
        draw_obstacles(surface, view, terrain, drive.trace, time)
        _draw_drive(surface, view, terrain, drive, time)


def _draw_drive(
    surface: Surface, view: View, terrain: Terrain, drive: ShownDrive, time: float
) -> None:
    frame, alpha = drive.trace.frame_at(time), GHOST_ALPHA if drive.ghost else 255
    for at in frame.lost:
        left = 1 - (time * FRAME_RATE - drive.trace.breaks[at]) / DEBRIS_FRAMES
        if left > 0 and frame.bodies[at].kind is not BodyKind.LOAD:
            fading = round(alpha * min(1, 3 * left))
            draw_debris(surface, view, drive.appearance, frame.bodies[at], frame.poses[at], fading)
    draw_car(surface, view, drive.appearance, frame, alpha)
    for at in frame.lost:
        if frame.bodies[at].kind is BodyKind.LOAD:
            draw_lost_load(surface, view, terrain, drive.trace, at, time, alpha)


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
