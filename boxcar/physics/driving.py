"""Whole drives, from the start to the end. The result depends on nothing but the arguments."""

from collections.abc import Sequence

from boxcar.model.car.design import Design
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.trace import Pedal, Trace
from boxcar.model.track.track import Track
from boxcar.physics.simulation import ShowProgress, start


def drive(
    design: Design,
    track: Track,
    rules: Rules,
    nudge: float = 0.0,
    show_progress: ShowProgress | None = None,
) -> Outcome:
    with start(design, track, rules, nudge) as underway:
        return underway.run(show_progress)


def record(
    design: Design,
    track: Track,
    rules: Rules,
    nudge: float = 0.0,
    pedals: Sequence[int] | None = None,
    show_progress: ShowProgress | None = None,
) -> tuple[Outcome, Trace]:
    """Drive and keep the poses. With `pedals`, one for each frame, repeat a player's drive."""
    with start(design, track, rules, nudge, player=pedals is not None) as underway:
        while underway.outcome is None and (pedals is None or underway.frame < len(pedals)):
            underway.record_frame(Pedal(pedals[underway.frame]) if pedals else Pedal.THROTTLE)
            if show_progress:
                underway.report(show_progress)
        return underway.give_up(), underway.trace()
