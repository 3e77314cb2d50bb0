"""Shows recorded drives on one track: follows one car, and lets the player pick another."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from boxcar.game.playback import Playback
from boxcar.game.scene import padded
from boxcar.game.widgets import Widgets
from boxcar.model.design import Point
from boxcar.model.outcome import Ending
from boxcar.model.track import Track
from boxcar.render import theme
from boxcar.render.camera import Camera, View
from boxcar.render.canvas import BODY, FIGURE, HEADING, NOTE, Canvas, Memo
from boxcar.render.hud import draw_hud, result
from boxcar.render.stage import MOST_DETAILED, Actor, draw_stage, ranked

LIST_WIDTH, LIST_ROW = 310, 27
RANK_SECONDS = 0.2  # a list that changed on every frame could be neither read nor clicked
PACK_LEAD = -0.28  # in a crowd, the camera looks back at the pack
LEAD = 1.5  # m that a car must be ahead by to take the camera


class Standing(NamedTuple):
    area: FRect
    place: int
    actor: Actor
    metres: int
    done: bool
    lit: bool


class Theatre:
    def __init__(self, track: Track, zoom: float = 1.0) -> None:
        self.track = track
        self.actors: Sequence[Actor] = ()
        self.hero: Actor | None = None
        self.follows_leader = False
        self.playback = Playback()
        self._camera = Camera(zoom)
        self._elapsed = self._rank_age = 0.0
        self._ranking: list[tuple[Actor, float]] = []
        self._scroll, self._standings = 0, Memo()

    def show(self, track: Track, actors: Sequence[Actor], follow_leader: bool = False) -> None:
        """The first actor is followed."""
        self.track, self.actors, self.hero = track, actors, actors[0]
        self.follows_leader, self._ranking = follow_leader, []
        zoom = self._camera.zoom
        self._camera = Camera(zoom, PACK_LEAD) if len(actors) > MOST_DETAILED else Camera(zoom)
        self.playback.start(max(actor.trace.duration for actor in actors if not actor.ghost))

    def update(self, elapsed: float) -> None:
        self.playback.advance(elapsed)
        self._elapsed, self._rank_age, time = elapsed, self._rank_age + elapsed, self.playback.time
        if self.hero and (self._rank_age > RANK_SECONDS or not self._ranking):
            racers = ranked([actor for actor in self.actors if not actor.ghost], time, self.track)
            self._ranking = [(actor, actor.distance(time, self.track)) for actor in racers]
            self._rank_age = 0.0
            leader, distance = self._ranking[0]
            if self.follows_leader and distance > self.hero.distance(time, self.track) + LEAD:
                self.hero = leader

    def scroll(self, rows: int) -> None:
        self._scroll += rows

    def draw(
        self,
        canvas: Canvas,
        area: FRect,
        ui: Widgets | None = None,
        record: float | None = None,
        ends: Sequence[tuple[float, Ending]] = (),
        waiting: str = "",
    ) -> None:
        """Without `ui` there is only scenery: no gauges, and nothing to click."""
        stage, time = canvas.inside(area), self.playback.time
        size = stage.surface.get_size()
        if self.hero is None:
            draw_stage(stage.surface, self._camera.at_start(self.track, size), self.track)
        else:
            view = self._camera.follow(self.hero.trace, time, size, self._elapsed)
            others = [actor for actor in self.actors if actor is not self.hero]
            draw_stage(stage.surface, view, self.track, time, self.hero, others, record)
            if ui:
                draw_hud(stage, self.track, self.hero, time, others, ends)
                ui.zone("Stage", area, lambda at: self._pick(view, canvas, area, at))
        if waiting:
            stage.chip(waiting, (stage.area.centerx, stage.area.h - 16), HEADING, "midbottom")

    def draw_ranking(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        inner = padded(area)
        count = int((inner.h - 28) / LIST_ROW)
        self._scroll = max(min(self._scroll, len(self._ranking) - count), 0)
        rows = []
        for line, (actor, distance) in enumerate(self._ranking[self._scroll :][:count]):
            row = FRect(inner.x - 6, inner.y + 32 + line * LIST_ROW, inner.w + 12, LIST_ROW)
            place = self._scroll + line + 1
            lit = ui.zone(f"Place {place}", row, partial(self._follow, actor)) or actor is self.hero
            done = actor.outcome and self.playback.time >= actor.outcome.time
            rows.append(Standing(row, place, actor, round(distance), bool(done), lit))
        self._standings.draw(canvas, area, rows, partial(_paint_standings, canvas, area, rows))

    def _follow(self, actor: Actor, _at: object = None) -> None:
        self.hero, self.follows_leader = actor, False

    def _pick(self, view: View, canvas: Canvas, area: FRect, at: Point) -> None:
        point = view.world(canvas.pixel((at[0] - area.x, at[1] - area.y)))
        away = {
            actor: math.dist(point, actor.trace.at(self.playback.time)[0, :2])
            for actor in self.actors
        }
        nearest = min(away, key=away.__getitem__)
        if away[nearest] < nearest.look.radius:
            self._follow(nearest)


def _paint_standings(canvas: Canvas, area: FRect, rows: Sequence[Standing]) -> None:
    canvas.fill(area, theme.INK)
    inner, small = padded(area), NOTE._replace(size=13)
    canvas.text("Standings", (inner.x, inner.y + 10), HEADING)
    canvas.text("Click a car to follow it", (inner.right, inner.y + 11), small, "midright")
    for row, place, actor, metres, done, lit in rows:
        if lit:
            canvas.panel(row, theme.RAISED, radius=6)
        canvas.text(str(place), (row.x + 26, row.centery), NOTE, "midright")
        canvas.dot((row.x + 41, row.centery), 6, actor.look.colour)
        canvas.text(actor.name, (row.x + 55, row.centery), BODY, width=row.w - 145)
        text, style = f"{metres} m", FIGURE
        if done and actor.outcome:
            text, style = result(actor.outcome), FIGURE.tinted(theme.ENDINGS[actor.outcome.ending])
        canvas.text(text, (row.right - 8, row.centery), style, "midright")
