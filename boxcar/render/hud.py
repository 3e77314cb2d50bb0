"""What floats over a drive: the gauges, the minimap and the verdict."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from boxcar.model.generation import Record
from boxcar.model.geometry import Point
from boxcar.model.outcome import Ending
from boxcar.model.track.track import Track
from boxcar.render import theme
from boxcar.render.canvas import NOTE, Canvas, Style
from boxcar.render.result_card import draw_result_card
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.terrain import terrain_for
from boxcar.render.track_profile import profile_image, profile_of

# In the canvas's units.
MARGIN = 14
HEIGHT = 62
MAP_INSET = (-28, -24)
GAUGES_WIDTH = 290
GAUGE = Style(21, font="mono")
WIND_GAUGE = Style(15, theme.ICE, "bold")


def draw_hud(
    canvas: Canvas,
    track: Track,
    followed: ShownDrive,
    time: float,
    others: Sequence[ShownDrive] = (),
    ends: Sequence[tuple[float, Ending]] = (),
    record: Record | None = None,
) -> None:
    """`ends` are where other cars of the generation ended. None is shown before it happens."""
    gauges = FRect(MARGIN, MARGIN, GAUGES_WIDTH, HEIGHT)
    _draw_gauges(canvas, gauges, track, followed, time)
    width = min(canvas.area.w - gauges.right - 2 * MARGIN, 520)
    minimap = FRect(canvas.area.w - MARGIN - width, MARGIN, width, HEIGHT)
    reached = max((drive.distance(time, track) for drive in (followed, *others)), default=0.0)
    length = shown_length(track, max(reached, record.distance if record else 0))
    image = _minimap(track, length, canvas.pixels(minimap).size, canvas.scale)
    canvas.image(image, minimap.topleft, "topleft")
    inner = minimap.inflate(*MAP_INSET)
    heights = profile_of(track, length).tops
    for distance, ending in ends_so_far(followed, others, ends, time, track):
        x = inner.x + inner.w * min(distance / length, 1)
        canvas.fill(FRect(x - 1, inner.bottom + 3, 2, 6), theme.ENDINGS[ending])

    def place(drive: ShownDrive) -> tuple[int, float]:
        share = drive.distance(time, track) / length
        height = heights.item(int(share * (len(heights) - 1)))
        return round(inner.x + inner.w * share), inner.bottom - inner.h * height

    drive_by_place = {place(drive): drive for drive in others}  # one dot for each place
    for at, drive in drive_by_place.items():
        canvas.dot(at, 3, theme.GOLD if drive.ghost else drive.appearance.colour)
    canvas.dot(place(followed), 6.5, theme.WHITE)
    canvas.dot(place(followed), 4.5, followed.appearance.colour)
    _draw_wind_gauge(canvas, (minimap.right, minimap.bottom + 8), track, followed, time)
    caveat = followed.caveat
    if caveat:
        canvas.chip(caveat, (MARGIN, gauges.bottom + 8), NOTE.tinted(theme.GOLD), "topleft")
    draw_result_card(canvas, followed, time, record)


def ends_so_far(
    followed: ShownDrive,
    others: Sequence[ShownDrive],
    ends: Sequence[tuple[float, Ending]],
    time: float,
    track: Track,
) -> list[tuple[float, Ending]]:
    """Rivals on show end in their own time, and the rest as the followed car passes the place."""
    outcomes = [drive.outcome for drive in others if drive.outcome and not drive.ghost]
    if outcomes:
        return [(outcome.distance, outcome.ending) for outcome in outcomes if outcome.time <= time]
    if followed.has_ended(time):
        return list(ends)
    reached = followed.distance(time, track)
    return [(distance, ending) for distance, ending in ends if distance < reached - 1]


def shown_length(track: Track, reached: float) -> float:
    """How much of a track a map or a chart covers: of an endless one, only what matters yet."""
    if not track.is_endless:
        return track.length
    # It grows by 200 m at a time, a little before a car gets to its end.
    return min(track.length, 200 * (1 + reached // 180))


def draw_profile(canvas: Canvas, area: FRect, track: Track, length: float | None = None) -> None:
    image = profile_image(track, length or track.length, canvas.pixels(area).size)
    canvas.image(image, area.topleft, "topleft")


def _draw_gauges(
    canvas: Canvas, area: FRect, track: Track, followed: ShownDrive, time: float
) -> None:
    canvas.panel(area, theme.INK, 215)
    distance = followed.distance(time, track)
    decimals = 1 if distance < 1000 else 0
    seconds = min(time, followed.outcome.time) if followed.outcome else time
    readings = (
        (16, "metres", f"{distance:.{decimals}f}"),
        (112, "km/h", f"{3.6 * followed.trace.speed_at(time):.0f}"),
        (192, "seconds", f"{seconds:.1f}"),
    )
    for x, unit, value in readings:
        canvas.text(value, (area.x + x, area.y + 23), GAUGE)
        canvas.text(unit, (area.x + x, area.y + 45), NOTE)


def wind_reading(track: Track, followed: ShownDrive, time: float) -> str:
    """Of the wind where the car is, or nothing in still air."""
    speed = terrain_for(track).wind_at(followed.trace.hub_at(time)[0])
    km_per_hour = round(3.6 * abs(speed))
    if not km_per_hour:
        return ""
    return f"Tailwind {km_per_hour} km/h →" if speed > 0 else f"← Headwind {km_per_hour} km/h"


def _draw_wind_gauge(
    canvas: Canvas, top_right: Point, track: Track, followed: ShownDrive, time: float
) -> None:
    reading = wind_reading(track, followed, time)
    if reading:
        canvas.chip(reading, top_right, WIND_GAUGE, "topright")


@lru_cache(maxsize=4)
def _minimap(
    track: Track,
    length: float,
    size: tuple[int, int],
    scale: float,
) -> Surface:
    canvas = Canvas(Surface(size, pygame.SRCALPHA), scale)
    canvas.panel(canvas.area, theme.INK, 215)
    inner = canvas.area.inflate(*MAP_INSET)
    draw_profile(canvas, inner, track, length)
    return canvas.surface
