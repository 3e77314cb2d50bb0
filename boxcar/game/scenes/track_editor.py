"""Draw a track with the mouse."""

import math
from dataclasses import asdict, replace
from functools import partial

import numpy as np
import pygame
from pygame import Event, FRect

from boxcar.errors import BoxCarError
from boxcar.game.app import App
from boxcar.game.background import tasks
from boxcar.game.scene import Scene
from boxcar.game.ui.dialogs import Naming
from boxcar.game.ui.layout import PAD, ROW, cut_bottom, padded
from boxcar.game.ui.part_controls import Parts, parts_after
from boxcar.game.ui.replay_view import ReplayView
from boxcar.game.ui.undo import Undoable
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.game.ui.zone_handles import ZoneHandle, draw_zone_handles
from boxcar.model.car.edits import starter
from boxcar.model.champion import Champion
from boxcar.model.geometry import Point
from boxcar.model.rules import Rules
from boxcar.model.text import counted
from boxcar.model.track import edits
from boxcar.model.track.needs import parts_needed
from boxcar.model.track.obstacle_bodies import obstacle_at
from boxcar.model.track.obstacles import OBSTACLE_SIZES, Obstacle
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water, Wind, Zone
from boxcar.render import theme
from boxcar.render.canvas import NOTE, Canvas
from boxcar.render.car import draw_car
from boxcar.render.car_appearance import appearance_of
from boxcar.render.hud import draw_profile
from boxcar.render.shown_drive import ShownDrive, uniquely_named
from boxcar.render.terrain import terrain_for
from boxcar.render.view import View
from boxcar.render.world import draw_world
from boxcar.storage.saves_folder import keep_track

TOOLS = {
    "Draw": ("d", "Drag to draw the ground. Draw past the flag to make the track longer."),
    "Move": ("m", "Drag a point, an obstacle, water or wind, or the background to look around."),
    "Erase": ("e", "Click or drag over points and obstacles, or click the line of water or wind."),
    "Gap": ("g", "Click or drag over the ground to cut a gap, and again to mend it."),
    "Water": ("w", "Click in a dip to fill it that high, or drag along the surface."),
    "Wind": ("i", "Drag the way that it blows. Its gold dot sets the speed."),
    "Place": ("p", "Click to place it, and drag to size it. Drag across the ground for a bridge."),
}
ZONE_TOOLS = ("Move", "Erase", "Water", "Wind")  # those that pick zones up
NEW_WIND = 8.0  # m/s
ZOOMS = (6, 10, 16, 24, 40, 64)  # layout units to a metre
REACH = 16  # layout units within which a point is picked up
MOST_DOTS = 400
DOCK = 76  # the height of the strip of tools


class TrackEditor(Scene):
    help = (
        "Pick a tool and drag on the ground. The wheel, ← and →, or the strip at the bottom move "
        "along the track. Drag the line of water or wind to move it, and its dots to size it. "
        "The buggy at the start shows the scale. An unsaved track is saved when "
        "you leave."
    )

    def __init__(self, app: App, track: Track | None) -> None:
        super().__init__(app)
        self.track = Undoable(track or edits.blank())
        self._typed_name = ""
        self.tool = "Draw"
        self.zoom = 24
        self.centre: Point = (18.0, 4.0)
        self._kept = self.track.value  # as it was last saved
        self._before = self.track.value  # as this drag found it
        self._stroke: list[Point] = []
        self._grabbed: int | None = None
        self._grabbed_obstacle: int | None = None
        self._grabbed_zone: ZoneHandle | None = None
        self._remark = ""  # the notice about the latest edit
        self.obstacle_kind = "crate"
        self._area = FRect()
        self.rules = Rules()
        self._parts = parts_needed([self.track.value])
        self._parts_chosen_for = self.track.value
        self.test_drive: ReplayView | None = None
        if track and track.notes:
            app.say("; ".join(track.notes), theme.GOLD)

    @property
    def track_name(self) -> str:
        return self._typed_name or self.track.value.name

    @property
    def parts(self) -> Parts:
        """For evolution: those of the track that it began from, and any that its water needs."""
        return parts_after(self._parts, self._parts_chosen_for, self.track.value, keeps_all=True)

    def update(self, elapsed: float) -> None:
        if self.test_drive:
            self.test_drive.update(elapsed)
            if self.test_drive.followed and self.test_drive.playback.over:
                self._look_at(self.test_drive.followed.distance(math.inf, self.test_drive.track))
                self.test_drive = None

    def close_panel(self) -> bool:
        was_open = self.test_drive is not None
        self.test_drive = None
        return was_open

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self.test_drive:
            self.test_drive.turn_wheel(event.y, self.app.ui.pointer)
        elif event.type == pygame.MOUSEWHEEL:
            self._pan(60 * (event.x - event.y))

    def leave(self) -> None:
        if self.track.value != self._kept:
            self._save(self.track_name)

    def place(self, point: Point) -> Point:
        """Where on the canvas a point of the world lies."""
        dx, dy = point[0] - self.centre[0], point[1] - self.centre[1]
        return self._area.centerx + dx * self.zoom, self._area.centery - dy * self.zoom

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        track = self.track.value
        buttons = [
            Button("Undo", self.track.undo if self.track.can_undo else None, key="ctrl+z"),
            Button("Save", self._ask_for_name, key="s"),
            Button("Start from", partial(self._pick_track, track), key="o"),
            Button("Test drive", self._test, key="t", look="on" if self.test_drive else ""),
            Button("Evolve on it", self._evolve, key="v", look="primary"),
        ]
        detail = f"{self._typed_name or track.title}  ·  {track.length:,.0f} m"
        below_bar = self.top_bar(canvas, ui, "Track editor", detail, buttons)
        self._area, dock = cut_bottom(below_bar, DOCK)
        if self.test_drive:
            waiting = "" if self.test_drive.followed else "Finding the best car for it…"
            self.test_drive.draw(canvas, self._area, ui, waiting=waiting)
            canvas.fill(dock, theme.PANEL)
            desk = FRect(dock.x + PAD, dock.centery - ROW / 2, dock.w - 2 * PAD, ROW)
            self.test_drive.playback.draw(canvas, ui, desk, Button("Edit", self.close_panel))
        else:
            self._draw_editing(canvas, ui, dock)

    def _draw_editing(self, canvas: Canvas, ui: Widgets, dock: FRect) -> None:
        stage = canvas.inside(self._area)
        track = self.track.value
        view = View(*self.centre, self.zoom * canvas.scale, *stage.surface.get_size())
        draw_world(stage.surface, view, track)
        buggy = appearance_of(starter())
        draw_car(
            stage.surface,
            view,
            buggy,
            buggy.at_rest(hub=(track.start, -buggy.design.bounds[1])),
        )
        left, right = view.span()
        xs = track.points[:, 0]
        visible = track.points[(xs > left) & (xs < right)]
        if len(visible) <= MOST_DOTS and self.tool != "Draw":
            for x, y in (view.points(visible) / canvas.scale).tolist():
                stage.dot((x, y), 5, theme.INK)
                stage.dot((x, y), 3.5, theme.WHITE)
        _, advice = TOOLS[self.tool]
        stage.chip(advice, (stage.area.centerx, 14), NOTE.tinted(theme.TEXT), "midtop")
        ui.zone("Ground", self._area, self._press, self._drag)
        zones = [zone for zone in track.zones if zone.left < right and zone.right > left]
        if self.tool in ZONE_TOOLS and len(zones) <= MOST_DOTS:
            for zone in zones:
                for handle in draw_zone_handles(canvas, self._area, zone, self.place):
                    press = partial(self._press_zone, handle)
                    ui.zone(handle.name, handle.area, press, self._drag)
        canvas.fill(dock, theme.PANEL)
        self._draw_dock(canvas, ui, padded(dock), (left, right))

    def _draw_dock(
        self, canvas: Canvas, ui: Widgets, area: FRect, span: tuple[float, float]
    ) -> None:
        row = FRect(area.x, area.centery - ROW / 2, 880, ROW)
        tools = []
        for name, (key, _) in TOOLS.items():
            look = "on" if name == self.tool else ""
            tools.append(Button(name, partial(self._choose_tool, name), key, look))
        ui.row(FRect(row.x, row.y, 540, ROW), tools)
        kinds = FRect(row.x + 548, row.y, 140, ROW)
        ui.choice(
            "Obstacle", kinds, list(OBSTACLE_SIZES), self.obstacle_kind, self._choose_obstacle
        )
        zooms = [
            Button("Zoom −", partial(self._zoom, -1), key="-"),
            Button("Zoom +", partial(self._zoom, 1), key="="),
        ]
        ui.row(FRect(row.right - 176, row.y, 176, ROW), zooms)
        ui.shortcut(Button("Look left", partial(self._pan, -300), key="left"))
        ui.shortcut(Button("Look right", partial(self._pan, 300), key="right"))
        strip = FRect(row.right + 16, area.y, area.right - row.right - 16, area.h)
        self._draw_overview(canvas, ui, strip, span)

    def _draw_overview(
        self, canvas: Canvas, ui: Widgets, strip: FRect, span: tuple[float, float]
    ) -> None:
        """The whole track, with a mark under the `span` of it that is in view."""
        length = self.track.value.length
        canvas.panel(strip, theme.INK)
        inner = strip.inflate(-20, -14)
        draw_profile(canvas, inner, self.track.value)
        left, right = (inner.x + inner.w * min(max(x / length, 0), 1) for x in span)
        canvas.fill(FRect(left, strip.bottom - 5, max(right - left, 3), 3), theme.GOLD)

        def look(at: Point) -> None:
            self._look_at((at[0] - inner.x) / inner.w * length)

        ui.zone("Overview", strip, press=look, drag=look)

    def _world(self, at: Point) -> Point:
        dx, dy = at[0] - self._area.centerx, at[1] - self._area.centery
        return self.centre[0] + dx / self.zoom, self.centre[1] - dy / self.zoom

    def _nearest(self, point: Point) -> int | None:
        dx, dy = (self.track.value.points - point).T
        distances = np.hypot(dx, dy)
        return int(distances.argmin()) if distances.min() * self.zoom < REACH else None

    def _choose_tool(self, name: str) -> None:
        self.tool = name

    def _choose_obstacle(self, kind: str) -> None:
        self.obstacle_kind = kind
        self.tool = "Place"

    def _with_new_obstacle(self, anchor: Point, point: Point) -> Track:
        kind = self.obstacle_kind
        if kind == "bridge":
            left, right = sorted((anchor[0], point[0]))
            return edits.with_bridge(self._before, left, right)
        dragged = 2 * math.dist(anchor, point)
        least, usual, most = OBSTACLE_SIZES[kind]
        size = min(max(dragged, least), most) if dragged * self.zoom > REACH else usual
        return edits.with_obstacle(self._before, Obstacle.of(kind, anchor[0], size))

    def _new_zone(self, anchor: Point, point: Point) -> Zone | None:
        """None until a drag for wind has a direction."""
        left, right = sorted((anchor[0], point[0]))
        is_a_click = (right - left) * self.zoom < REACH
        if self.tool == "Water":
            if is_a_click:
                return edits.pool_at(self._before, point)
            return Water(left, right, level=anchor[1])
        if is_a_click:
            return None
        return Wind(left, right, speed=math.copysign(NEW_WIND, point[0] - anchor[0]))

    def _with_zone_dragged(self, handle: ZoneHandle, anchor: Point, point: Point) -> Track:
        without = edits.without_zone(self._before, handle.zone)
        if self.tool == "Erase":
            return without
        return edits.with_zone(without, handle.drag(point[0] - anchor[0], point[1] - anchor[1]))

    def _press_zone(self, handle: ZoneHandle, at: Point) -> None:
        """To move or erase, a point or an obstacle comes before the line of a zone."""
        point = self._world(at)
        is_on_another = (
            self._nearest(point) is not None or obstacle_at(self.track.value, point) is not None
        )
        yields = is_on_another and self.tool in ("Move", "Erase") and not handle.is_dot
        self._press(at, None if yields else handle)

    def _press(self, at: Point, zone: ZoneHandle | None = None) -> None:
        self._before = self.track.value
        self._grabbed_zone = zone
        self._stroke = []
        self._grabbed = self._nearest(self._world(at))
        self._grabbed_obstacle = obstacle_at(self._before, self._world(at))
        if self.tool != "Move":
            self._drag(at)
        self._stroke = [self._world(at)]

    def _drag(self, at: Point) -> None:
        """What is said about an edit lasts only while it is true: the drag may go on."""
        self._stroke.append(self._world(at))
        self.app.notices.withdraw(self._remark)
        try:
            track = self._edited(self._stroke[0], self._stroke[-1])
        except BoxCarError as error:
            reason = str(error)
            self._remark = reason[0].upper() + reason[1:]
            self.app.complain(self._remark)
            return
        self.track.set(track, gesture=self.app.ui.presses)
        self._remark = _lost_obstacles(self._before, track) or _lost_zones(self._before, track)
        if self._remark:
            self.app.say(self._remark, theme.GOLD)

    def _edited(self, anchor: Point, point: Point) -> Track:
        """The track after a drag from `anchor` to `point`. Raises BoxCarError to refuse it."""
        if self._grabbed_zone:
            return self._with_zone_dragged(self._grabbed_zone, anchor, point)
        if self.tool in ("Water", "Wind"):
            zone = self._new_zone(anchor, point)
            return edits.with_zone(self._before, zone) if zone else self._before
        if self.tool == "Draw":
            _refuse_if(edits.why_not_draw(self._stroke))
            return edits.with_stroke(self._before, self._stroke)
        if self.tool == "Gap":
            left, right = sorted((anchor[0], point[0]))
            _refuse_if(edits.why_not_cut(self._before, left, right))
            return edits.with_gap_toggled(self._before, left, right)
        if self.tool == "Place":
            return self._with_new_obstacle(anchor, point)
        if self.tool == "Erase":
            return self._erased_at(point)
        return self._moved(anchor, point)

    def _erased_at(self, point: Point) -> Track:
        track = self.track.value
        obstacle = obstacle_at(track, point)
        if obstacle is not None:
            return edits.without_obstacle(track, obstacle)
        index = self._nearest(point)
        if index is None:
            return track
        _refuse_if(edits.why_not_erase(track, index))
        return edits.without_point(track, index)

    def _moved(self, anchor: Point, point: Point) -> Track:
        """With whatever was grabbed moved. If nothing was, the view moves."""
        if self._grabbed_obstacle is not None:
            x = self._before.obstacles[self._grabbed_obstacle].x + point[0] - anchor[0]
            return edits.with_obstacle_at(self._before, self._grabbed_obstacle, x)
        if self._grabbed is not None:
            _refuse_if(edits.why_not_move(self._grabbed))
            return edits.with_point_at(self._before, self._grabbed, point)
        self.centre = (
            self.centre[0] + anchor[0] - point[0],
            self.centre[1] + anchor[1] - point[1],
        )
        return self.track.value

    def _pan(self, units: float) -> None:
        self._look_at(self.centre[0] + units / self.zoom)

    def _look_at(self, x: float) -> None:
        track = self.track.value
        x = min(max(x, 0), track.length + 10)
        lowest = track.points[:, 1].min()  # so that it does not look down into a gap
        ground = max(float(terrain_for(track).height(x)), lowest)
        self.centre = (x, ground + 90 / self.zoom)

    def _zoom(self, by: int) -> None:
        index = ZOOMS.index(self.zoom) + by
        if 0 <= index < len(ZOOMS):
            self.zoom = ZOOMS[index]

    def _pick_track(self, track: Track) -> None:
        self.app.go.pick_track_and_parts(track, self.rules, self.parts, then=self._use)

    def _use(self, track: Track, rules: Rules, parts: Parts) -> None:
        if track != self.track.value:
            self.leave()
            self.track.set(track)
            self._kept = track
            self._typed_name = ""
            self._look_at(18)
        self.rules = rules
        self._parts = parts
        self._parts_chosen_for = track
        self.test_drive = None

    def _test(self) -> None:
        if self.close_panel():
            return
        view = ReplayView(self.track.value, zoom=0.8, mixer=self.app.speaker)
        self.test_drive = view

        def show(cars: list[Champion]) -> None:
            view.show(view.track, uniquely_named([ShownDrive.of(car) for car in cars]))

        self.app.task_pool.submit(tasks.best_rivals, None, view.track, self.rules, then=show)

    def _evolve(self) -> None:
        self.leave()
        self.app.go.evolve({"track": self._named(), "parts": self.parts} | asdict(self.rules))

    def _named(self) -> Track:
        return replace(self.track.value, name=self.track_name)

    def _ask_for_name(self) -> None:
        self.app.show_dialog(Naming("Save this track", self.track_name, self._save))

    def _save(self, name: str) -> None:
        self._typed_name = name
        keep_track(self._named())
        self.app.say(f"{name} is saved in the gallery")
        self._kept = self.track.value


def _refuse_if(reason: str) -> None:
    if reason:
        raise BoxCarError(reason)


def _lost_zones(before: Track, after: Track) -> str:
    """In words, those that a shorter track has left behind."""
    lost = [zone for zone in before.zones if zone.left >= after.length]
    if not lost:
        return ""
    kinds = " and ".join(sorted({zone.KIND for zone in lost}))
    return f"Removed the {kinds} beyond the flag"


def _lost_obstacles(before: Track, after: Track) -> str:
    """In words, those for which an edit of the ground has left no place."""
    lost = [obstacle for obstacle in before.obstacles if after.why_not(obstacle)]
    if not lost:
        return ""
    if len(lost) > 1:
        return f"Removed {counted(len(lost), 'obstacle')} that can no longer stand there"
    [obstacle] = lost
    return f"Removed the {obstacle.kind} at {obstacle.x:.0f} m: it {after.why_not(obstacle)}"
