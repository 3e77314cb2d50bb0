"""Chooses a track and its rules, for every scene that needs them."""

import math
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from boxcar.errors import BoxCarError
from boxcar.game.app import App
from boxcar.game.background import saved_items
from boxcar.game.scene import Scene
from boxcar.game.ui import clipboard
from boxcar.game.ui.layout import PAD, ROW, cut_bottom, cut_right, grid, padded
from boxcar.game.ui.part_controls import Parts, parts_after, parts_control
from boxcar.game.ui.rule_controls import rule_controls
from boxcar.game.ui.settings_panel import Control, SettingsPanel
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.rules import Rules
from boxcar.model.text import one_line
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import DEFAULT_SEED, MAX_SEED_LENGTH, Recipe
from boxcar.model.track.track import Track
from boxcar.render import theme
from boxcar.render.canvas import BODY, HEADING, NOTE, Canvas
from boxcar.render.hud import draw_profile
from boxcar.render.track_pictures import track_picture
from boxcar.storage import saves_folder
from boxcar.storage.lookup import car_from_code, find_track

COLUMNS = 5
ROWS = 4
FOOT = 30  # the height of the name under each picture
SIDE = 400  # the width of the panel
LONGEST_SAMPLE = 500  # m of a family that are generated for its picture
PAGE = COLUMNS * ROWS
DIFFICULTIES = [step / 20 for step in range(41)]
LENGTHS = (40, 60, 80, 90, 100, 120, 130, 150, 160, 200, 250, 300, 400, 500, 750, 1000, 2000)


class TrackPicker(Scene):
    help = (
        "Pick a kind of ground, or one of your own tracks. A seed is any word, and gives everybody "
        "the same track. Paste takes a seed, or the track and rules of a friend's code."
    )

    def __init__(
        self,
        app: App,
        track: Track,
        rules: Rules,
        then: Callable[[Track, Rules, Parts], object],
        parts: Parts | None = None,
        keeps_parts: bool = False,
    ) -> None:
        """With `parts`, it offers a choice of them too. See `Navigator.pick_track_and_parts`."""
        super().__init__(app)
        self._first_track = track
        self._first_parts = parts
        self._keeps_parts = keeps_parts
        self._switched_on: Parts = frozenset()  # by the player, whatever the track needs
        self._switched_off: Parts = frozenset()
        self.rules = rules
        self._then = then
        self._given = track
        self.recipe = track.recipe or Recipe()
        self.own = None if track.recipe else track  # chosen in place of the recipe
        self._shows_own = self.own is not None
        self._page = 0
        self._typed = self.recipe.seed
        self._panel = SettingsPanel()
        self._families: list[Track] = []
        self._files: dict[Path, Track | None] = {}
        self._paths = saves_folder.saved_tracks()

    def update(self, elapsed: float) -> None:
        """One more picture in each frame, so that none is slow."""
        if len(self._families) < len(FAMILIES):
            family = list(FAMILIES)[len(self._families)]
            length = min(FAMILIES[family].length, LONGEST_SAMPLE)
            self._families.append(generate(Recipe(family, length=length)))
        if not self._shows_own:
            return
        for path in self._paths_on_page():
            if path not in self._files:
                self._files[path] = None
                self.app.task_pool.submit(
                    saved_items.preview, path, then=partial(self._arrive, path)
                )

    def take_file(self, path: Path) -> bool:
        self.app.task_pool.submit(find_track, path, then=self._take)
        return True

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        buttons = [
            self._tab("Families", shows_own=False),
            self._tab("Your tracks", shows_own=True),
            Button("Paste", self._paste, key="ctrl+v"),
        ]
        below_bar = self.top_bar(canvas, ui, "Choose a track", buttons=buttons)
        cards, side = cut_right(below_bar, SIDE)
        cells = list(grid(padded(cards), COLUMNS, ROWS))
        if self._shows_own:
            self._draw_own(canvas, ui, cards)
        else:
            for track, cell in zip(self._families, cells, strict=False):
                is_chosen = not self.own and track.family == self.recipe.family
                self._draw_card(canvas, ui, cell, track, track.family.capitalize(), is_chosen)
        self._draw_side(canvas, ui, side)

    def _tab(self, label: str, shows_own: bool) -> Button:
        def show() -> None:
            self._shows_own = shows_own

        return Button(label, show, look="on" if shows_own == self._shows_own else "")

    def _paths_on_page(self) -> list[Path]:
        first = self._page * PAGE
        return self._paths[first : first + PAGE]

    def _own_tracks(self) -> list[Track]:
        """Those of this page that have been read, and the one that was given; each only once."""
        tracks = [self._files.get(path) for path in self._paths_on_page()]
        if not self._given.recipe:
            tracks.append(self._given)
        return [track for track in dict.fromkeys(tracks) if track]

    def _draw_own(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        area, foot = cut_bottom(padded(area), ROW + PAD)
        listed = self._own_tracks()
        for track, cell in zip(listed, grid(area, COLUMNS, ROWS), strict=False):
            self._draw_card(canvas, ui, cell, track, track.name, track == self.own)
        if not (listed or self._paths):
            hint = "Draw one in the track editor, or drop a track file here."
            canvas.text(hint, area.center, HEADING.tinted(theme.MUTED), "center")
        if len(self._paths) > PAGE:
            more = Button("More tracks", self._turn_page)
            ui.button(FRect(foot.x, foot.y + PAD, 140, ROW), more)

    def _draw_card(
        self, canvas: Canvas, ui: Widgets, cell: FRect, track: Track, name: str, is_chosen: bool
    ) -> None:
        pointed = ui.zone(name, cell, partial(self._choose, track))
        if is_chosen:
            lit = theme.GOLD
        elif pointed:
            lit = theme.MUTED
        else:
            lit = theme.PANEL
        canvas.frame(cell, lit)
        with canvas.rounded(cell, lit) as card:
            picture, foot = cut_bottom(card.area, FOOT)
            card.surface.blit(track_picture(track, card.pixels(picture).size))
            card.fill(foot.inflate(2, 2), theme.PANEL)
            card.text(name, (10, foot.centery), BODY._replace(font="bold"), width=foot.w - 20)

    def _draw_side(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        recipe = self.recipe
        inner = padded(area)
        track = self.own or generate(replace(recipe, length=min(self._length, max(LENGTHS))))
        strip = FRect(inner.topleft, (inner.w, 90))
        canvas.panel(strip)
        shown_length = min(track.length, max(track.likely_distance, 1))
        draw_profile(canvas, padded(strip), track, shown_length)
        about = f"{track.length:,.0f} m" if self.own else f"{FAMILIES[recipe.family].about}."
        canvas.paragraph(about, (inner.x, strip.bottom + 10), inner.w, NOTE)
        below_seed = FRect(area.x, strip.bottom + 92, area.w, area.bottom - strip.bottom - 92)
        rest, foot = cut_bottom(below_seed, 44 + PAD)
        controls = [] if self.own else self._shape_controls()
        controls += rule_controls(self.rules, self._change_rules)
        if self._first_parts is not None:
            parts = self._parts_for(track)
            controls.append(parts_control(parts, partial(self._change_parts, parts)))
        title = self.own.name[:32] if self.own else "Shape and rules"
        self._panel.draw(canvas, ui, rest, title, controls)
        if not self.own:
            self._draw_seed(canvas, ui, FRect(inner.x, strip.bottom + 54, inner.w, ROW))
        accept = Button("Use this track", self._accept, key="return", look="primary")
        ui.button(FRect(inner.x, foot.y, inner.w, 44), accept)

    def _draw_seed(self, canvas: Canvas, ui: Widgets, row: FRect) -> None:
        canvas.text("Seed", row.midleft)
        entry = FRect(row.x + 56, row.y, row.w - 160, ROW)
        canvas.frame(entry, theme.LINE, margin=1.5, radius=6)
        ui.entry("Seed", entry, self._typed, self._type)
        shuffle = Button("Shuffle", lambda: self._type(str(secrets.randbelow(10_000))))
        ui.button(FRect(row.right - 94, row.y, 94, ROW), shuffle)

    @property
    def _length(self) -> float:
        return self.recipe.length or FAMILIES[self.recipe.family].length

    def _shape_controls(self) -> list[Control]:
        def change(name: str, value: Any) -> None:
            self.recipe = replace(self.recipe, **{name: value})

        return [
            Control(
                label="Difficulty",
                value=self.recipe.difficulty,
                stops=DIFFICULTIES,
                set=partial(change, "difficulty"),
                explanation="1 is the usual. Much above 1.3, most kinds cannot be finished",
            ),
            Control(
                label="Length",
                value=self._length,
                stops=LENGTHS,
                set=lambda metres: change("length", float(metres)),
                explanation="The ground gets harder towards the end",
                shown=f"{self._length:g} m",
            ),
        ]

    def _change_rules(self, rules: Rules) -> None:
        self.rules = rules

    def _parts_for(self, track: Track) -> Parts:
        if self._first_parts is None:
            return frozenset()
        usual = parts_after(self._first_parts, self._first_track, track, self._keeps_parts)
        return (usual | self._switched_on) - self._switched_off

    def _change_parts(self, before: Parts, after: Parts) -> None:
        self._switched_on = (self._switched_on & after) | (after - before)
        self._switched_off = (self._switched_off | before) - after

    def _turn_page(self) -> None:
        pages = math.ceil(len(self._paths) / PAGE)
        self._page = (self._page + 1) % pages

    def _arrive(self, path: Path, preview: saved_items.Preview) -> None:
        self._files[path] = preview.track

    def _choose(self, track: Track, _at: object) -> None:
        self.own = None if track.recipe and not self._shows_own else track
        if not self.own and track.family != self.recipe.family:
            self.recipe = replace(self.recipe, family=track.family, length=None)
        if self.app.ui.is_double_click:
            self._accept()

    def _type(self, text: str) -> None:
        """A whole recipe or a code may arrive here too, by pasting into the box."""
        car = car_from_code(text)
        if car:
            self.rules = car.rules
            self._take(car.track)
        elif ":" in text and Recipe.names_family(text):
            self.recipe = Recipe.parse(text)
            self._typed = text
        else:
            seed = one_line(text).replace(",", " ")[:MAX_SEED_LENGTH].strip() or DEFAULT_SEED
            self.recipe = replace(self.recipe, seed=seed)
            self._typed = text

    def _paste(self) -> None:
        text = clipboard.read_text().strip()
        if not text:
            raise BoxCarError("the clipboard is empty; copy a seed or a code first")
        self.own = None
        self._type(text)
        self._typed = self.recipe.seed

    def _take(self, track: Track) -> None:
        self._given = track
        self.own = None if track.recipe else track
        self.recipe = track.recipe or self.recipe
        self._shows_own = self.own is not None
        self._typed = self.recipe.seed

    def _accept(self) -> None:
        if self.own or self.recipe == self._given.recipe:
            self._hand_over(self.own or self._given)
        elif self._length <= max(LENGTHS):
            self._hand_over(generate(self.recipe))
        else:
            self.app.task_pool.submit(generate, self.recipe, then=self._hand_over)

    def _hand_over(self, track: Track) -> None:
        if self.app.scene is self:
            self.app.back()
            self._then(track, self.rules, self._parts_for(track))
