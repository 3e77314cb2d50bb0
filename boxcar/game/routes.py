"""Opens each scene. They are imported only when needed, for a quick launch."""

import pkgutil
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from importlib import import_module
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.expedition.run import ExpeditionRun
from boxcar.game import scenes
from boxcar.game.app import App
from boxcar.game.background import tasks
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.navigation import Navigator
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.description import parts_in_words
from boxcar.model.champion import Champion
from boxcar.model.rules import Rules
from boxcar.model.track.track import Track
from boxcar.render.fonts import system_font_files
from boxcar.runs.opening import read_run
from boxcar.storage.lookup import car_from_code, find_car_or_track
from boxcar.training.option_parsing import Options
from boxcar.training.run import Run
from boxcar.training.run_record import RunRecord


class Routes(Navigator):
    def __init__(self, app: App) -> None:
        self._app = app

    def preload(self) -> Iterator[None]:
        yield
        self._app.task_pool.submit(tasks.start_workers, then=lambda _: None)
        threading.Thread(target=system_font_files).start()  # which asks the system, slowly
        for module in pkgutil.walk_packages(scenes.__path__, f"{scenes.__name__}."):
            yield
            import_module(module.name)

    def evolve(self, options: Options, resume: Path | None = None) -> None:
        from boxcar.game.scenes.expedition.live_expedition import LiveExpedition
        from boxcar.game.scenes.live_run import LiveRun
        from boxcar.game.scenes.opening_run import OpeningRun

        run_scenes = (OpeningRun, LiveRun, LiveExpedition)
        while any(isinstance(scene, run_scenes) for scene in self._app.scenes):
            self._app.back()
        self.watch(TrainingThread(options, resume=resume, after=self._app.training_threads))

    def evolve_from(self, cars: Sequence[Champion], parts: frozenset[str] | None = None) -> None:
        first = cars[0]
        wheels = max(BodyPlan().slots, *(len(car.design.wheels) for car in cars))
        options = {"from": tuple(cars), "track": first.track, "wheels": wheels, "parts": parts}
        self.evolve(options | asdict(first.rules))

    def watch(self, training: TrainingThread) -> None:
        from boxcar.game.scenes.opening_run import OpeningRun

        self._app.training_threads = [*self._app.training_threads, training]
        self._app.open(OpeningRun(self._app, training, then=partial(self._show_live, training)))

    def _show_live(self, training: TrainingThread, run: Run) -> None:
        from boxcar.game.scenes.expedition.live_expedition import LiveExpedition
        from boxcar.game.scenes.live_run import LiveRun

        if isinstance(run, ExpeditionRun):
            self._app.replace(LiveExpedition(self._app, training, run))
        else:
            self._app.replace(LiveRun(self._app, training, run))

    def replay(self, cars: Sequence[Champion]) -> None:
        from boxcar.game.scenes.replay import Replay

        self._app.open(Replay(self._app, cars))

    def replay_run(self, path: Path) -> None:
        self._app.task_pool.submit(read_run, path, then=self.show_run)

    def show_run(self, run_record: RunRecord) -> None:
        from boxcar.game.scenes.run_replay import RunReplay

        self._app.open(RunReplay(self._app, run_record))

    def garage(self, car: Champion | None = None) -> None:
        from boxcar.game.scenes.garage import Garage

        self._app.open(Garage(self._app, car, add_to_run=self._way_into_live_run()))

    def _way_into_live_run(self) -> Callable[[Champion], None] | None:
        """While a run is live, any design can join it, by whichever way the Garage was reached."""
        from boxcar.game.scenes.expedition.live_expedition import LiveExpedition
        from boxcar.game.scenes.live_run import LiveRun

        def add_to(live: LiveRun | LiveExpedition, car: Champion) -> None:
            new_kinds = live.steering.admit(car.genome)
            self._app.back_to(live)
            news = f"{car.name} joins the next generation"
            if new_kinds:
                news += f", and from then on cars may have {parts_in_words(new_kinds)}"
            self._app.say(news)

        for scene in self._app.scenes:
            if isinstance(scene, LiveRun | LiveExpedition):
                return partial(add_to, scene)
        return None

    def race(self, car: Champion | None = None, keep_as: Path | None = None) -> None:
        from boxcar.game.scenes.race.race import Race

        self._app.open(Race(self._app, car, keep_as))

    def track_editor(self, track: Track | None = None) -> None:
        from boxcar.game.scenes.track_editor import TrackEditor

        self._app.open(TrackEditor(self._app, track))

    def pick_track(
        self, track: Track, rules: Rules, then: Callable[[Track, Rules], object]
    ) -> None:
        from boxcar.game.scenes.track_picker import TrackPicker

        def hand_over(track: Track, rules: Rules, _parts: frozenset[str]) -> None:
            then(track, rules)

        self._app.open(TrackPicker(self._app, track, rules, hand_over))

    def pick_track_and_parts(
        self,
        track: Track,
        rules: Rules,
        parts: frozenset[str],
        then: Callable[[Track, Rules, frozenset[str]], object],
        keeps_parts: bool = False,
    ) -> None:
        from boxcar.game.scenes.track_picker import TrackPicker

        self._app.open(TrackPicker(self._app, track, rules, then, parts, keeps_parts))

    def breed(self) -> None:
        from boxcar.game.scenes.breed import Breed

        self._app.open(Breed(self._app))

    def gallery(self) -> None:
        from boxcar.game.scenes.gallery import Gallery

        self._app.open(Gallery(self._app))

    def lessons(self) -> None:
        from boxcar.game.scenes.lesson_menu import LessonMenu

        self._app.open(LessonMenu(self._app))

    def open_item(self, item: Path | str) -> None:
        def show(found: Champion | Track) -> None:
            if isinstance(found, Track):
                self.track_editor(found)
            elif found.spec.pedals:
                self.race(found)
            else:
                self.replay([found])

        if isinstance(item, Path) and item.is_dir():
            self.replay_run(item)
        elif isinstance(item, Path):
            self._app.task_pool.submit(find_car_or_track, item, then=show)
        else:
            car = car_from_code(item)
            if car is None:
                raise BoxCarError("the clipboard holds no car code; copy one, then paste again")
            show(car)
