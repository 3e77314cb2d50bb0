"""A leaderboard for each track and set of rules."""

from functools import partial
from pathlib import Path
from typing import TypeVar

import pygame
from pygame import Event, FRect

from boxcar.contests.leaderboard import Board, Placing, batches, boards, place
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.ui.layout import PAD, cut_right, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.text import counted
from boxcar.render import theme
from boxcar.render.canvas import BODY, HEADING, NOTE, TITLE, Canvas
from boxcar.render.car_pictures import draw_car_picture
from boxcar.render.result_card import verdict
from boxcar.storage.champion_file import load_champion
from boxcar.storage.saves_folder import all_champion_files

T = TypeVar("T")
BOARD_ROW, PLACE_ROW, LIST_WIDTH = 52, 78, 380
MADE_BY = {
    "evolution": "evolved",
    "design": "made by hand",
    "player": "driven by a player",
    "code": "from a share code",
    "boxcar2d": "from BoxCar2D",
}


class Leaderboards(Scene):
    help = (
        "Every champion is driven again from the standard start, and ranked against others on the "
        "same track under the same rules. Click a car to watch it. The wheel scrolls either list."
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.boards: list[Board] = []
        self._placings: list[Placing] = []
        self._waiting = batches(all_champion_files())
        self._busy = False
        self._chosen: tuple[object, ...] = ()
        self._first = {"boards": 0, "places": 0}

    @property
    def board(self) -> Board | None:
        chosen = (board for board in self.boards if board[:3] == self._chosen)
        return next(chosen, self.boards[0] if self.boards else None)

    def update(self, elapsed: float) -> None:
        if self._waiting and not self._busy:
            self._busy = True
            self.app.task_pool.submit(
                place, self._waiting.pop(0), then=self._arrive, otherwise=self._failed
            )

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._first["boards" if self.app.ui.pointer[0] < LIST_WIDTH else "places"] -= event.y

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        board, count = self.board, counted(len(self._placings), "car")
        detail = f"driving each car again: {count} so far" if self._busy or self._waiting else count
        race = partial(self._watch, [p.path for p in board.placings[:5]], None) if board else None
        area = self.top_bar(
            canvas, ui, "Rankings", detail, [Button("Race top 5", race, "r", "primary")]
        )
        left, right = cut_right(padded(area), area.w - LIST_WIDTH - PAD)
        for other, row in self._rows(
            "boards", left.inflate(-PAD, 0).move(-PAD / 2, 0), self.boards, BOARD_ROW
        ):
            pointed = ui.zone(f"Board {other.track}", row, partial(self._choose, other))
            canvas.panel(
                row, theme.LINE if other is board else theme.RAISED if pointed else theme.PANEL
            )
            canvas.text(
                _title(other),
                (row.x + 14, row.y + 15),
                BODY._replace(font="bold"),
                width=row.w - 90,
            )
            canvas.text(str(other.rules), (row.x + 14, row.y + 33), NOTE, width=row.w - 90)
            canvas.text(f"{len(other.placings):,}", (row.right - 14, row.centery), NOTE, "midright")
        if board:
            for (rank, entry), row in self._rows(
                "places", right, list(enumerate(board.placings, 1)), PLACE_ROW
            ):
                self._draw_placing(canvas, ui, row, rank, entry)

    def _rows(self, name: str, area: FRect, items: list[T], height: float) -> list[tuple[T, FRect]]:
        count = int((area.h + 4) / height)
        first = self._first[name] = max(min(self._first[name], len(items) - count), 0)
        shown = enumerate(items[first : first + count])
        return [
            (item, FRect(area.x, area.y + index * height, area.w, height - 4))
            for index, item in shown
        ]

    def _draw_placing(
        self, canvas: Canvas, ui: Widgets, row: FRect, rank: int, entry: Placing
    ) -> None:
        pointed = ui.zone(f"Rank {rank}", row, partial(self._watch, [entry.path]))
        background = theme.RAISED if pointed else theme.PANEL
        canvas.panel(row, background)
        canvas.text(
            str(rank),
            (row.x + 34, row.centery),
            TITLE.tinted(theme.GOLD if rank == 1 else theme.MUTED),
            "center",
        )
        picture = FRect(row.x + 68, row.y + 5, 104, row.h - 10)
        draw_car_picture(canvas, picture, entry.genome, entry.family, background)
        canvas.text(entry.name, (row.x + 190, row.centery - 11), HEADING, width=row.w - 460)
        canvas.text(MADE_BY[entry.by], (row.x + 190, row.centery + 12), NOTE)
        style = HEADING.tinted(theme.ENDINGS[entry.outcome.ending])
        canvas.text(verdict(entry.outcome), (row.right - 20, row.centery), style, "midright")

    def _arrive(self, results: list[Placing | str]) -> None:
        self._placings += [result for result in results if isinstance(result, Placing)]
        self.boards, self._busy = boards(self._placings), False

    def _failed(self, message: str) -> None:
        self._busy = False
        self.app.complain(message)

    def _choose(self, board: Board, _at: object) -> None:
        self._chosen, self._first["places"] = board[:3], 0

    def _watch(self, paths: list[Path], _at: object) -> None:
        self.app.go.replay([load_champion(path).from_standard_start() for path in paths])


def _title(board: Board) -> str:
    """A board's own name is numbered where two drawn tracks share one."""
    first = board.placings[0]
    return first.title if first.family else board.track
