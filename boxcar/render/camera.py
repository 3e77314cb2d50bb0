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
SETTLING, DRAWING_BACK, CLOSING_IN = 0.35, 0.18, 0.9  # s
FLOOR, CEILING = 0.1, 0.84  # of the view's height: the ground and the car stay between them
FURTHEST_BACK = 0.25  # of the usual scale
ZOOM_STEP, ZOOM_LIMITS = 1.15, (0.3, 2.0)
DEEPEST = 1.0  # m that it follows a car down into a gap


class Camera:
    """Looks ahead of the car, and draws back on a jump so that the ground stays in view."""

    def __init__(self, zoom: float = 1.0, lead: float = 0.06) -> None:
        """`lead` is the share of the view by which its middle is ahead of a car at rest."""
        self.zoom, self._lead = zoom, lead
        self._at: Point | None = None
        self._time, self._fit = 0.0, 1.0

    def zoom_by(self, steps: float) -> None:
        self.zoom = min(max(self.zoom * ZOOM_STEP**steps, ZOOM_LIMITS[0]), ZOOM_LIMITS[1])

    def follow(
        self, drive: ShownDrive, track: Track, time: float, size: tuple[int, int], elapsed: float
    ) -> View:
        """`elapsed` is real time, so the camera also settles while playback is paused."""
        x, y = _subject(drive.trace, time)
        earlier_x, earlier_y = _subject(drive.trace, time - 0.5)
        ground = float(terrain_for(track).road_height(x + np.array([-1.0, 0, 1])).min())
        climb = y - earlier_y if y > ground else 0
        y = max(y, ground - DEEPEST)
        top = y + 0.8 * drive.appearance.radius
        played, self._time = time - self._time, time
        passed = math.inf if self._at is None or played < 0 else max(played, elapsed)
        scale = self._fitted_scale(size, top - ground, climb, passed)
        width, height = size[0] / scale, size[1] / scale
        goal = x + self._lead * width + 2 * LOOK_AHEAD * (x - earlier_x), y + 0.7 * climb + 1.0
        at_x, at_y = (
            _eased(now, wanted, passed / SETTLING)
            for now, wanted in zip(self._at or goal, goal, strict=True)
        )
        at_y = min(max(at_y, y - 0.08 * height), y + 0.2 * height, ground + (0.5 - FLOOR) * height)
        self._at = (
            min(max(at_x, x - 0.2 * width), x + 0.28 * width),
            max(at_y, top - (CEILING - 0.5) * height),
        )
        return View(*self._at, scale, *size)

    def at_start(self, track: Track, size: tuple[int, int]) -> View:
        """Before there is a car to follow."""
        scale = self._scale(size)
        y = min(2.2, (0.5 - FLOOR) * size[1] / scale)
        return View(track.start + self._lead * size[0] / scale, y, scale, *size)

    def _fitted_scale(
        self, size: tuple[int, int], span: float, climb: float, passed: float
    ) -> float:
        """So that `span` metres of height fit, and a little more while the car is rising."""
        scale = self._scale(size)
        room = (CEILING - FLOOR) * size[1] / scale
        wanted = room / max(span + 0.5 * max(climb, 0), room)
        fit = _eased(
            self._fit, wanted, passed / (DRAWING_BACK if wanted < self._fit else CLOSING_IN)
        )
        fit = wanted if abs(fit - wanted) < 0.002 else fit
        self._fit = max(min(fit, 1.1 * room / max(span, 0.1)), FURTHEST_BACK)
        return scale * self._fit

    def _scale(self, size: tuple[int, int]) -> float:
        return self.zoom * min(size[1] / VIEW_HEIGHT, size[0] / NARROWEST_VIEW)


def _eased(now: float, wanted: float, time_constants: float) -> float:
    return wanted + (now - wanted) * math.exp(-time_constants)


def _subject(trace: Trace, time: float) -> list[float]:
    """Where the car is, or its load once that has been lost."""
    places = trace.at(time)[:, :2]
    point = places[0]
    for at, frame in trace.breaks.items():
        if trace.bodies[at].kind is BodyKind.LOAD:
            point = point + (places[at] - point) * min(max((time - frame / FRAME_RATE) / 0.6, 0), 1)
    return [point.item(0), point.item(1)]
