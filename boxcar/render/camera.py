"""Follows a car."""

import math

import numpy as np

from boxcar.model.geometry import Point
from boxcar.model.trace import FRAME_RATE, BodyKind, Trace
from boxcar.model.track.track import Track
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.terrain import terrain_for
from boxcar.render.view import VIEW_HEIGHT, View

NARROWEST_VIEW = 15.0  # m
LOOK_AHEAD = 0.55  # s
# How long the camera takes to make most of a change.
SETTLING = 0.35  # s
DRAWING_BACK = 0.18  # s
CLOSING_IN = 0.9  # s
TURNING_TO_LOAD = 0.6  # s
# The ground and the car stay between these.
FLOOR = 0.1  # of the view's height
CEILING = 0.84  # of the view's height
FURTHEST_BACK = 0.25  # of the usual scale
FURTHEST_BACK_IN_FLIGHT = 0.08
ZOOM_STEP = 1.15
ZOOM_LIMITS = (0.3, 2.0)
DEEPEST = 1.0  # m that it follows a car down into a gap
DEEPEST_IN_FLIGHT = 11.0  # m; a flyer may still climb out from nearly so far down
DEEPEST_IN_WATER = 6.0  # m below the surface
WATER_SHOWN = 1.2  # m below the surface, as the ground is for a car on land


class Camera:
    """Looks ahead of the car, and draws back on a jump so that the ground stays in view."""

    def __init__(self, zoom: float = 1.0, lead: float = 0.06) -> None:
        """`lead` is the share of the view by which its middle is ahead of a car at rest."""
        self.zoom = zoom
        self._lead = lead
        self._at: Point | None = None
        self._time = 0.0  # s into the drive, at the last frame
        self._fit = 1.0  # of the usual scale; less while it has drawn back

    def zoom_by(self, steps: float) -> None:
        least, most = ZOOM_LIMITS
        self.zoom = min(max(self.zoom * ZOOM_STEP**steps, least), most)

    def follow(
        self, drive: ShownDrive, track: Track, time: float, size: tuple[int, int], elapsed: float
    ) -> View:
        """`elapsed` is real time, so the camera also settles while playback is paused."""
        x, y = _subject(drive.trace, time)
        earlier_x, earlier_y = _subject(drive.trace, time - 0.5)
        ground, deepest = _ground_under(drive, track, x)
        climb = y - earlier_y if y > ground else 0
        y = max(y, deepest)
        top = y + 0.8 * drive.appearance.body_radius
        if drive.appearance.can_fly:
            balloons = drive.appearance.top_of_balloons(drive.trace.frame_at(time))
            top = max(top, min(balloons, y + drive.appearance.radius))
        if deepest < ground - DEEPEST:  # the rim or the surface stays in view as it goes down
            top = max(top, ground, float(terrain_for(track).water_level(x)))
            ground = min(ground, y - drive.appearance.body_radius)
        passed = self._advance_to(time, elapsed)
        furthest_back = FURTHEST_BACK_IN_FLIGHT if drive.appearance.can_fly else FURTHEST_BACK
        scale = self._fitted_scale(size, top - ground, climb, passed, furthest_back)
        width, height = size[0] / scale, size[1] / scale

        wanted_x = x + self._lead * width + 2 * LOOK_AHEAD * (x - earlier_x)
        wanted_y = y + 0.7 * climb + 1.0
        at_x, at_y = self._at or (wanted_x, wanted_y)
        at_x = _eased(at_x, wanted_x, passed / SETTLING)
        at_y = _eased(at_y, wanted_y, passed / SETTLING)

        # It lags only so far. Showing the ground comes before that, and the car's top before all.
        at_x = min(max(at_x, x - 0.2 * width), x + 0.28 * width)
        at_y = min(max(at_y, y - 0.08 * height), y + 0.2 * height)
        at_y = min(at_y, ground + (0.5 - FLOOR) * height)
        at_y = max(at_y, top - (CEILING - 0.5) * height)
        self._at = (at_x, at_y)
        return View(at_x, at_y, scale, *size)

    def at_start(self, track: Track, size: tuple[int, int]) -> View:
        """Before there is a car to follow."""
        scale = self._scale(size)
        y = min(2.2, (0.5 - FLOOR) * size[1] / scale)
        return View(track.start + self._lead * size[0] / scale, y, scale, *size)

    def _advance_to(self, time: float, elapsed: float) -> float:
        """The seconds to settle for: endless at first and after a rewind, so that it cuts."""
        played = time - self._time
        self._time = time
        if self._at is None or played < 0:
            return math.inf
        return max(played, elapsed)

    def _fitted_scale(
        self, size: tuple[int, int], span: float, climb: float, passed: float, furthest_back: float
    ) -> float:
        """So that `span` metres of height fit, and a little more while the car is rising."""
        scale = self._scale(size)
        room = (CEILING - FLOOR) * size[1] / scale
        wanted = room / max(span + 0.5 * max(climb, 0), room)
        seconds = DRAWING_BACK if wanted < self._fit else CLOSING_IN
        fit = _eased(self._fit, wanted, passed / seconds)
        if abs(fit - wanted) < 0.002:
            fit = wanted
        self._fit = max(min(fit, 1.1 * room / max(span, 0.1)), furthest_back)
        return scale * self._fit

    def _scale(self, size: tuple[int, int]) -> float:
        return self.zoom * min(size[1] / VIEW_HEIGHT, size[0] / NARROWEST_VIEW)


def _ground_under(drive: ShownDrive, track: Track, x: float) -> tuple[float, float]:
    """The height that has to stay in view, and the lowest to which the car is followed."""
    terrain = terrain_for(track)
    road = float(terrain.road_height(x + np.array([-1.0, 0, 1])).min())
    level = float(terrain.water_level(x))
    deepest = road - (DEEPEST_IN_FLIGHT if drive.appearance.can_fly else DEEPEST)
    if level > road - DEEPEST_IN_FLIGHT:
        deepest = min(deepest, level - DEEPEST_IN_WATER)
    return max(road, level - WATER_SHOWN), deepest


def _eased(now: float, wanted: float, time_constants: float) -> float:
    return wanted + (now - wanted) * math.exp(-time_constants)


def _subject(trace: Trace, time: float) -> list[float]:
    """Where the car is, or its load once that has been lost."""
    places = trace.at(time)[:, :2]
    point = places[0]
    for at, frame in trace.breaks.items():
        if trace.bodies[at].kind is BodyKind.LOAD:
            since_lost = time - frame / FRAME_RATE
            share = min(max(since_lost / TURNING_TO_LOAD, 0), 1)
            point = point + (places[at] - point) * share
    return [point.item(0), point.item(1)]
