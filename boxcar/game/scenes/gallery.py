"""Shipped and saved champions, past runs and drawn tracks."""

import math
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, FRect

from boxcar.errors import BoxCarError
from boxcar.game.app import App
from boxcar.game.background import saved_items
from boxcar.game.background.saved_items import Preview
from boxcar.game.scene import Scene
from boxcar.game.scenes.leaderboards import Leaderboards
from boxcar.game.ui.dialogs import Dialog, Naming
from boxcar.game.ui.highlight import highlight
from boxcar.game.ui.layout import PAD, ROW, cut_bottom, grid, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.champion import Champion
from boxcar.model.colour import Colour
from boxcar.model.text import counted
from boxcar.render import theme
from boxcar.render.canvas import BODY, FIGURE, HEADING, NOTE, Canvas, Style
from boxcar.render.car_pictures import draw_car_picture
from boxcar.render.hud import draw_profile
from boxcar.render.result_card import result
from boxcar.storage import saves_folder
from boxcar.storage.saves_folder import RUN_CHAMPION

COLUMNS, ROWS = 4, 3
PAGE = COLUMNS * ROWS
FOOT = 50
TABS = {
    "Champions": "Save a car while it evolves, and it appears here.",
    "Runs": "Every evolution is kept here. Start one from the title screen.",
    "Tracks": "Tracks that you draw in the editor are kept here.",
}


class Gallery(Scene):
    help = (
        "Click cards to select them, then choose what to do below; select several cars to race "
        "them. A double click opens one. Drop a champion or track file on the window to open it."
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.previews: dict[Path, Preview | None] = {}
        self._trashed: list[list[Path]] = []  # for each deletion, where its items went
        self.show("Champions")

    def show(self, tab: str, page: int = 0) -> None:
        self.tab = tab
        self.previews = {}
        self.selected: list[Path] = []
        listings = {
            "Champions": saves_folder.own_champions,
            "Runs": saves_folder.runs,
            "Tracks": saves_folder.saved_tracks,
        }
        self.paths = list(saves_folder.shipped().values()) if tab == "Champions" else []
        try:
            self.paths = listings[tab]() + self.paths
        except BoxCarError as error:
            self.app.complain(str(error))
        self.page = min(page, self.pages - 1)

    @property
    def pages(self) -> int:
        return max(1, math.ceil(len(self.paths) / PAGE))

    @property
    def visible(self) -> list[Path]:
        return self.paths[self.page * PAGE : (self.page + 1) * PAGE]

    def resume(self) -> None:
        self.show(self.tab, self.page)

    def update(self, elapsed: float) -> None:
        """Only the page on show is ever read, so the size of the gallery does not matter."""
        for path in self.visible:
            if path not in self.previews:
                self.app.task_pool.submit(
                    saved_items.preview, path, then=partial(self._arrive, path)
                )
        self.previews = {path: self.previews.get(path) for path in (*self.visible, *self.selected)}

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._turn(-event.y)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        below = self.top_bar(canvas, ui, "Gallery", buttons=self._bar_buttons())
        area, dock = cut_bottom(below, ROW + 2 * PAD)
        for path, cell in zip(self.visible, grid(padded(area), COLUMNS, ROWS), strict=False):
            self._draw_card(canvas, ui, cell, path)
        if not self.paths:
            canvas.text(TABS[self.tab], area.center, HEADING.tinted(theme.MUTED), "center")
        canvas.fill(dock, theme.PANEL)
        self._draw_dock(canvas, ui, padded(dock))

    def _bar_buttons(self) -> list[Button]:
        app = self.app
        buttons = []
        for tab in TABS:
            look = "on" if tab == self.tab else ""
            buttons.append(Button(tab, partial(self.show, tab), key=tab[0].lower(), look=look))
        buttons.append(Button("Rankings", lambda: app.open(Leaderboards(app)), "l"))
        buttons.append(Button("Paste code", app.paste))
        return buttons

    def _draw_dock(self, canvas: Canvas, ui: Widgets, dock: FRect) -> None:
        actions = self._actions()
        row = FRect(dock.topleft, (118 * len(actions) - 8, ROW))
        ui.row(row, actions)
        chosen = f"{len(self.selected)} selected" if self.selected else "Click a card to select it"
        canvas.text(chosen, (row.right + 16, dock.centery), NOTE)
        back = partial(self._turn, -1) if self.page else None
        forward = partial(self._turn, 1) if self.page + 1 < self.pages else None
        pages = [
            Button("←", back, "left", hint="Previous page"),
            Button("→", forward, "right", hint="Next page"),
        ]
        ui.row(FRect(dock.right - 104, dock.y, 104, ROW), pages)
        page = f"Page {self.page + 1} of {self.pages}"
        canvas.text(page, (dock.right - 118, dock.centery), NOTE, "midright")

    def _selected_previews(self) -> list[Preview]:
        """Those that have been read so far."""
        previews = [self.previews.get(path) for path in self.selected]
        return [preview for preview in previews if preview]

    def _actions(self) -> list[Button]:
        """The first is what a double click does."""
        paths = self.selected
        chosen = self._selected_previews()
        cars = [preview.car for preview in chosen if preview.car]
        one = chosen[0] if len(chosen) == 1 and not chosen[0].damaged else None
        if self.tab == "Champions":
            buttons = self._champion_actions(one, cars)
        elif self.tab == "Runs":
            buttons = self._run_actions(paths[0] if one else None, cars)
        else:
            buttons = self._track_actions(one)
        are_own = bool(paths) and all(_badge(path)[0] in ("", "Yours") for path in paths)
        rename = partial(self._ask_name, paths[0], one.name) if one and are_own else None
        buttons.append(Button("Rename", rename, "f2"))
        buttons.append(Button("Delete", self._confirm if are_own else None, "delete"))
        if self._trashed:
            buttons.append(Button("Undo delete", self._undo_delete, "ctrl+z"))
        return buttons

    def _champion_actions(self, one: Preview | None, cars: list[Champion]) -> list[Button]:
        go = self.app.go
        label = "Race these" if len(cars) > 1 else "Replay"
        return [
            Button(label, partial(go.replay, cars) if cars else None, "return", look="primary"),
            Button("Drive it", partial(go.race, one.car) if one else None, "d"),
            Button("Garage", partial(go.garage, one.car) if one else None, "g"),
            Button("Evolve", partial(go.evolve_from, cars) if cars else None, "v"),
        ]

    def _run_actions(self, run: Path | None, cars: list[Champion]) -> list[Button]:
        go = self.app.go
        replay = partial(go.replay_run, run) if run else None
        return [
            Button("Replay", replay, "return", look="primary"),
            Button("Resume", partial(go.evolve, {}, run) if run else None, "v"),
            Button("Best cars", partial(go.replay, cars) if cars else None, "b"),
        ]

    def _track_actions(self, one: Preview | None) -> list[Button]:
        go = self.app.go
        evolve = partial(go.evolve, {"track": one.track}) if one else None
        return [
            Button("Evolve on it", evolve, "return", look="primary"),
            Button("Edit", partial(go.track_editor, one.track) if one else None, "e"),
        ]

    def _draw_card(self, canvas: Canvas, ui: Widgets, cell: FRect, path: Path) -> None:
        preview = self.previews.get(path)
        picture, foot = cut_bottom(cell, FOOT)
        name = path.parent.name if path.name == RUN_CHAMPION else path.stem
        pointed = ui.zone(f"Card {name}", cell, partial(self._toggle, path))
        lit = highlight(path in self.selected, pointed, plain=theme.PANEL, pointed=theme.LINE)
        canvas.frame(cell, lit, margin=2)
        canvas.panel(cell)
        if preview is None:
            return
        picture = FRect(picture.x + 6, picture.y + 6, picture.w - 12, picture.h - 6)
        if preview.car:
            draw_car_picture(canvas, picture, preview.car.genome, preview.car.track.family)
        else:
            canvas.panel(picture, theme.INK)
        if preview.track:
            draw_profile(canvas, padded(picture), preview.track)
        if preview.damaged:
            canvas.text("Damaged", picture.center, HEADING.tinted(theme.RED), "center")
        score = result(preview.car.outcome) if preview.car and preview.car.outcome else ""
        figure = canvas.text(
            score, (foot.right - 12, foot.y + 16), FIGURE.tinted(theme.GOLD), "midright"
        )
        canvas.text(
            preview.name,
            (foot.x + 12, foot.y + 16),
            BODY._replace(font="bold"),
            width=figure.x - foot.x - 20,
        )
        canvas.text(preview.caption, (foot.x + 12, foot.y + 35), NOTE, width=foot.w - 24)
        badge, colour = _badge(path)
        if badge:
            canvas.chip(badge, (picture.x + 6, picture.y + 6), Style(12, colour, "bold"), "topleft")

    def _arrive(self, path: Path, preview: Preview) -> None:
        self.previews[path] = preview

    def _toggle(self, path: Path, _at: object) -> None:
        if self.app.ui.is_double_click:
            self.selected = [path]
            open_it = self._actions()[0].action
            if open_it:
                open_it()
        elif path in self.selected:
            self.selected.remove(path)
        else:
            self.selected.append(path)
            preview = self.previews.get(path)
            if preview and preview.damaged:
                self.app.complain(f"{preview.name}: {preview.caption}")

    def _turn(self, pages: int) -> None:
        self.page = min(max(self.page + pages, 0), self.pages - 1)

    def _ask_name(self, path: Path, name: str) -> None:
        def rename(new_name: str) -> None:
            saved_items.rename(path, new_name)
            self.resume()

        self.app.show_dialog(Naming("Rename", name, rename))

    def _confirm(self) -> None:
        def delete() -> None:
            trashed = []
            try:
                for path in self.selected:
                    trashed.append(saved_items.move_to_trash(path))
            finally:
                if trashed:
                    self._trashed.append(trashed)
                self.resume()

        what = counted(len(self.selected), self.tab.lower().removesuffix("s"))
        names = ", ".join(preview.name for preview in self._selected_previews())
        text = f"{names[:120]} will go to the trash. You can undo that."
        self.app.show_dialog(
            Dialog(f"Delete {what}?", text, [Button("Delete", delete, look="danger")])
        )

    def _undo_delete(self) -> None:
        try:
            restored = [saved_items.restore(path) for path in self._trashed.pop()]
        finally:
            self.resume()
        self.app.say(f"Restored {counted(len(restored), 'item')}")


def _badge(path: Path) -> tuple[str, Colour]:
    """Whose champion it is; nothing for a run or a track."""
    if saves_folder.is_shipped(path):
        return "Comes with the game", theme.MUTED
    if path.parent == saves_folder.SAVED:
        return "Yours", theme.GREEN
    if path.name == RUN_CHAMPION:
        return "From your run", theme.BLUE
    return "", theme.BLUE
