"""Between two levels: the winner beside the last one, what changed, and what comes next."""

from functools import partial

import numpy as np
from pygame import FRect

from boxcar.expedition.levels import Level
from boxcar.expedition.progress import Visit, Winner
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.scenes.expedition.handle import ExpeditionHandle
from boxcar.game.scenes.expedition.team import Team
from boxcar.game.ui.layout import cut_bottom, cut_right, grid, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car.nickname import nickname
from boxcar.model.text import counted
from boxcar.render import theme
from boxcar.render.canvas import BODY, HEADING, NOTE, TITLE, Canvas, Style
from boxcar.render.car_pictures import draw_car_picture
from boxcar.render.stars import STAR_MEANINGS, draw_star
from boxcar.render.track_pictures import track_picture
from boxcar.render.view import View
from boxcar.render.world import draw_world

SHOW_SECONDS = 8.0
HEADLINE = Style(40, font="bold")
REMARK = TITLE._replace(size=21)
CARD_SIZE = 1200, 620
STAR_PLACES = (0, 150, 480)  # from the left of their row


class LevelCard(Scene):
    help = "It goes on by itself after a moment. Open the team to choose who enters the next level."

    def __init__(self, app: App, expedition: ExpeditionHandle, visit: Visit) -> None:
        super().__init__(app)
        self._expedition = expedition
        self.visit = visit
        self._stars = expedition.stars(visit.level)
        self._shown_for = 0.0  # s
        self._waits = False  # for the button, instead of going on by itself

    def update(self, elapsed: float) -> None:
        self._shown_for += elapsed
        if self._shown_for >= SHOW_SECONDS and not self._waits:
            self.app.back()

    def resume(self) -> None:
        """A player who has done something from here is there to press the button."""
        self._stars = self._expedition.stars(self.visit.level)
        self._waits = True

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        canvas.fill(canvas.area, theme.INK)
        card = FRect((0, 0), CARD_SIZE).move_to(center=canvas.area.center)
        body, footer = cut_bottom(card, 44)
        result, preview = cut_right(FRect(body.topleft, (body.w, body.h - 20)), 350)
        result.w -= 20
        canvas.panel(result, radius=16)
        canvas.panel(preview, radius=16)
        self._draw_result(canvas, padded(result, 28))
        self._draw_preview(canvas, padded(preview, 24))
        self._draw_buttons(canvas, ui, footer)

    def _draw_result(self, canvas: Canvas, area: FRect) -> None:
        progress = self._expedition.progress
        level = self._expedition.level(self.visit.level)
        winner = progress.winners.get(level.number)
        self._draw_headline(canvas, area, level, has_winner=winner is not None)
        pictures = FRect(area.x, area.y + 96, area.w, 262)
        if winner is None:
            with canvas.rounded(pictures, theme.PANEL) as part:
                part.surface.blit(track_picture(level.track, part.surface.get_size()))
        else:
            self._draw_winners(canvas, pictures, winner)
            below = (area.centerx, pictures.bottom + 62)
            canvas.text(progress.what_changed(winner), below, REMARK, "center", width=area.w)
        self._draw_stars(canvas, FRect(area.x, area.bottom - 40, area.w, 40))

    def _draw_headline(self, canvas: Canvas, area: FRect, level: Level, has_winner: bool) -> None:
        took = counted(self.visit.generations, "generation")
        if self.visit.cleared:
            headline = f"Level {level.number} cleared!"
            note = f"{level.name}, in {took}"
            colour = theme.GOLD
        else:
            headline = (
                "No better winner" if has_winner else f"Level {level.number} will have to wait"
            )
            note = f"{level.name}, after {took}. The map lets you try it again."
            colour = theme.TEXT
        canvas.text(headline, (area.x, area.y + 22), HEADLINE.tinted(colour))
        canvas.text(note, (area.x, area.y + 62), HEADING.tinted(theme.MUTED))

    def _draw_stars(self, canvas: Canvas, row: FRect) -> None:
        """Those that are earned grow, one after another."""
        for index, earned in enumerate(self._stars):
            x = row.x + STAR_PLACES[index]
            age = self._shown_for - 0.3 - 0.35 * index
            growth = min(max(4 * age, 0), 1)
            draw_star(canvas, (x + 20, row.centery), radius=19, earned=False)
            if earned and growth:
                draw_star(canvas, (x + 20, row.centery), radius=19 * growth, earned=True)
            style = BODY.tinted(theme.TEXT if earned else theme.MUTED)
            canvas.text(STAR_MEANINGS[index], (x + 48, row.centery + 2), style)

    def _draw_winners(self, canvas: Canvas, area: FRect, winner: Winner) -> None:
        before = self._expedition.progress.winner_before(winner.level)
        left, right = grid(area, columns=2, rows=1, gap=64)
        if before is None:
            right.centerx = area.centerx
        else:
            x, y = area.center
            arrow = [(x - 12, y - 20), (x + 16, y), (x - 12, y + 20)]
            canvas.polygon(arrow, theme.GOLD)
            self._draw_winner(canvas, left, before, f"winner of level {before.level}", NOTE)
        self._draw_winner(canvas, right, winner, f"{winner.time:.1f} s", BODY)

    def _draw_winner(
        self, canvas: Canvas, cell: FRect, winner: Winner, about: str, style: Style
    ) -> None:
        family = self._expedition.level(winner.level).recipe.family
        draw_car_picture(canvas, cell, winner.genome, family)
        caption = f"{nickname(winner.genome)}, {about}"
        canvas.text(caption, (cell.centerx, cell.bottom + 20), style, "center")

    def _draw_preview(self, canvas: Canvas, area: FRect) -> None:
        level = self._expedition.progress.level_in(self.visit.span.stop)
        heading = f"Next: level {level.number}"
        canvas.text(heading, (area.x, area.y + 14), HEADING.tinted(theme.MUTED))
        canvas.text(level.name, (area.x, area.y + 48), TITLE._replace(size=28), width=area.w)
        picture = FRect(area.x, area.y + 100, area.w, 262)
        with canvas.rounded(picture, theme.PANEL) as part:
            # A flight along the level.
            x = level.track.length * (0.35 + 0.5 * min(self._shown_for / SHOW_SECONDS, 1))
            ground = np.interp(x + np.linspace(-6, 6, 25), *level.track.points.T).mean()
            view = View(x, float(ground) + 1.5, 19 * canvas.scale, *part.surface.get_size())
            draw_world(part.surface, view, level.track)
        below = (area.x, picture.bottom + 24)
        canvas.paragraph(level.demand, below, width=area.w, style=REMARK.tinted(theme.GOLD))
        facts = f"{level.track.length:.0f} m, {level.rules}"
        canvas.text(facts, (area.x, area.bottom - 16), NOTE, width=area.w)

    def _draw_buttons(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        app = self.app
        expedition = self._expedition
        level = self.visit.level
        watch = partial(expedition.replay, level) if level in expedition.progress.winners else None
        others = [
            Button("Watch the winner", watch, "w"),
            Button("Drive it yourself", partial(expedition.race, level), "d"),
            Button("Team", lambda: app.open(Team(app, expedition)), "a"),
        ]
        ui.row(FRect(area.topleft, (560, area.h)), others)
        onward = FRect(area.right - 350, area.y, 350, area.h)
        ui.button(onward, Button("Next level", app.back, "return", "primary"))
        ui.shortcut(Button("Next level", app.back, "escape"))
        ui.shortcut(Button("Help", app.show_help, "h"))
        if not self._waits:
            share = min(self._shown_for / SHOW_SECONDS, 1)
            canvas.fill(FRect(onward.x, onward.bottom + 8, onward.w * share, 4), theme.GOLD)
