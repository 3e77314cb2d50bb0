"""Ways from one scene to another. Scenes load after the first frame, for a quick launch."""

import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.game import errands, scenes
from boxcar.game.app import App
from boxcar.game.coach import Coach
from boxcar.model.champion import Champion
from boxcar.model.genome import Plan
from boxcar.model.track import Track
from boxcar.storage.library import car_from_code, find_car_or_track
from boxcar.training.archive import Archive
from boxcar.training.request import Options


def prepare(app: App) -> Iterator[None]:
    """Get the scenes and the studio ready, a step for each frame of the title screen."""
    yield
    app.studio.ask(errands.wake, then=lambda _: None)
    for module in pkgutil.iter_modules(scenes.__path__):
        yield
        import_module(f"{scenes.__name__}.{module.name}")


def evolve(app: App, options: Options, resume: Path | None = None) -> None:
    """One evolution runs at a time, so every scene is left first."""
    app.back_to_title()
    watch(app, Coach(options, resume=resume, after=app.coaches))


def evolve_from(app: App, cars: Sequence[Champion]) -> None:
    first = cars[0]
    wheels = max(Plan().slots, *(len(car.design.wheels) for car in cars))
    evolve(app, {"from": tuple(cars), "track": first.track, "wheels": wheels} | asdict(first.rules))


def watch(app: App, coach: Coach) -> None:
    from boxcar.game.scenes.evolution import Opening

    app.coaches = [*app.coaches, coach]
    app.open(Opening(app, coach))


def replay(app: App, cars: Sequence[Champion]) -> None:
    from boxcar.game.scenes.replay import Replay

    app.open(Replay(app, cars))


def replay_run(app: App, path: Path) -> None:
    from boxcar.game.scenes.chronicle import Chronicle

    app.studio.ask(Archive.read, path, then=lambda archive: app.open(Chronicle(app, archive)))


def garage(app: App, car: Champion | None = None) -> None:
    from boxcar.game.scenes.garage import Garage

    app.open(Garage(app, car))


def race(app: App, car: Champion | None = None) -> None:
    from boxcar.game.scenes.race import Race

    app.open(Race(app, car))


def editor(app: App, track: Track | None = None) -> None:
    from boxcar.game.scenes.editor import Editor

    app.open(Editor(app, track))


def breed(app: App) -> None:
    from boxcar.game.scenes.breed import Breed

    app.open(Breed(app))


def gallery(app: App) -> None:
    from boxcar.game.scenes.gallery import Gallery

    app.open(Gallery(app))


def lessons(app: App) -> None:
    from boxcar.game.scenes.lessons import Lessons

    app.open(Lessons(app))


def open_item(app: App, item: Path | str) -> None:
    """A dropped file or folder, or pasted text."""

    def show(found: Champion | Track) -> None:
        editor(app, found) if isinstance(found, Track) else replay(app, [found])

    if isinstance(item, Path) and item.is_dir():
        replay_run(app, item)
    elif isinstance(item, Path):
        app.studio.ask(find_car_or_track, item, then=show)
    elif car := car_from_code(item):
        show(car)
    else:
        raise BoxCarError("the clipboard holds no car code; copy one, then paste again")
