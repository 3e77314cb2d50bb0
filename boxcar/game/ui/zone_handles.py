"""The marks by which the track editor's water and wind are moved, sized and erased."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pygame import FRect

from boxcar.model.geometry import Point
from boxcar.model.track.zones import STRONGEST_WIND, Water, Wind, Zone
from boxcar.render import theme
from boxcar.render.canvas import NOTE, Canvas

# In layout units.
GRIP = 24  # the side of a handle's clickable square
WIND_ROW = 140  # from the top of the stage to the line that marks wind
ARROW_DROP = 24  # from that line to the arrow for its speed
ARROW_SCALE = 5  # for each m/s


class ZoneHandle(NamedTuple):
    name: str
    area: FRect
    zone: Zone
    drag: Callable[[float, float], Zone]  # the zone after a drag by so many metres right and up
    is_dot: bool = False  # otherwise it is the whole line


def draw_zone_handles(
    canvas: Canvas, stage: FRect, zone: Zone, place: Callable[[Point], Point]
) -> list[ZoneHandle]:
    """Later ones lie on top. `place` says where on the canvas a point of the world lies."""
    left, y = place((zone.left, zone.level if isinstance(zone, Water) else 0))
    right, _ = place((zone.right, 0))
    if isinstance(zone, Wind):
        y = stage.y + WIND_ROW
    line = FRect(left, y - GRIP / 2, right - left, GRIP).clip(stage)
    if line.h < GRIP:
        return []
    colour = theme.BLUE if isinstance(zone, Water) else theme.VIOLET
    canvas.fill(FRect(line.x, y - 1.5, line.w, 3), colour)
    name = f"{zone.KIND.title()} at {zone.left:.0f} m"
    handles = [ZoneHandle(name, line, zone, zone.moved)]

    def add_dot(
        what: str, at: Point, drag: Callable[[float, float], Zone], is_end: bool = True
    ) -> None:
        canvas.dot(at, 9, theme.INK)
        canvas.dot(at, 6.5, colour if is_end else theme.GOLD)
        square = FRect(0, 0, GRIP, GRIP).move_to(center=at)
        handles.append(ZoneHandle(f"{name}: {what}", square, zone, drag, is_dot=True))

    add_dot("left", (left, y), lambda dx, _: replace(zone, left=zone.left + dx))
    add_dot("right", (right, y), lambda dx, _: replace(zone, right=zone.right + dx))
    if isinstance(zone, Wind):
        zoom = (right - left) / (zone.right - zone.left)
        canvas.chip(_wind_in_words(zone), (line.centerx, y), NOTE.tinted(theme.TEXT), "center")
        tail = line.centerx, y + ARROW_DROP
        tip = tail[0] + zone.speed * ARROW_SCALE, tail[1]
        canvas.line([tail, tip], theme.GOLD, width=3)
        add_dot("speed", tip, lambda dx, _: _faster(zone, dx * zoom / ARROW_SCALE), is_end=False)
    return handles


def _faster(wind: Wind, by: float) -> Wind:
    speed = round(wind.speed + by)
    return replace(wind, speed=min(max(speed, -STRONGEST_WIND), STRONGEST_WIND))


def _wind_in_words(wind: Wind) -> str:
    if wind.speed == 0:
        return "Calm"
    if wind.speed > 0:
        return f"Tailwind {wind.speed:.3g} m/s →"
    return f"← Headwind {-wind.speed:.3g} m/s"
