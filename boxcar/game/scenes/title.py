"""The title screen, with the shipped champions driving behind the menu."""

import itertools
from functools import partial

from pygame import FRect

from boxcar.errors import BoxCarError
from boxcar.game import routes
from boxcar.game.app import App
from boxcar.game.scene import Scene, grid
from boxcar.game.theatre import Theatre
from boxcar.game.widgets import Button, Widgets
from boxcar.model.recipe import Recipe, generate
from boxcar.render import theme
from boxcar.render.canvas import BODY, NOTE, Canvas, Style
from boxcar.render.stage import Actor
from boxcar.storage.champion import load_champion
from boxcar.storage.library import shipped

MENU_WIDTH = 440
SHOW_SECONDS = 14.0
LOGO = Style(84, theme.TEXT, "logo")


class Title(Scene):
    help = (
        "Evolve starts with a crowd of random cars and breeds the ones that get furthest. "
        "Drop a champion or track file on this window to open it, or paste a share code."
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.theatre = Theatre(generate(Recipe()), zoom=0.95)
        self._reel = itertools.cycle(sorted(shipped().values(), key=lambda p: p.stem != "classic"))
        self._caption = ""
        self._preparations = routes.prepare(app)

    def update(self, elapsed: float) -> None:
        playback = self.theatre.playback
        if self.theatre.hero is None or playback.time >= min(playback.duration, SHOW_SECONDS):
            self._next_car()
        self.theatre.update(elapsed)
        next(self._preparations, None)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        app, area = self.app, canvas.area
        self.theatre.draw(canvas, FRect(MENU_WIDTH, 0, area.w - MENU_WIDTH, area.h))
        canvas.chip(
            self._caption, (area.w - 16, area.h - 16), NOTE.tinted(theme.TEXT), "bottomright"
        )
        canvas.fill(FRect(0, 0, MENU_WIDTH, area.h), theme.INK)
        x, y, width = 48, area.centery - 290, MENU_WIDTH - 96
        box = canvas.text("Box", (x, y + 44), LOGO)
        canvas.text("Car", (box.right - 4, y + 44), LOGO.tinted(theme.GOLD))
        canvas.text(
            "Nobody designs them. They evolve.",
            (x + 2, y + 110),
            BODY._replace(size=19, colour=theme.MUTED),
        )
        ui.button(FRect(x, y + 164, width, 76), Button("Evolve", self._evolve, "return", "hero"))
        places = {
            "Breed": ("b", routes.breed),
            "Garage": ("g", routes.garage),
            "Race": ("r", routes.race),
            "Track editor": ("t", routes.editor),
            "Gallery": ("a", routes.gallery),
            "Lessons": ("l", routes.lessons),
        }
        cells = grid(FRect(x, y + 256, width, 198), 2, 3, gap=12)
        for cell, (label, (key, go)) in zip(cells, places.items(), strict=True):
            ui.button(cell, Button(label, partial(go, app), key, "menu"))
        utilities = [
            Button("Full screen", app.toggle_fullscreen),
            Button("Help", app.show_help, "h"),
            Button("Quit", app.quit, "ctrl+q"),
        ]
        ui.row(FRect(x, y + 500, width, 38), utilities)

    def _evolve(self) -> None:
        routes.evolve(self.app, {})

    def _next_car(self) -> None:
        path = next(self._reel, None)
        try:
            car = path and load_champion(path)
        except BoxCarError:
            return  # the gallery shows it as damaged
        if car and car.trace:
            self.theatre.show(car.track, [Actor.of(car)])
            self._caption = f"{car.name}, evolved for {car.track.family}"
