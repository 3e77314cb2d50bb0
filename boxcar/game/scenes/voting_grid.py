"""A grid of candidates that the player breeds by hand, whatever they are."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, TypeVar

import numpy as np
from pygame import FRect

from boxcar.arrays import Floats, Mask
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.ui import settings_panel
from boxcar.game.ui.layout import cut_bottom, cut_right, grid, padded
from boxcar.game.ui.lesson_guide import draw_guide
from boxcar.game.ui.settings_panel import SettingsPanel, search_controls
from boxcar.game.ui.undo import Undoable
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.lessons.base import changed_options
from boxcar.lessons.names import Guide
from boxcar.render import theme
from boxcar.render.canvas import FIGURE, NOTE, Canvas
from boxcar.search.gene_layout import Layout
from boxcar.search.manual_breeding import Ballot, Candidate
from boxcar.search.options import SearchOptions

T = TypeVar("T")
COLUMNS = 4
ROWS = 3
FOOT = 38  # the height of the strip under each candidate
OPERATORS = ("crossover", "mutation", "mutation_rate", "mutation_size")


class VotingGrid(Scene, Generic[T]):
    title = ""
    guide: Guide | None = None

    def __init__(self, app: App, layout: Layout, options: SearchOptions, seed: int | None) -> None:
        super().__init__(app)
        self.rng = np.random.default_rng(seed)
        self.options = options
        self._layout = layout
        self.ballot: Undoable[Ballot[T]] = Undoable(self._random())
        self._panel: SettingsPanel | None = None

    @abstractmethod
    def grow(self, genes: Floats, mutated: Mask, parents: Sequence[T]) -> T:
        """A founder has no parents."""

    @abstractmethod
    def draw_body(self, canvas: Canvas, body: T) -> None:
        """Fill the canvas with one candidate."""

    @abstractmethod
    def buttons(self) -> list[Button]:
        """For the top bar."""

    def close_panel(self) -> bool:
        was_open = self._panel is not None
        self._panel = None
        return was_open

    def found(self) -> Candidate[T]:
        genes = self.rng.random(self._layout.size)
        none_mutated = np.zeros(len(genes), bool)
        return Candidate(self.grow(genes, none_mutated, ()), genes)

    def favourites(self) -> list[Candidate[T]]:
        ballot = self.ballot.value
        return [ballot.candidates[position] for position in ballot.favourites]

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        buttons = [
            Button("Undo", self.ballot.undo if self.ballot.can_undo else None, key="ctrl+z"),
            Button("New batch", lambda: self.ballot.set(self._random()), key="n"),
            Button("Settings", self._toggle_panel, key="o", look="on" if self._panel else ""),
            *self.buttons(),
        ]
        area = self.top_bar(canvas, ui, self.title, "Click one to breed from it", buttons)
        if self._panel:
            area, side = cut_right(area, settings_panel.WIDTH)
            controls = search_controls(self.options, self._change, OPERATORS)
            self._panel.draw(canvas, ui, side, "How children are made", controls)
        if self.guide:
            area = draw_guide(canvas, area, self.guide)
        for position, cell in enumerate(grid(padded(area), COLUMNS, ROWS)):
            self._draw_candidate(canvas, ui, cell, position)

    def _draw_candidate(self, canvas: Canvas, ui: Widgets, cell: FRect, position: int) -> None:
        ballot = self.ballot.value
        candidate = ballot.candidates[position]
        picture, foot = cut_bottom(cell, FOOT)
        pointed = ui.zone(f"Candidate {position}", picture, partial(self._breed, position))
        if position == ballot.favourites[0] and candidate.votes > 0:
            label = "Top-voted"
            lit = theme.GOLD
        elif ballot.births > 0 and candidate.born == ballot.births:
            label = "Newborn"
            lit = theme.GREEN
        else:
            label = ""
            lit = theme.TEXT if pointed else theme.INK
        canvas.frame(cell, lit)
        with canvas.rounded(cell, lit) as card:
            self.draw_body(card.inside(FRect((0, 0), picture.size)), candidate.body)
            card.fill(FRect(0, picture.h, cell.w, FOOT + 1), theme.PANEL)
        canvas.text(label, (foot.x + 12, foot.centery), NOTE.tinted(lit))
        canvas.text(str(candidate.votes), (foot.right - 70, foot.centery), FIGURE, "center")
        self._draw_vote(canvas, ui, foot, position, x=foot.right - 116, change=-1)
        self._draw_vote(canvas, ui, foot, position, x=foot.right - 24, change=1)

    def _draw_vote(
        self, canvas: Canvas, ui: Widgets, foot: FRect, position: int, x: float, change: int
    ) -> None:
        """A key with an arrow that points up for a vote of 1, and down for one of -1."""
        name = "up" if change > 0 else "down"
        key = FRect(x - 18, foot.y + 5, 36, FOOT - 10)
        pointed = ui.zone(f"Vote {name} {position}", key, partial(self._vote, position, change))
        canvas.panel(key, theme.LINE if pointed else theme.RAISED, radius=6)
        base = key.centery + 4 * change
        tip = key.centery - 5 * change
        colour = theme.GREEN if change > 0 else theme.RED
        canvas.polygon([(x - 7, base), (x + 7, base), (x, tip)], colour)

    def _random(self) -> Ballot[T]:
        return Ballot(tuple(self.found() for _ in range(COLUMNS * ROWS)))

    def _vote(self, position: int, change: int, _at: object) -> None:
        self.ballot.set(self.ballot.value.vote(position, change))

    def _breed(self, position: int, _at: object) -> None:
        bred = self.ballot.value.breed(position, self.grow, self._layout, self.options, self.rng)
        self.ballot.set(bred)

    def _toggle_panel(self) -> None:
        self._panel = None if self._panel else SettingsPanel()

    def _change(self, changes: dict[str, Any]) -> None:
        self.options = changed_options(changes, self.options)
