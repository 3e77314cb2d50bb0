"""The one renderer of drives, for the window and for exports alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pygame import FRect, Surface

from boxcar.model.champion import Champion
from boxcar.model.genome import Genome
from boxcar.model.outcome import Outcome
from boxcar.model.trace import DEBRIS_FRAMES, FRAME_RATE, Trace
from boxcar.model.track import Track
from boxcar.render import props, theme
from boxcar.render.camera import View
from boxcar.render.canvas import Canvas, Style
from boxcar.render.car import draw_car, draw_debris
from boxcar.render.crowd import draw_crowd
from boxcar.render.look import Look, look_of
from boxcar.render.particles import draw_particles
from boxcar.render.sky import draw_sky, gradient
from boxcar.render.terrain import terrain_for
from boxcar.search.layout import Floats

GHOST_ALPHA = 95
MOST_DETAILED = 4  # more rivals than this are sketched


@dataclass(frozen=True, eq=False)
class Actor:
    """A recorded drive to show."""

    name: str
    genome: Genome
    trace: Trace
    outcome: Outcome | None = None  # None while a player is still driving
    ghost: bool = False
    claimed: Outcome | None = None  # how the drive ended when it was first made, if that is known

    @classmethod
    def of(cls, car: Champion, ghost: bool = False) -> "Actor":
        assert car.trace is not None
        return cls(car.name, car.genome, car.trace, car.outcome, ghost, car.claimed)

    @property
    def caveat(self) -> str:
        """Says so if this is not the drive that was recorded."""
        if not (self.claimed and self.outcome) or self.outcome.repeats(self.claimed):
            return ""
        if str(self.claimed) == str(self.outcome):
            return "Not the recorded drive, but one that differs only by rounding"
        return f"Not the recorded drive, which was: {self.claimed}"

    @cached_property
    def look(self) -> Look:
        return look_of(self.genome)

    def distance(self, time: float, track: Track) -> float:
        if self.outcome and time >= self.outcome.time:
            return self.outcome.distance
        x = self.trace.poses.item(min(int(time * FRAME_RATE), len(self.trace.poses) - 1), 0, 0)
        return min(max(x, 0.0), self.outcome.distance if self.outcome else track.length)

    def lost(self, time: float) -> list[int]:
        return [part for part, frame in self.trace.breaks.items() if frame <= time * FRAME_RATE]


def ranked(actors: Sequence[Actor], time: float, track: Track) -> list[Actor]:
    def standing(actor: Actor) -> tuple[float, float]:
        return -actor.distance(time, track), actor.outcome.time if actor.outcome else time

    return sorted(actors, key=standing)


def draw_stage(
    surface: Surface,
    view: View,
    track: Track,
    time: float = 0.0,
    hero: Actor | None = None,
    others: Sequence[Actor] = (),
    record: float | None = None,
) -> None:
    terrain, palette = terrain_for(track)
    draw_sky(surface, view, palette)
    terrain.draw_caves(surface, view, palette)
    props.draw_plants(surface, view, terrain, palette)
    if view.scale > 22:
        props.draw_markers(surface, view, terrain)
    props.draw_flag(surface, view, terrain, 0, "START", theme.TEXT)
    if record is not None and 1 < record < track.length:
        props.draw_flag(surface, view, terrain, record, f"RECORD {record:.0f} m", theme.GOLD)
    props.draw_finish(surface, view, terrain, time)
    left, right = view.span(3)
    posed = ((actor, actor.trace.at(time)) for actor in others)
    in_view = [
        (actor, poses)
        for actor, poses in posed
        if left < poses.item(0) < right and abs(poses.item(1) - view.y) < right - left
    ]
    detailed = [actor for actor, _ in in_view] if len(others) <= MOST_DETAILED else []
    if not detailed:
        crowd = [(actor.look, poses, actor.lost(time)) for actor, poses in in_view]
        draw_crowd(surface, view, palette.horizon, crowd)
    for actor in detailed:
        _draw_actor(surface, view, actor, time)
    if hero:
        draw_particles(surface, view, terrain, palette, hero.look, hero.trace, time)
    terrain.draw(surface, view, palette)
    named: list[FRect] = []
    for actor in detailed:
        _draw_name(surface, view, actor, time, named)
    if hero:
        _draw_actor(surface, view, hero, time)


def draw_glimpse(
    surface: Surface, view: View, track: Track, car: tuple[Look, Floats] | None = None
) -> None:
    """A drive with no scenery, cheap enough for a dozen at once."""
    terrain, palette = terrain_for(track)
    surface.blit(gradient(palette, surface.get_size()), (0, 0))
    terrain.draw(surface, view, palette)
    if car:
        draw_car(surface, view, *car)


def _draw_actor(surface: Surface, view: View, actor: Actor, time: float) -> None:
    poses, lost = actor.trace.at(time), actor.lost(time)
    alpha = GHOST_ALPHA if actor.ghost else 255
    for part in lost:
        left = 1 - (time * FRAME_RATE - actor.trace.breaks[part]) / DEBRIS_FRAMES
        if left > 0:
            draw_debris(
                surface, view, actor.look, part, poses[part], round(alpha * min(1, 3 * left))
            )
    draw_car(surface, view, actor.look, poses, lost, alpha)


def _draw_name(surface: Surface, view: View, actor: Actor, time: float, named: list[FRect]) -> None:
    """Above the car, and above any names that are already there."""
    canvas, (x, y) = Canvas(surface, view.scale / 50), actor.trace.at(time)[0, :2].tolist()
    x, y = (pixels / canvas.scale for pixels in view.point(x, y + actor.look.radius + 0.15))
    style, name = Style(12, theme.GOLD if actor.ghost else theme.TEXT, "bold"), actor.name[:24]
    place = FRect(0, 0, canvas.width_of(name, style) + 30, 32).move_to(midbottom=(x, y))
    while (clash := place.collidelist(named)) >= 0:
        place.bottom = named[clash].top - 1
    canvas.chip(name, place.center, style)
    named.append(place)
