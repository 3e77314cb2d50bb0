"""The way so far: every level met, with its winner and its stars."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from pygame import FRect

from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.scenes.expedition.handle import ExpeditionHandle
from boxcar.game.ui.highlight import highlight
from boxcar.game.ui.layout import PAD, ROW, cut_bottom, grid, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.text import counted
from boxcar.render import theme
from boxcar.render.canvas import BODY, HEADING, NOTE, TITLE, Canvas
from boxcar.render.car_pictures import draw_car_picture
from boxcar.render.hud import draw_profile
from boxcar.render.stars import draw_star

COLUMNS, ROWS = 5, 3
PAGE = COLUMNS * ROWS
GAP = 26
FOOT = 50


class ExpeditionMap(Scene):
    name = "Map"
    help = (
        "A level has three stars: for clearing it, for a winner that finishes 38 times "
        "in 40, and for driving it to the finish yourself. Click a level, then choose below."
    )

    def __init__(
        self, app: App, expedition: ExpeditionHandle, evolve_on: Callable[[int], None]
    ) -> None:
        super().__init__(app)
        self._expedition = expedition
        self._evolve_on = evolve_on
        self.selected = expedition.progress.level.number
        self._page = (self.selected - 1) // PAGE
        self._progress = expedition.progress
        self.stars: dict[int, tuple[bool, bool, bool]] = {}
        self.resume()

    def resume(self) -> None:
        self._progress = self._expedition.progress
        self.stars = {n: self._expedition.stars(n) for n in range(1, self._progress.furthest + 1)}

    def update(self, elapsed: float) -> None:
        if self._expedition.progress.winners is not self._progress.winners:  # in turbo
            self.resume()

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        progress = self._progress
        earned = sum(stars.count(True) for stars in self.stars.values())
        detail = f"{counted(len(progress.winners), 'level')} cleared  ·  {counted(earned, 'star')}"
        below = self.top_bar(canvas, ui, f"Expedition “{progress.word}”", detail)
        area, dock = cut_bottom(below, ROW + 2 * PAD)
        path = _winding_path(padded(area, 20))
        first_level = self._page * PAGE + 1
        for number, (here, there) in enumerate(pairwise(path), start=first_level):
            colour = theme.GOLD if number < progress.furthest else theme.RAISED
            canvas.line([here.center, there.center], colour, width=5)
        for number, cell in enumerate(path, start=first_level):
            self._draw_level(canvas, ui, cell, number)
        canvas.fill(dock, theme.PANEL)
        self._draw_dock(canvas, ui, padded(dock))

    def _draw_level(self, canvas: Canvas, ui: Widgets, cell: FRect, number: int) -> None:
        if number not in self.stars:
            canvas.panel(cell)
            canvas.text(str(number), cell.center, TITLE.tinted(theme.LINE), "center")
            return
        level = self._expedition.level(number)
        winner = self._progress.winners.get(number)
        pointed = ui.zone(f"Level {number}", cell, partial(self._select, number))
        lit = highlight(number == self.selected, pointed, plain=theme.RAISED, pointed=theme.MUTED)
        canvas.frame(cell, lit, margin=2)
        canvas.panel(cell)
        picture, foot = cut_bottom(padded(cell, 6), FOOT - 6)
        if winner:
            draw_car_picture(canvas, picture, winner.genome, level.recipe.family)
        else:
            canvas.panel(picture, theme.INK)
            profile = FRect(picture.x + 10, picture.centery, picture.w - 20, picture.h / 2 - 8)
            draw_profile(canvas, profile, level.track)
            state = "You are here" if number == self._progress.level.number else "Unbeaten"
            style = HEADING.tinted(theme.MUTED)
            canvas.text(state, (picture.centerx, picture.y + 28), style, "center")
        bold = BODY._replace(font="bold")
        canvas.text(f"{number}  {level.name}", (foot.x + 6, foot.y + 15), bold, width=foot.w - 12)
        canvas.text(level.kind.capitalize(), (foot.x + 6, foot.y + 34), NOTE, width=foot.w - 84)
        for index, is_earned in enumerate(self.stars[number]):
            draw_star(canvas, (foot.right - 56 + 22 * index, foot.y + 34), 10, is_earned)

    def _draw_dock(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        expedition = self._expedition
        number = self.selected
        is_cleared = number in self._progress.winners
        watch = partial(expedition.replay, number) if is_cleared else None
        evolve = self._evolve if number != self._progress.level.number else None
        actions = [
            Button("Watch the winner", watch, "w"),
            Button("Drive it yourself", partial(expedition.race, number), "d"),
            Button("Evolve further" if is_cleared else "Try again", evolve, "v", look="primary"),
        ]
        row = FRect(area.topleft, (480, ROW))
        ui.row(row, actions)
        canvas.text(expedition.level(number).demand, (row.right + 18, area.centery), BODY)
        has_next = (self._page + 1) * PAGE < self._progress.furthest
        back = partial(self._turn, -1) if self._page else None
        forward = partial(self._turn, 1) if has_next else None
        pages = [
            Button("←", back, "left", hint="Earlier levels"),
            Button("→", forward, "right", hint="Later levels"),
        ]
        ui.row(FRect(area.right - 104, area.y, 104, ROW), pages)

    def _select(self, number: int, _at: object) -> None:
        self.selected = number

    def _turn(self, pages: int) -> None:
        self._page += pages

    def _evolve(self) -> None:
        self._evolve_on(self.selected)
        self.app.back()


def _winding_path(area: FRect) -> list[FRect]:
    """Every other row runs backwards, so that each cell lies beside the one before."""
    cells = list(grid(area, COLUMNS, ROWS, GAP))
    path: list[FRect] = []
    for row in range(ROWS):
        in_row = cells[row * COLUMNS : (row + 1) * COLUMNS]
        path.extend(reversed(in_row) if row % 2 else in_row)
    return path
