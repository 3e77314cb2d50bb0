"""The results of a race."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from boxcar.game.ui.layout import ROW, cut_bottom, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.outcome import Outcome
from boxcar.render import theme
from boxcar.render.canvas import BODY, FIGURE, HEADING, NOTE, Canvas, Style
from boxcar.render.result_card import result

WIDTH = 640
LINE = 38
HEADLINE = Style(34, font="bold")


def ordinal(place: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")


def lead_over(mine: Outcome, other: Outcome) -> float:
    """In seconds between finishers, and else in metres, to the digits that are shown."""
    if mine.finished and other.finished:
        return round(round(other.time, 2) - round(mine.time, 2), 2)
    lead = round(round(mine.distance, 1) - round(other.distance, 1), 1)
    if lead == 0 and mine.finished != other.finished:
        return 0.1 if mine.finished else -0.1  # the finisher is ahead, however narrowly
    return lead


def summary(mine: Outcome, rivals: Mapping[str, Outcome]) -> tuple[str, str]:
    """A headline, and a sentence about the best rival."""
    if not rivals:
        return "You finished!" if mine.finished else "You did not finish", ""
    name, best = min(rivals.items(), key=lambda rival: rival[1].rank)
    lead = lead_over(mine, best)
    both_finished = mine.finished and best.finished
    margin = f"{abs(lead):.2f} s" if both_finished else f"{abs(lead):.1f} m"
    if lead == 0:
        return "A dead heat", f"You and {name} cannot be told apart."
    if lead > 0:
        return "You win!", f"You beat {name} by {margin}."
    place = 1 + sum(lead_over(mine, other) < 0 for other in rivals.values())
    headline = f"{ordinal(place)} place" if mine.finished else "You did not finish"
    return headline, f"{name} beat you by {margin}."


def draw_results(
    canvas: Canvas,
    ui: Widgets,
    stage: FRect,
    mine: Outcome,
    rivals: Mapping[str, Outcome],
    buttons: Sequence[Button],
) -> None:
    rows = sorted([("You", mine), *rivals.items()], key=lambda row: row[1].rank)
    box = FRect(0, 0, WIDTH, 200 + LINE * len(rows)).move_to(center=stage.center)
    canvas.panel(box, theme.INK, 240, 18)
    body, footer = cut_bottom(padded(box, 26), ROW + 4)
    headline, sentence = summary(mine, rivals)
    is_first = mine.finished and rows[0][1] is mine
    canvas.text(
        headline,
        (body.centerx, body.y + 18),
        HEADLINE.tinted(theme.GOLD if is_first else theme.TEXT),
        "center",
    )
    canvas.text(sentence, (body.centerx, body.y + 56), BODY.tinted(theme.MUTED), "center", body.w)
    for index, (name, outcome) in enumerate(rows):
        row = FRect(body.x, body.y + 84 + LINE * index, body.w, LINE - 4)
        canvas.panel(row, theme.LINE if outcome is mine else theme.PANEL, radius=8)
        place = 1 + sum(lead_over(outcome, other) < 0 for _, other in rows)
        canvas.text(ordinal(place), (row.x + 14, row.centery), NOTE)
        canvas.text(name, (row.x + 60, row.centery), HEADING, width=300)
        if not outcome.finished:
            canvas.text(outcome.ending, (row.right - 120, row.centery), NOTE, "midright")
        style = FIGURE.tinted(theme.ENDINGS[outcome.ending])
        canvas.text(result(outcome), (row.right - 14, row.centery), style, "midright")
    ui.row(footer, buttons)
