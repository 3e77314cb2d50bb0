"""How a drive ended and why, in a player's words."""

from collections import Counter

from pygame import FRect

from boxcar.model.car.design import Design
from boxcar.model.car.parts.catalogue import PART_KINDS
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.cargo import LOADS
from boxcar.model.generation import Record
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.text import counted
from boxcar.model.trace import FRAME_RATE, BodyKind
from boxcar.render import theme
from boxcar.render.canvas import BODY, Canvas, Style
from boxcar.render.shown_drive import ShownDrive

HEADLINE = Style(25, font="bold")
CARD_HEIGHT = 78
RISE_SECONDS = 0.3
CAUSES = {
    Ending.STALLED: "It got stuck",
    Ending.FLIPPED: "It ended up on its back",
    Ending.FELL: "It did not clear the gap",
    Ending.SANK: "Its engine went under water",
    Ending.ROLLED_BACK: "It could not hold the slope",
    Ending.OUT_OF_TIME: "It was too slow",
    Ending.DROPPED: "The load did not arrive",
    Ending.STOPPED: "Its driver went no further",
    Ending.FAULT: "The simulation went wrong, so this drive does not count",
}


def verdict(outcome: Outcome) -> str:
    if outcome.finished:
        return f"Finished in {outcome.time:.2f} s"
    if outcome.ending is Ending.DROPPED:
        return f"Lost its load at {outcome.distance:.1f} m"
    return f"{outcome.ending.capitalize()} at {outcome.distance:.1f} m"


def result(outcome: Outcome) -> str:
    """A finisher's time, or anyone else's distance."""
    return f"{outcome.time:.2f} s" if outcome.finished else f"{outcome.distance:.1f} m"


def draw_result_card(canvas: Canvas, drive: ShownDrive, time: float, record: Record | None) -> None:
    """Once the drive has ended."""
    outcome = drive.outcome
    if outcome is None or time < outcome.time:
        return
    headline = verdict(outcome)
    colour = theme.ENDINGS[outcome.ending]
    gain = record.gain(outcome) if record else ""
    detail = BODY.tinted(theme.GOLD if gain else theme.TEXT)
    text = f"New record: {gain}!" if gain else cause(drive)
    width = max(canvas.width_of(headline, HEADLINE), canvas.width_of(text, detail)) + 64
    is_playing = time < drive.trace.duration
    progress = min((time - outcome.time) / RISE_SECONDS, 1) if is_playing else 1
    risen = 1 - (1 - progress) ** 3  # quickly at first, then slowing down
    card = FRect(0, 0, width, CARD_HEIGHT)
    card.midtop = (canvas.area.centerx, canvas.area.h - (CARD_HEIGHT + 14) * risen)
    canvas.panel(card, theme.INK, alpha=230, radius=14)
    canvas.text(headline, (card.centerx, card.y + 27), HEADLINE.tinted(colour), "center")
    canvas.text(text, (card.centerx, card.y + 57), detail, "center")


def cause(drive: ShownDrive) -> str:
    outcome = drive.outcome
    assert outcome
    if outcome.finished:
        return f"Top speed {3.6 * outcome.top_speed:.0f} km/h"
    trace = drive.trace
    last_frame = outcome.time * FRAME_RATE + 1
    lost = [trace.bodies[at] for at, frame in trace.breaks.items() if frame <= last_frame]
    load_names = list(LOADS)
    loads = [load_names[body.part] for body in lost if body.kind is BodyKind.LOAD]
    if loads:
        return "The eggs broke" if loads == ["eggs"] else f"The {loads[0]} fell off"
    lost_counts = Counter(body.kind for body in lost)
    losses = [
        counted(lost_counts[kind.KIND], kind.KIND) for kind in PART_KINDS if lost_counts[kind.KIND]
    ]
    if losses:
        return f"It lost {' and '.join(losses)}"
    return _missing_drive(drive.appearance.design, outcome) or CAUSES[outcome.ending]


def _missing_drive(design: Design, outcome: Outcome) -> str:
    """What it lacks to move by itself, if that is why it failed."""
    if design.wheels or design.parts_of(Propeller):
        return ""
    if not design.parts:
        return "It has no wheels"
    return "It has no wheel or propeller to drive it" if outcome.ending is Ending.STALLED else ""
