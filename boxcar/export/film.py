"""What an export shows: one car, a race, or a run's champions in turn."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from pygame import FRect, Surface

from boxcar.expedition.progress import ExpeditionProgress
from boxcar.expedition.run import progress_of
from boxcar.model.champion import Champion
from boxcar.model.lineage import spread
from boxcar.model.track.track import Track
from boxcar.physics.replays import on_same_track, recorded
from boxcar.render import theme
from boxcar.render.camera import Camera
from boxcar.render.canvas import BODY, FIGURE, HEADING, NOTE, Canvas
from boxcar.render.hud import draw_hud
from boxcar.render.result_card import result
from boxcar.render.shown_drive import ShownDrive, ranked, uniquely_named
from boxcar.render.world import draw_world
from boxcar.training.run_record import RunRecord

LONGEST_SHOT = 120.0  # s; a longer drive is sped up, and says so
LAPSE_SHOTS = 8
LAPSE_SECONDS = 3.0
LEVEL_SHOTS = 20
LEVEL_SECONDS = 5.0
HOLD = 0.4  # s on the verdict
LAYOUT_WIDTH = 960
STANDINGS = 8


@dataclass(frozen=True)
class Shot:
    track: Track
    drives: Sequence[ShownDrive]
    caption: str
    longest: float = LONGEST_SHOT
    remark: str = ""

    @property
    def duration(self) -> float:
        return max(drive.trace.duration for drive in self.drives)

    @property
    def speed(self) -> int:
        return max(1, math.ceil(self.duration / self.longest))

    def frame_count(self, rate: int) -> int:
        return round((self.duration / self.speed + HOLD) * rate)

    def frames(self, size: tuple[int, int], rate: int) -> Iterator[Surface]:
        """The same surface each time, drawn again."""
        surface = Surface(size, depth=32)
        camera = Camera()
        for frame in range(self.frame_count(rate)):
            self.draw(surface, camera, frame * self.speed / rate)
            yield surface

    def draw(self, surface: Surface, camera: Camera, time: float) -> None:
        followed, *others = ranked(self.drives, self.duration, self.track)
        view = camera.follow(followed, self.track, time, surface.get_size(), elapsed=0)
        order = ranked(self.drives, time, self.track)
        draw_world(surface, view, self.track, time, followed, others, leaders=order[:3])
        canvas = Canvas(surface, surface.width / LAYOUT_WIDTH)
        draw_hud(canvas, self.track, followed, time, others)
        caption = self.caption + (f"  ·  {self.speed}×" if self.speed > 1 else "")
        if others:
            _draw_standings(canvas, order[:STANDINGS], self.track, time)
        if caption:
            at = (14, 124 if followed.caveat else 84)  # below the caveat, if there is one
            canvas.chip(caption, at, HEADING.tinted(theme.GOLD), "topleft")
        if self.remark and not followed.has_ended(time):
            canvas.chip(
                self.remark, (canvas.area.centerx, canvas.area.h - 16), HEADING, "midbottom"
            )


def _draw_standings(canvas: Canvas, order: Sequence[ShownDrive], track: Track, time: float) -> None:
    box = FRect(canvas.area.w - 264, 84, 250, 12 + 24 * len(order))
    canvas.panel(box, theme.INK, 215)
    for place, drive in enumerate(order, 1):
        y = box.y - 6 + 24 * place
        outcome = drive.outcome if drive.has_ended(time) else None
        canvas.text(str(place), (box.x + 20, y), NOTE, "midright")
        canvas.dot((box.x + 34, y), 6, drive.appearance.colour)
        canvas.text(drive.name, (box.x + 46, y), BODY, width=120)
        text = result(outcome) if outcome else f"{drive.distance(time, track):.0f} m"
        style = FIGURE.tinted(theme.ENDINGS[outcome.ending]) if outcome else FIGURE
        canvas.text(text, (box.right - 10, y), style, "midright")


def film_of_cars(cars: Sequence[Champion]) -> list[Shot]:
    cars = on_same_track(cars)
    caption = cars[0].name[:30] if len(cars) == 1 else f"{len(cars)} cars racing"
    return [Shot(cars[0].track, uniquely_named([ShownDrive.of(car) for car in cars]), caption)]


def film_of_run(run_record: RunRecord) -> list[Shot]:
    """A time-lapse of the generations that had a new champion."""
    run_record.latest()  # which refuses a run with nothing to show
    progress = progress_of(run_record)
    if progress and progress.winners:
        return _film_of_levels(progress)
    first_generations: dict[int, int] = {}
    for generation in run_record.history:
        first_generations.setdefault(generation.champion_id, generation.number)
    numbers = list(first_generations.values())
    picks = np.unique(np.linspace(0, len(numbers) - 1, LAPSE_SHOTS).round().astype(int))
    shots = []
    for pick in picks:
        generation = run_record.history[numbers[pick]]
        car = recorded(run_record.car(generation, generation.champion))
        caption = f"Generation {generation.number}"
        shots.append(Shot(car.track, [ShownDrive.of(car)], caption, longest=LAPSE_SECONDS))
    return shots


def _film_of_levels(progress: ExpeditionProgress) -> list[Shot]:
    """Each level's winner in turn; of a long expedition, the first and last and some between."""
    winners = [progress.winners[number] for number in sorted(progress.winners)]
    shots = []
    for winner in spread(winners, LEVEL_SHOTS):
        car = recorded(progress.champion_of(winner))
        level = progress.levels[winner.level]
        shot = Shot(
            track=car.track,
            drives=[ShownDrive.of(car)],
            caption=str(level),
            longest=LEVEL_SECONDS,
            remark=f"{level.demand}. {progress.what_changed(winner)}",
        )
        shots.append(shot)
    return shots
