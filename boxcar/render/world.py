"""The one renderer of drives, for the window and for exports alike."""

from collections.abc import Sequence

from pygame import FRect, Surface

from boxcar.model.generation import Record
from boxcar.model.trace import DEBRIS_FRAMES, FRAME_RATE, BodyKind, Frame
from boxcar.model.track.track import Track
from boxcar.render import roadside, theme
from boxcar.render.canvas import Canvas, Style
from boxcar.render.car import draw_car, draw_debris
from boxcar.render.cargo import draw_lost_load
from boxcar.render.celebration import draw_confetti, record_moments
from boxcar.render.crowd import draw_crowd
from boxcar.render.labels import Labels
from boxcar.render.landmarks import draw_landmarks
from boxcar.render.obstacles import draw_obstacles
from boxcar.render.particles import draw_particles
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.sky import draw_sky, gradient
from boxcar.render.slipstream import draw_slipstreams
from boxcar.render.terrain import Terrain, terrain_for
from boxcar.render.theme import palette_at
from boxcar.render.view import View
from boxcar.render.wake import Wake
from boxcar.render.water import draw_depths, draw_water
from boxcar.render.wind import draw_wind

GHOST_ALPHA = 95  # of 255
RIVAL_ALPHA = 165
MARKERS_SCALE = 22  # pixels to a metre; further out, distance markers are too small to read
GAUGES_SHARE = 0.22  # of the height; notices go there too
MOST_DETAILED = 4  # more rivals than this are sketched


def draw_world(
    surface: Surface,
    view: View,
    track: Track,
    time: float = 0.0,
    followed: ShownDrive | None = None,
    others: Sequence[ShownDrive] = (),
    records: Sequence[Record] = (),
    leaders: Sequence[ShownDrive] = (),
) -> Labels:
    """Returns where labels went.

    `records` are from before this drive, the latest last. In a crowd, only `leaders` are named.
    """
    terrain = terrain_for(track)
    palette = palette_at(track, view.x)
    labels = Labels()
    draw_sky(surface, view, palette)
    draw_landmarks(surface, view, terrain, palette, time)
    terrain.draw_caves(surface, view, palette)
    roadside.draw_plants(surface, view, terrain, time)
    draw_wind(surface, view, terrain, palette, time)
    draw_depths(surface, view, terrain, palette, time)
    if any(drive.appearance.can_fly for drive in (followed, *others) if drive):
        roadside.draw_finish_ribbon(surface, view, terrain)
    if view.scale > MARKERS_SCALE:
        roadside.draw_markers(surface, view, terrain, labels)
    roadside.draw_flag(surface, view, terrain, labels, at=0, label="START", colour=theme.TEXT)
    roadside.draw_finish(surface, view, terrain, labels, time)
    roadside.draw_records(surface, view, terrain, labels, _standing(records, followed, time))

    rivals = _in_view(others, view, time)
    is_crowd = len(others) > MOST_DETAILED
    if is_crowd:
        crowd = [(drive.appearance, frame, drive.presence(time)) for drive, frame in rivals]
        draw_crowd(surface, view, palette.horizon, crowd)
    else:
        for drive, _ in rivals:
            alpha = (GHOST_ALPHA if drive.ghost else RIVAL_ALPHA) * drive.presence(time)
            _draw_drive(surface, view, terrain, drive, time, round(alpha))
    if followed:
        draw_particles(surface, view, terrain, palette, followed.appearance, followed.trace, time)
        draw_slipstreams(surface, view, palette, followed, time)
    terrain.draw(surface, view, palette)
    draw_obstacles(surface, view, terrain, followed.trace if followed else None, time)

    named = [drive for drive, _ in rivals if not is_crowd or drive in leaders]
    if followed and others and leaders:
        named.insert(0, followed)
    for drive in named:
        _draw_name(surface, view, drive, time, labels)
    if followed:
        _draw_drive(surface, view, terrain, followed, time)
    _draw_water_around(surface, view, terrain, followed, time)
    if followed:
        record = records[-1] if records else None
        for moment in record_moments(followed, record):
            draw_confetti(surface, view, followed, moment, time)
    return labels


def _standing(records: Sequence[Record], drive: ShownDrive | None, time: float) -> Sequence[Record]:
    """With the drive's own, as soon as it has set one."""
    if not (records and drive and drive.outcome):
        return records
    if drive.has_ended(time) and records[-1].gain(drive.outcome):
        return [*records, Record.of(drive.outcome)]
    return records


def _in_view(
    drives: Sequence[ShownDrive], view: View, time: float
) -> list[tuple[ShownDrive, Frame]]:
    visible = []
    for drive in drives:
        left, right = view.span(max(3, drive.appearance.radius))
        x, y = drive.trace.hub_at(time)
        is_near = left < x < right and abs(y - view.y) < right - left
        if is_near and drive.presence(time):
            visible.append((drive, drive.trace.frame_at(time)))
    return visible


def draw_plain_world(
    surface: Surface, view: View, track: Track, drive: ShownDrive | None = None, time: float = 0.0
) -> None:
    """A drive with no scenery, cheap enough for a dozen at once."""
    terrain = terrain_for(track)
    palette = palette_at(track, view.x)
    surface.blit(gradient(palette, surface.get_size()), (0, 0))
    draw_wind(surface, view, terrain, palette, time)
    draw_depths(surface, view, terrain, palette, time)
    if drive and drive.appearance.can_fly:
        roadside.draw_finish_ribbon(surface, view, terrain)
    terrain.draw(surface, view, palette)
    if drive:
        draw_obstacles(surface, view, terrain, drive.trace, time)
        _draw_drive(surface, view, terrain, drive, time)
    draw_water(surface, view, terrain, time)


def _draw_water_around(
    surface: Surface, view: View, terrain: Terrain, drive: ShownDrive | None, time: float
) -> None:
    if drive and terrain.pools_between(*view.span()):
        wake = Wake(terrain, drive.trace, time)
        draw_water(surface, view, terrain, time, wake.ripples)
        wake.draw(surface, view)
    else:
        draw_water(surface, view, terrain, time)


def _draw_drive(
    surface: Surface, view: View, terrain: Terrain, drive: ShownDrive, time: float, alpha: int = 255
) -> None:
    frame = drive.trace.frame_at(time)
    for at in frame.lost:
        frames_since_lost = time * FRAME_RATE - drive.trace.breaks[at]
        life_left = 1 - frames_since_lost / DEBRIS_FRAMES
        if life_left > 0 and frame.bodies[at].kind is not BodyKind.LOAD:
            fading = round(alpha * min(1, 3 * life_left))
            body, pose = frame.bodies[at], frame.poses[at]
            age = frames_since_lost / FRAME_RATE
            draw_debris(surface, view, drive.appearance, body, pose, fading, age)
    draw_car(surface, view, drive.appearance, frame, alpha, time, drive.spins(time))
    for at in frame.lost:
        if frame.bodies[at].kind is BodyKind.LOAD:
            draw_lost_load(surface, view, terrain, drive.trace, at, time, alpha)


def _draw_name(
    surface: Surface, view: View, drive: ShownDrive, time: float, labels: Labels
) -> None:
    """Above the car and any other label, unless that would be under the gauges."""
    if drive.has_ended(time - 0.5):
        return
    canvas = Canvas(surface, scale=view.height / 500)
    frame = drive.trace.frame_at(time)
    x, y = frame.poses[0, :2].tolist()
    top = max(y + drive.appearance.body_radius, drive.appearance.top_of_balloons(frame))
    column, row = view.point(x, top + 0.15)
    name = drive.name[:24]
    style = Style(12, theme.GOLD if drive.ghost else theme.TEXT, "bold")
    wanted = FRect(0, 0, canvas.width_of(name, style) + 30, 32)
    wanted.midbottom = (column / canvas.scale, row / canvas.scale)
    place = labels.place(canvas, wanted)
    if place.top > GAUGES_SHARE * canvas.area.h:
        canvas.chip(name, place.center, style)
