"""Opens the window on a first scene, for the command line."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.routes import Routes
from boxcar.game.scenes.title_screen import TitleScreen
from boxcar.model.champion import Champion
from boxcar.runs.opening import read_run
from boxcar.training.option_parsing import Options

if TYPE_CHECKING:
    from boxcar.lessons.base import Lesson


def new_app(**window: Any) -> App:
    app = App(Routes, **window)
    app.open(TitleScreen(app))
    return app


def open_title(then: Callable[[App], object] = lambda _: None) -> None:
    app = new_app()
    try:
        then(app)
        app.run()
    finally:
        app.close()
    app.collect_finished_training()


def open_evolution(options: Options, out: Path | None, resume: Path | None) -> Path:
    training = TrainingThread(options, out, resume)
    try:
        run = training.wait_until_ready()
        open_title(lambda app: Routes(app).watch(training))
    finally:
        training.join()
    if training.error:
        raise training.error
    return run.path


def open_replay(cars: Sequence[Champion]) -> None:
    open_title(lambda app: app.go.replay(cars) if cars else app.go.gallery())


def open_run_replay(path: Path) -> None:
    run_record = read_run(path)
    open_title(lambda app: Routes(app).show_run(run_record))


def open_lesson(lesson: "Lesson") -> None:
    from boxcar.game.scenes.lesson_menu import scene_for

    open_title(lambda app: app.open(scene_for(app, lesson)))


def open_faces(seed: int, changes: Mapping[str, Any]) -> None:
    from boxcar.game.scenes.lessons.faces import Faces

    open_title(lambda app: app.open(Faces(app, seed, changes)))
