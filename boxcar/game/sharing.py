"""Saving, copying and exporting, as every scene offers them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from boxcar.errors import BoxCarError
from boxcar.game.app import App
from boxcar.game.background import tasks
from boxcar.game.ui.dialogs import Dialog
from boxcar.game.ui.widgets import Button
from boxcar.model.champion import Champion
from boxcar.storage.files import free_path
from boxcar.storage.saves_folder import EXPORTS
from boxcar.storage.share_code import encode_car


def save_car(app: App, car: Champion) -> None:
    def done(path: Path) -> None:
        app.say(f"Saved {car.name} in {path}")

    app.task_pool.submit(tasks.drive_and_keep, car, then=done, essential=True)


def save_now(app: App, car: Champion) -> None:
    """For work that exists nowhere else: if this fails, the scene still holds it."""
    app.say(f"Saved {car.name} in {tasks.drive_and_keep(car)}")


def copy_code(app: App, car: Champion) -> None:
    try:
        pygame.scrap.put_text(encode_car(car))
    except pygame.error as error:
        raise BoxCarError(f"the clipboard is out of reach ({error}); use boxcar code") from None
    app.say(f"Copied the share code of {car.name}")


def offer_export(app: App, name: str, subject: Sequence[Champion] | Path) -> None:
    """Of some cars, or of a run, which also has a report."""
    buttons = [
        Button(kind.upper(), partial(_export, app, subject, free_path(EXPORTS, name, f".{kind}")))
        for kind in ("gif", "mp4", "png")
    ]
    what = "this drive"
    if isinstance(subject, Path):
        buttons.append(Button("Report", partial(_report, app, subject, name)))
        what = "a time-lapse of this run, or a web page about it,"
    app.show_dialog(Dialog("Export", f"Write {what} into {EXPORTS}.", buttons))


def _export(app: App, subject: Sequence[Champion] | Path, path: Path) -> None:
    if app.status:
        raise BoxCarError("one export at a time; this one is nearly done")

    def show(percent: int) -> None:
        app.status = f"Exporting {path.name}: {percent}%"

    def finish(outcome: Path | str) -> None:
        app.status = ""
        app.say(f"Written to {outcome}") if isinstance(outcome, Path) else app.complain(outcome)

    show(0)
    app.task_pool.submit(
        tasks.export,
        subject,
        path,
        then=finish,
        otherwise=finish,
        essential=True,
        show_percent=show,
    )


def _report(app: App, run: Path, name: str) -> None:
    path = free_path(EXPORTS, name, ".html")
    app.say("Writing the report…")
    app.task_pool.submit(
        tasks.report, run, path, then=lambda _: app.say(f"Written to {path}"), essential=True
    )
