"""A lesson's goal, and some things to try."""

from pygame import FRect

from boxcar.game.ui.layout import PAD, grid
from boxcar.lessons.names import Guide
from boxcar.render import theme
from boxcar.render.canvas import HEADING, NOTE, Canvas

HEIGHT = 96


def draw_guide(canvas: Canvas, area: FRect, guide: Guide) -> FRect:
    """Along the top of the area. Returns the rest."""
    x = area.x + PAD + 4
    y = area.y + 22
    label = canvas.text("Goal", (x, y), HEADING.tinted(theme.GOLD))
    canvas.text(guide.goal, (label.right + 12, y), HEADING)
    canvas.text("Try", (x, y + 31), HEADING.tinted(theme.GOLD))
    row = FRect(label.right + 12, y + 22, area.right - PAD - label.right - 12, 0)
    cells = grid(row, columns=len(guide.things_to_try), rows=1, gap=20)
    for idea, cell in zip(guide.things_to_try, cells, strict=True):
        canvas.paragraph(idea, cell.topleft, cell.w, NOTE)
    return FRect(area.x, area.y + HEIGHT - PAD, area.w, area.h - HEIGHT + PAD)
