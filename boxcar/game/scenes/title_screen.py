"""The title screen, with the shipped champions driving behind the menu."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from boxcar.errors import BoxCarError
from boxcar.expedition.files import is_expedition
from boxcar.expedition.words import parse_word
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.ui.dialogs import Naming
from boxcar.game.ui.layout import grid
from boxcar.game.ui.replay_view import ReplayView
from boxcar.game.ui.sound_controls import sound_button
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.render import theme
from boxcar.render.canvas import BODY, NOTE, Canvas, Style
from boxcar.render.shown_drive import ShownDrive
from boxcar.storage import saves_folder
from boxcar.storage.champion_file import load_champion
from boxcar.storage.run_folder import is_run
from boxcar.storage.saves_folder import shipped

MENU_WIDTH = 440
MARGIN = 48
SHOW_SECONDS = 14.0
LOGO = Style(84, theme.TEXT, "logo")


class TitleScreen(Scene):
    name = "Title"
    help = (
        "On an expedition, random cars evolve through one level after another, and the same word "
        "gives everybody the same levels. Evolve stays on one track of your choice. "
        "Drop a champion or track file on this window to open it, or paste a share code."
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.replay_view = ReplayView(generate(Recipe()), zoom=0.95)
        classic_first = sorted(shipped().values(), key=lambda path: path.stem != "classic")
        self._champion_files = itertools.cycle(classic_first)
        self._caption = ""
        self._preparations = app.go.preload()
        self._latest_expedition: Path | None = None
        self._latest_run: Path | None = None
        self.resume()

    def resume(self) -> None:
        with suppress(BoxCarError):
            runs = [path for path in saves_folder.runs() if is_run(path)]
            self._latest_expedition = next(filter(is_expedition, runs), None)
            self._latest_run = next(iter(runs), None)

    def update(self, elapsed: float) -> None:
        playback = self.replay_view.playback
        has_had_its_turn = playback.time >= min(playback.duration, SHOW_SECONDS)
        if self.replay_view.followed is None or has_had_its_turn:
            self._next_car()
        self.replay_view.update(elapsed)
        next(self._preparations, None)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        area = canvas.area
        self.replay_view.draw(canvas, FRect(MENU_WIDTH, 0, area.w - MENU_WIDTH, area.h))
        corner = (area.w - 16, area.h - 16)
        canvas.chip(self._caption, corner, NOTE.tinted(theme.TEXT), "bottomright")
        canvas.fill(FRect(0, 0, MENU_WIDTH, area.h), theme.INK)
        top = area.centery - 290

        def strip(down: float, height: float) -> FRect:
            return FRect(MARGIN, top + down, MENU_WIDTH - 2 * MARGIN, height)

        _draw_logo(canvas, MARGIN, top)
        self._draw_expedition(canvas, ui, strip(down=150, height=76))
        ui.button(strip(down=268, height=44), self._continue_button())
        self._draw_places(ui, strip(down=322, height=206))
        self._draw_utilities(canvas, ui, strip(down=552, height=38))

    def _draw_expedition(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        ui.button(area, Button("Expedition", self._travel, "return", look="hero"))
        if self._latest_expedition:
            about = "Go on where you left off"
        else:
            about = "Today's levels, the same for everybody"
        canvas.text(about, (area.centerx, area.bottom + 16), NOTE, "center")

    def _continue_button(self) -> Button:
        latest = self._latest_run
        resume = partial(self.app.go.evolve, {}, latest) if latest else None
        return Button("Continue", resume, "c", look="menu", hint="Your latest run")

    def _draw_places(self, ui: Widgets, area: FRect) -> None:
        app = self.app
        places: dict[str, tuple[str, Callable[[], None]]] = {
            "New expedition": ("n", self._ask_word),
            "Evolve": ("v", self._evolve),
            "Breed": ("b", app.go.breed),
            "Garage": ("g", app.go.garage),
            "Race": ("r", app.go.race),
            "Track editor": ("t", app.go.track_editor),
            "Gallery": ("a", app.go.gallery),
            "Lessons": ("l", app.go.lessons),
        }
        cells = grid(area, columns=2, rows=4, gap=10)
        for cell, (label, (key, go)) in zip(cells, places.items(), strict=True):
            ui.button(cell, Button(label, go, key, look="menu"))

    def _draw_utilities(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        app = self.app
        utilities = [
            Button("Full screen", app.toggle_fullscreen),
            Button("Help", app.show_help, "h"),
            Button("Quit", app.quit, "ctrl+q"),
        ]
        ui.row(FRect(area.x, area.y, area.w - 52, area.h), utilities)
        speaker = FRect(area.right - 44, area.y, 44, area.h)
        sound_button(canvas, ui, speaker, app.speaker, app.show_sound)

    def _travel(self) -> None:
        if self._latest_expedition:
            self.app.go.evolve({}, resume=self._latest_expedition)
        else:
            self.app.go.evolve({"expedition": "today"})

    def _ask_word(self) -> None:
        def begin(word: str) -> None:
            self.app.go.evolve({"expedition": parse_word(word)})

        dialog = Naming("New expedition", "", begin)
        dialog.text = "Type any word. It gives you and your friends the same levels."
        dialog.buttons = [Button("Today's", partial(begin, "today")), *dialog.buttons]
        self.app.show_dialog(dialog)

    def _evolve(self) -> None:
        self.app.go.evolve({})

    def _next_car(self) -> None:
        path = next(self._champion_files, None)
        if path is None:
            return
        try:
            car = load_champion(path)
        except BoxCarError:
            return  # the gallery shows it as damaged
        if car.trace:
            self.replay_view.show(car.track, [ShownDrive.of(car)])
            self._caption = f"{car.name}, evolved for {car.rules.cargo or car.track.family}"


def _draw_logo(canvas: Canvas, x: float, y: float) -> None:
    box = canvas.text("Box", (x, y + 44), LOGO)
    canvas.text("Car", (box.right - 4, y + 44), LOGO.tinted(theme.GOLD))
    motto = BODY._replace(size=19, colour=theme.MUTED)
    canvas.text("Nobody designs them. They evolve.", (x + 2, y + 110), motto)
