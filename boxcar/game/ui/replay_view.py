"""Shows recorded drives on one track: follows one car, and lets the player pick another."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from boxcar.game.sound.drive_sounds import sound_drive
from boxcar.game.sound.mixer import Mixer
from boxcar.game.ui.layout import padded
from boxcar.game.ui.playback import Playback
from boxcar.game.ui.widgets import Widgets
from boxcar.model.generation import Record
from boxcar.model.geometry import Point
from boxcar.model.outcome import Ending
from boxcar.model.track.track import Track
from boxcar.render import theme
from boxcar.render.camera import Camera
from boxcar.render.canvas import BODY, FIGURE, HEADING, NOTE, CachedDrawing, Canvas
from boxcar.render.hud import draw_hud
from boxcar.render.result_card import result
from boxcar.render.shown_drive import ShownDrive, ranked
from boxcar.render.view import View
from boxcar.render.world import MOST_DETAILED, draw_world

LIST_WIDTH = 310
LIST_ROW = 27  # its height
RANK_SECONDS = 0.2  # a list that changed on every frame could be neither read nor clicked
PACK_LEAD = -0.16  # in a crowd, the camera looks back at the pack
LEAD = 1.5  # m that a car must be ahead by to take the camera


class RankingRow(NamedTuple):
    area: FRect
    place: int
    drive: ShownDrive
    metres: int
    done: bool
    lit: bool


class ReplayView:
    def __init__(self, track: Track, zoom: float = 1.0, mixer: Mixer | None = None) -> None:
        """It is silent without a mixer."""
        self.track = track
        self._mixer = mixer
        self.records: Sequence[Record] = ()  # from before these drives, the latest last
        self.drives: Sequence[ShownDrive] = ()
        self.followed: ShownDrive | None = None
        self.follows_leader = False
        self.names_leaders = False
        self.on_pick: Callable[[ShownDrive], object] = lambda _: None
        self.playback = Playback()
        self._camera = Camera(zoom)
        self._elapsed = 0.0  # s that the last frame took
        self._rank_age = 0.0  # s since the ranking was made
        self._ranking: list[tuple[ShownDrive, float]] = []  # each with its distance
        self._scroll = 0  # rows
        self._standings = CachedDrawing()
        self._list_area = FRect()

    def show(self, track: Track, drives: Sequence[ShownDrive], follow_leader: bool = False) -> None:
        """The first drive is followed. The replay lasts as long as the followed drive does."""
        self.track = track
        self.drives = drives
        self.followed = drives[0]
        self.follows_leader = follow_leader
        self._ranking = []
        zoom = self._camera.zoom
        self._camera = Camera(zoom, PACK_LEAD) if len(drives) > MOST_DETAILED else Camera(zoom)
        racers = (drive for drive in drives if not drive.ghost) if follow_leader else drives[:1]
        self.playback.start(max(drive.trace.duration for drive in racers))

    @property
    def record(self) -> Record | None:
        return self.records[-1] if self.records else None

    def update(self, elapsed: float) -> None:
        before = self.playback.time
        self.playback.advance(elapsed)
        if self._mixer and self.followed:
            sound_drive(self._mixer, self.followed, before, self.playback.time, self.record)
        self._elapsed = elapsed
        self._rank_age += elapsed
        time = self.playback.time
        if self.followed and (self._rank_age > RANK_SECONDS or not self._ranking):
            racers = ranked([drive for drive in self.drives if not drive.ghost], time, self.track)
            self._ranking = [(drive, drive.distance(time, self.track)) for drive in racers]
            self._rank_age = 0.0
            leader, distance = self._ranking[0]
            if self.follows_leader and distance > self.followed.distance(time, self.track) + LEAD:
                self.followed = leader

    def turn_wheel(self, steps: int, pointer: Point) -> None:
        """Over the standings it scrolls, and elsewhere it zooms."""
        if self._list_area.collidepoint(pointer):
            self._scroll -= steps
        else:
            self._camera.zoom_by(steps)

    def draw(
        self,
        canvas: Canvas,
        area: FRect,
        ui: Widgets | None = None,
        ends: Sequence[tuple[float, Ending]] = (),
        waiting: str = "",
    ) -> None:
        """Without `ui` there is only scenery: no gauges, and nothing to click."""
        stage = canvas.inside(area)
        time = self.playback.time
        if area.colliderect(self._list_area.inflate(-2, -2)):
            self._list_area = FRect()  # the standings have been put away
        size = stage.surface.get_size()
        if self.followed is None:
            draw_world(stage.surface, self._camera.at_start(self.track, size), self.track)
        else:
            view = self._camera.follow(self.followed, self.track, time, size, self._elapsed)
            others = [drive for drive in self.drives if drive is not self.followed]
            leaders = [drive for drive, _ in self._ranking[:3]] if self.names_leaders else []
            draw_world(
                stage.surface,
                view,
                self.track,
                time,
                followed=self.followed,
                others=others,
                records=self.records,
                leaders=leaders,
            )
            if ui:
                draw_hud(stage, self.track, self.followed, time, others, ends, record=self.record)
                ui.zone("Stage", area, lambda at: self._pick(view, canvas, area, at))
        if waiting:
            stage.chip(waiting, stage.area.center, HEADING)

    def draw_ranking(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        self._list_area = area
        inner = padded(area)
        count = int((inner.h - 28) / LIST_ROW)
        self._scroll = max(min(self._scroll, len(self._ranking) - count), 0)
        rows = []
        for line, (drive, distance) in enumerate(self._ranking[self._scroll :][:count]):
            row = FRect(inner.x - 6, inner.y + 32 + line * LIST_ROW, inner.w + 12, LIST_ROW)
            place = self._scroll + line + 1
            pointed = ui.zone(f"Place {place}", row, partial(self._follow, drive))
            rows.append(
                RankingRow(
                    area=row,
                    place=place,
                    drive=drive,
                    metres=round(distance),
                    done=drive.has_ended(self.playback.time),
                    lit=pointed or drive is self.followed,
                )
            )
        self._standings.draw(canvas, area, rows, partial(_paint_standings, canvas, area, rows))

    def _follow(self, drive: ShownDrive, _at: object = None) -> None:
        self.followed = drive
        self.follows_leader = False
        self.playback.duration = max(self.playback.duration, drive.trace.duration)
        self.on_pick(drive)

    def _pick(self, view: View, canvas: Canvas, area: FRect, at: Point) -> None:
        point = view.world(canvas.pixel((at[0] - area.x, at[1] - area.y)))
        away = {
            drive: math.dist(point, drive.trace.at(self.playback.time)[0, :2])
            for drive in self.drives
            if drive is self.followed or drive.presence(self.playback.time)
        }
        nearest = min(away, key=lambda drive: away[drive])
        if away[nearest] < nearest.appearance.radius:
            self._follow(nearest)


def _paint_standings(canvas: Canvas, area: FRect, rows: Sequence[RankingRow]) -> None:
    canvas.fill(area, theme.INK)
    inner = padded(area)
    small = NOTE._replace(size=13)
    canvas.text("Standings", (inner.x, inner.y + 10), HEADING)
    canvas.text("Click a car to follow it", (inner.right, inner.y + 11), small, "midright")
    for row, place, drive, metres, done, lit in rows:
        if lit:
            canvas.panel(row, theme.RAISED, radius=6)
        canvas.text(str(place), (row.x + 26, row.centery), NOTE, "midright")
        canvas.dot((row.x + 41, row.centery), 6, drive.appearance.colour)
        canvas.text(drive.name, (row.x + 55, row.centery), BODY, width=row.w - 145)
        if done and drive.outcome:
            text = result(drive.outcome)
            style = FIGURE.tinted(theme.ENDINGS[drive.outcome.ending])
        else:
            text = f"{metres} m"
            style = FIGURE
        canvas.text(text, (row.right - 8, row.centery), style, "midright")
