"""Gives saved cars a result and a replay from this machine."""

from collections.abc import Sequence
from dataclasses import replace

from boxcar.model.champion import Champion, Measured
from boxcar.physics.driving import ShowProgress, record
from boxcar.physics.engine import THIS_ENGINE


def recorded(car: Champion, show_progress: ShowProgress | None = None) -> Champion:
    """The car as it drives here. A stored result that this does not repeat becomes its `claim`.

    Its finish rates and its command stay only if the same engine has given the same result.
    """
    outcome, trace = record(car.spec, show_progress)
    fresh = Measured(car.spec, THIS_ENGINE, outcome, trace)
    stored = car.stored_result
    if stored is None:
        return replace(car, measured=fresh)
    is_repeated = outcome.repeats(stored.outcome)
    if not is_repeated or (stored.engine and stored.engine.differences(THIS_ENGINE)):
        origin = replace(car.origin, command=None)
        return replace(car, measured=fresh, origin=origin, claim=None if is_repeated else stored)
    return replace(car, measured=fresh, claim=None).with_checks(car.nudged, car.unseen)


def with_replay(car: Champion, show_progress: ShowProgress | None = None) -> Champion:
    """A stored replay looks the same on any machine; a car without one is driven now."""
    return car if car.trace else recorded(car, show_progress)


def on_same_track(
    cars: Sequence[Champion], show_progress: ShowProgress | None = None
) -> list[Champion]:
    """Ready to race each other, on the first one's track and under its rules."""
    return [with_replay(car.moved_to(cars[0].track, cars[0].rules), show_progress) for car in cars]
