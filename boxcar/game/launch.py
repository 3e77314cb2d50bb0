"""Opens the window on a first scene, for the command line."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boxcar.game import routes
from boxcar.game.app import App
from boxcar.game.coach import Coach
from boxcar.game.scenes.title import Title
from boxcar.model.champion import Champion
from boxcar.training.archive import Archive
from boxcar.training.request import Options

if TYPE_CHECKING:
    from boxcar.lessons.base import Lesson


def new_app(**window: Any) -> App:
    app = App(routes.open_item, **window)
    app.open(Title(app))
    return app


def open_title(then: Callable[[App], object] = lambda _: None) -> None:
    app = new_app()
    try:
        then(app)
        app.run()
    finally:
        app.close()
    app.dismiss_coaches()


def open_evolution(options: Options, out: Path | None, resume: Path | None) -> Path:
    coach = Coach(options, out, resume)
    try:
        run = coach.wait_until_ready()
        open_title(lambda app: routes.watch(app, coach))
    finally:
        coach.join()
    if coach.error:
        raise coach.error
    return run.path


def open_replay(cars: Sequence[Champion]) -> None:
    open_title(lambda app: routes.replay(app, cars) if cars else routes.gallery(app))


def open_run_replay(path: Path) -> None:
    from boxcar.game.scenes.chronicle import Chronicle

    archive = Archive.read(path)
    open_title(lambda app: app.open(Chronicle(app, archive)))


def open_lesson(lesson: "Lesson") -> None:
    from boxcar.game.scenes.lessons import scene_for

    open_title(lambda app: app.open(scene_for(app, lesson)))


def open_faces(seed: int, changes: Mapping[str, Any]) -> None:
    from boxcar.game.scenes.faces import Faces

    open_title(lambda app: app.open(Faces(app, seed, changes)))
