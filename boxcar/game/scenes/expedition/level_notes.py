"""What is written over an expedition's replay: a banner now and then, and the count of tries."""

from pygame import FRect

from boxcar.expedition.expedition import PATIENCE, VETERANS_AFTER
from boxcar.expedition.progress import ExpeditionProgress
from boxcar.model.generation import Generation
from boxcar.render import theme
from boxcar.render.canvas import BODY, NOTE, TITLE, Canvas

BANNER_SECONDS = 4.0


def draw_level_notes(
    canvas: Canvas, area: FRect, progress: ExpeditionProgress, shown: Generation, time: float
) -> None:
    """`time` is how many seconds of the generation's replay have been played."""
    earlier_tries = shown.number - progress.visit_in(shown.number).first_generation
    has_just_begun = time < BANNER_SECONDS
    has_finished = shown.outcome.finished and time >= shown.outcome.time
    banner = (area.centerx, area.y + 140)
    if has_just_begun and earlier_tries == 0:
        canvas.chip(progress.level_in(shown.number).demand, banner, TITLE.tinted(theme.GOLD))
    elif has_just_begun and earlier_tries == VETERANS_AFTER:
        if progress.veterans:
            canvas.chip("Old winners come to help", banner, BODY)
    elif has_finished and not shown.cleared:
        canvas.chip("Once may be luck. A winner has to finish again and again.", banner, BODY)
    tries = f"Try {earlier_tries + 1} of {PATIENCE}"
    corner = (area.right - 14, area.bottom - 14)
    canvas.chip(tries, corner, NOTE.tinted(theme.TEXT), "bottomright")
