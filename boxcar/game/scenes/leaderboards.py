"""A leaderboard for each track and set of rules."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import Event, FRect

from boxcar.contests.leaderboard import Board, Placing, batches, boards, place
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.ui.highlight import highlight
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
LIST_WIDTH = 380
MADE_BY = {
    "evolution": "evolved",
    "design": "made by hand",
    "player": "driven by a player",
    "code": "from a share code",
    "boxcar2d": "from BoxCar2D",
}


class ScrollingList:
    def __init__(self, row_height: float) -> None:
        self._row_height = row_height
        self.first = 0  # the item at the top

    def rows(self, area: FRect, items: list[T]) -> list[tuple[T, FRect]]:
        """The items that are in view, each with its place."""
        height = self._row_height
        count = int((area.h + 4) / height)
        self.first = max(min(self.first, len(items) - count), 0)
        return [
            (item, FRect(area.x, area.y + index * height, area.w, height - 4))
            for index, item in enumerate(items[self.first : self.first + count])
        ]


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
        self._board_list = ScrollingList(row_height=52)
        self._place_list = ScrollingList(row_height=78)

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
            is_over_boards = self.app.ui.pointer[0] < LIST_WIDTH
            scrolled = self._board_list if is_over_boards else self._place_list
            scrolled.first -= event.y

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        board = self.board
        count = counted(len(self._placings), "car")
        detail = f"driving each car again: {count} so far" if self._busy or self._waiting else count
        race = partial(self._watch, board.placings[:5]) if board else None
        buttons = [Button("Race top 5", race, "r", look="primary")]
        area = self.top_bar(canvas, ui, "Rankings", detail, buttons)
        left, right = cut_right(padded(area), area.w - LIST_WIDTH - PAD)
        left.w -= PAD
        for other, row in self._board_list.rows(left, self.boards):
            self._draw_board(canvas, ui, row, other, is_chosen=other is board)
        if board:
            ranking = list(enumerate(board.placings, start=1))
            for (rank, entry), row in self._place_list.rows(right, ranking):
                self._draw_placing(canvas, ui, row, rank, entry)

    def _draw_board(
        self, canvas: Canvas, ui: Widgets, row: FRect, board: Board, is_chosen: bool
    ) -> None:
        pointed = ui.zone(f"Board {board.track}", row, partial(self._choose, board))
        background = highlight(
            is_chosen, pointed, plain=theme.PANEL, pointed=theme.RAISED, chosen=theme.LINE
        )
        canvas.panel(row, background)
        bold = BODY._replace(font="bold")
        canvas.text(_title(board), (row.x + 14, row.y + 15), bold, width=row.w - 90)
        canvas.text(str(board.rules), (row.x + 14, row.y + 33), NOTE, width=row.w - 90)
        canvas.text(f"{len(board.placings):,}", (row.right - 14, row.centery), NOTE, "midright")

    def _draw_placing(
        self, canvas: Canvas, ui: Widgets, row: FRect, rank: int, entry: Placing
    ) -> None:
        pointed = ui.zone(f"Rank {rank}", row, lambda _: self._watch([entry]))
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
        self.boards = boards(self._placings)
        self._busy = False

    def _failed(self, message: str) -> None:
        self._busy = False
        self.app.complain(message)

    def _choose(self, board: Board, _at: object) -> None:
        self._chosen = board[:3]
        self._place_list.first = 0

    def _watch(self, placings: Sequence[Placing]) -> None:
        cars = [load_champion(placing.path).from_standard_start() for placing in placings]
        self.app.go.replay(cars)


def _title(board: Board) -> str:
    """A board's own name is numbered where two drawn tracks share one."""
    first = board.placings[0]
    return first.title if first.family else board.track
