"""The buttons that several scenes of a run offer. Those for a car are disabled until one drives."""

from collections.abc import Callable, Iterable
from functools import partial

from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scenes.car_inspection import CarInspection
from boxcar.game.scenes.map_elites_grid import MapElitesGrid
from boxcar.game.scenes.run_panels.live_feed import LiveFeed
from boxcar.game.scenes.run_panels.viewer import GenerationViewer
from boxcar.game.ui.widgets import Button
from boxcar.model.lineage import Individual
from boxcar.training.stage import Stage


def export_button(app: App, viewer: GenerationViewer) -> Button:
    path = viewer.run_record.folder.path
    return Button("Export", partial(sharing.offer_export, app, path.name, path), "e")


def kinds_buttons(app: App, training: TrainingThread, stage: Stage) -> list[Button]:
    """One if the search keeps the best car of each kind, and else none."""
    if not training.elites:
        return []
    return [Button("Kinds", lambda: app.open(MapElitesGrid(app, training, stage)), "k")]


def turbo_button(feed: LiveFeed) -> Button:
    look = "on" if feed.turbo else "primary"
    return Button("Turbo", feed.switch_turbo, "t", look=look, hint="Train flat out")


def inspect_button(
    app: App, viewer: GenerationViewer, relatives: Callable[[], Iterable[Individual]] = list
) -> Button:
    """`relatives` gives parents of cars on show that the log may not hold."""

    def inspect() -> None:
        car = viewer.followed_car()
        drive = viewer.replay_view.followed
        assert car and drive and viewer.shown
        inspection = CarInspection(
            app,
            car,
            individual=viewer.individuals.get(drive),
            log=viewer.run_record.history.so_far(),
            champion=viewer.shown.champion_id,
            relatives=relatives(),
        )
        app.open(inspection)

    return Button("Inspect", inspect, "i") if viewer.shown else Button("Inspect", None)


def sharing_buttons(app: App, viewer: GenerationViewer) -> list[Button]:
    car = viewer.followed_car()
    if car is None:
        return [Button("Save car", None), Button("Copy code", None)]
    return [
        Button("Save car", partial(sharing.save_car, app, car), "s"),
        Button("Copy code", partial(sharing.copy_code, app, car), "c"),
    ]
