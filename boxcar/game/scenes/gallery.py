"""Shipped and saved champions, past runs and drawn tracks."""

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
from boxcar.game.ui.layout import PAD, ROW, cut_bottom, grid, padded
from boxcar.game.ui.widgets import Button, Widgets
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
        self.tab, self.previews = tab, {}
        self.selected: list[Path] = []
        listings = {
            "Champions": saves_folder.own_champions,
            "Runs": saves_folder.runs,
            "Tracks": saves_folder.saved_tracks,
        }
        self.paths = list(saves_folder.shipped().values()) * (tab == "Champions")
        try:
            self.paths = listings[tab]() + self.paths
        except BoxCarError as error:
            self.app.complain(str(error))
        self.page = min(page, self.pages - 1)

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.paths) // PAGE))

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
        app = self.app
        canvas.fill(canvas.area, theme.INK)
        tabs = [
            Button(tab, partial(self.show, tab), tab[0].lower(), "on" * (tab == self.tab))
            for tab in TABS
        ]
        tabs += [
            Button("Rankings", lambda: app.open(Leaderboards(app)), "l"),
            Button("Paste code", app.paste),
        ]
        area, dock = cut_bottom(self.top_bar(canvas, ui, "Gallery", "", tabs), ROW + 2 * PAD)
        for path, cell in zip(self.visible, grid(padded(area), COLUMNS, ROWS), strict=False):
            self._draw_card(canvas, ui, cell, path)
        if not self.paths:
            canvas.text(TABS[self.tab], area.center, HEADING.tinted(theme.MUTED), "center")
        canvas.fill(dock, theme.PANEL)
        dock, actions = padded(dock), self._actions()
        row = FRect(dock.topleft, (118 * len(actions) - 8, ROW))
        ui.row(row, actions)
        chosen = f"{len(self.selected)} selected" if self.selected else "Click a card to select it"
        canvas.text(chosen, (row.right + 16, dock.centery), NOTE)
        pages = [
            Button(
                "←", partial(self._turn, -1) if self.page else None, "left", hint="Previous page"
            ),
            Button(
                "→",
                partial(self._turn, 1) if self.page + 1 < self.pages else None,
                "right",
                hint="Next page",
            ),
        ]
        ui.row(FRect(dock.right - 104, dock.y, 104, ROW), pages)
        canvas.text(
            f"Page {self.page + 1} of {self.pages}",
            (dock.right - 118, dock.centery),
            NOTE,
            "midright",
        )

    def _actions(self) -> list[Button]:
        app, paths = self.app, self.selected
        chosen = [preview for path in paths if (preview := self.previews.get(path))]
        cars = [preview.car for preview in chosen if preview.car]
        one = chosen[0] if len(chosen) == 1 and not chosen[0].damaged else None
        are_own = bool(paths) and all(_badge(path)[0] in ("", "Yours") for path in paths)
        if self.tab == "Champions":
            label = "Race these" if len(cars) > 1 else "Replay"
            own = [
                Button(label, partial(app.go.replay, cars) if cars else None, "return", "primary"),
                Button("Drive it", one and partial(app.go.race, one.car), "d"),
                Button("Garage", one and partial(app.go.garage, one.car), "g"),
                Button("Evolve", partial(app.go.evolve_from, cars) if cars else None, "v"),
            ]
        elif self.tab == "Runs":
            own = [
                Button("Replay", one and partial(app.go.replay_run, paths[0]), "return", "primary"),
                Button("Resume", one and partial(app.go.evolve, {}, paths[0]), "v"),
                Button("Best cars", partial(app.go.replay, cars) if cars else None, "b"),
            ]
        else:
            own = [
                Button(
                    "Evolve on it",
                    one and partial(app.go.evolve, {"track": one.track}),
                    "return",
                    "primary",
                ),
                Button("Edit", one and partial(app.go.track_editor, one.track), "e"),
            ]
        rename = partial(self._ask_name, paths[0], one.name) if one and are_own else None
        return [
            *own,
            Button("Rename", rename, "f2"),
            Button("Delete", self._confirm if are_own else None, "delete"),
            *([Button("Undo delete", self._undo_delete, "ctrl+z")] if self._trashed else []),
        ]

    def _draw_card(self, canvas: Canvas, ui: Widgets, cell: FRect, path: Path) -> None:
        preview, (picture, foot) = self.previews.get(path), cut_bottom(cell, FOOT)
        pointed = ui.zone(
            f"Card {path.parent.name if path.name == RUN_CHAMPION else path.stem}",
            cell,
            partial(self._toggle, path),
        )
        lit = theme.GOLD if path in self.selected else theme.LINE if pointed else theme.PANEL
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
            if open_it := self._actions()[0].action:
                open_it()
        elif path in self.selected:
            self.selected.remove(path)
        else:
            self.selected.append(path)
            if (preview := self.previews.get(path)) and preview.damaged:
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
                self._trashed += [trashed] if trashed else []
                self.resume()

        what = counted(len(self.selected), self.tab.lower()[:-1])
        previews = filter(None, map(self.previews.get, self.selected))
        text = (
            f"{', '.join(p.name for p in previews):.120} will go to the trash. You can undo that."
        )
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
    return "From your run" * (path.name == RUN_CHAMPION), theme.BLUE
