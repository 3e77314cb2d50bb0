"""The latest winners, and which of them enter the levels to come."""

from functools import partial

from pygame import FRect

from boxcar.expedition.choices import Action
from boxcar.expedition.progress import Winner
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.scenes.expedition.handle import ExpeditionHandle
from boxcar.game.ui.layout import cut_bottom, grid, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car.nickname import nickname
from boxcar.render import theme
from boxcar.render.canvas import BODY, HEADING, NOTE, Canvas
from boxcar.render.car_pictures import draw_car_picture

COLUMNS, ROWS = 4, 3
FOOT = 34
PAGE = COLUMNS * ROWS


class Team(Scene):
    help = (
        "The latest winners enter each new level beside the travelling cars, and can breed with "
        "them. Older ones come to help when a level resists. Click a car to send it in or rest it."
    )

    def __init__(self, app: App, expedition: ExpeditionHandle) -> None:
        super().__init__(app)
        self._expedition = expedition
        self._page = 0

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        progress = self._expedition.progress
        team = progress.team
        line_up = progress.line_up
        has_older = len(team) > (self._page + 1) * PAGE
        pages = [
            Button("Newer", partial(self._turn, -1) if self._page else None, "left"),
            Button("Older", partial(self._turn, 1) if has_older else None, "right"),
        ]
        detail = "Click a car to choose whether it enters the next level"
        area = self.top_bar(canvas, ui, "Your team", detail, pages)
        if not team:
            style = HEADING.tinted(theme.MUTED)
            canvas.text("Each level's winner joins your team.", area.center, style, "center")
        cells = grid(padded(area), COLUMNS, ROWS)
        for winner, cell in zip(team[self._page * PAGE :], cells, strict=False):
            self._draw_member(canvas, ui, cell, winner, rests=winner not in line_up)

    def _draw_member(
        self, canvas: Canvas, ui: Widgets, cell: FRect, winner: Winner, rests: bool
    ) -> None:
        level = self._expedition.level(winner.level)
        switch = partial(self._expedition.choose, Action.ENTER if rests else Action.REST)
        pointed = ui.zone(f"Winner {winner.level}", cell, lambda _: switch(winner.level))
        border = theme.RAISED if rests else theme.GREEN
        canvas.frame(cell, theme.TEXT if pointed else border, margin=2)
        canvas.panel(cell)
        picture, foot = cut_bottom(padded(cell, 5), FOOT - 5)
        draw_car_picture(canvas, picture, winner.genome, level.recipe.family)
        if rests:
            canvas.panel(picture, theme.INK, alpha=130)
        state, colour = ("Resting", theme.MUTED) if rests else ("Enters", theme.GREEN)
        canvas.chip(state, (picture.x + 8, picture.y + 8), NOTE.tinted(colour), "topleft")
        y = foot.centery + 3
        name = canvas.text(nickname(winner.genome), (foot.x + 6, y), BODY._replace(font="bold"))
        about = f"{level.number}: {level.kind}"
        room = foot.right - name.right - 16
        canvas.text(about, (foot.right - 6, y), NOTE, "midright", width=room)

    def _turn(self, pages: int) -> None:
        self._page += pages
