"""Saving, copying and exporting, as every scene offers them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.game.app import App
from boxcar.game.background import tasks
from boxcar.game.export_queue import Export
from boxcar.game.ui import clipboard
from boxcar.game.ui.dialogs import Dialog
from boxcar.game.ui.widgets import Button
from boxcar.model.champion import Champion
from boxcar.render.result_card import result
from boxcar.storage.files import free_path, require_writable, write_atomic
from boxcar.storage.saves_folder import EXPORTS, SAVED
from boxcar.storage.share_code import encode_car

QUICK_METRES = 2000  # on a longer track, saving or making a code would hold up the window


def save_car(app: App, car: Champion) -> None:
    app.task_pool.submit(
        tasks.drive_and_keep, car, then=lambda _: _say_saved(app, car), essential=True
    )


def save_now(app: App, car: Champion) -> None:
    """For work that exists nowhere else: if this fails, the scene still holds it."""
    if car.track.length > QUICK_METRES:
        require_writable(free_path(SAVED, car.name, ".json"), overwrite=False)
        save_car(app, car)
    else:
        tasks.drive_and_keep(car)
        _say_saved(app, car)


def copy_code(app: App, car: Champion) -> None:
    _with_code(app, car, partial(_copy, app, f"Copied the share code of {car.name}"))


def offer_challenge(app: App, drive: Champion) -> None:
    assert drive.outcome
    dare = f"Can you beat my {result(drive.outcome)} in BoxCar? Open this in the game: "

    def copy(code: str) -> None:
        _copy(app, "Copied. Paste it into a chat", dare + code)

    def write(code: str) -> None:
        path = free_path(EXPORTS, "challenge", ".txt")
        write_atomic(path, f"{dare}{code}\n".encode())
        app.notices.show("Your challenge is ready", file=path)

    buttons = [
        Button("As a file", partial(_with_code, app, drive, write)),
        Button("Copy it", partial(_with_code, app, drive, copy), "return", "primary"),
    ]
    text = "Your friend pastes it into the game, and races your ghost in this car on this track."
    app.show_dialog(Dialog("Challenge a friend", text, buttons))


def offer_export(app: App, name: str, subject: Sequence[Champion] | Path) -> None:
    """Of some cars, or of a run, which also has a report."""
    kinds = {"GIF": ".gif", "MP4": ".mp4", "PNG": ".png"}
    if isinstance(subject, Path):
        kinds["Report"] = ".html"
        text = "Make a time-lapse of this run, or a web page about it."
    else:
        text = "Make a film or a picture of this drive."
    buttons = [
        Button(label, partial(app.exports.add, Export(subject, name, suffix)))
        for label, suffix in kinds.items()
    ]
    app.show_dialog(Dialog("Export", text, buttons))


def _say_saved(app: App, car: Champion) -> None:
    app.say(f"{car.name} is saved in the gallery")


def _with_code(app: App, car: Champion, then: Callable[[str], object]) -> None:
    if car.track.length > QUICK_METRES:
        app.task_pool.submit(encode_car, car, then=then)
    else:
        then(encode_car(car))


def _copy(app: App, notice: str, text: str) -> None:
    try:
        clipboard.write_text(text)
    except BoxCarError as error:
        raise BoxCarError(f"{error}; use boxcar code") from None
    app.say(notice)
