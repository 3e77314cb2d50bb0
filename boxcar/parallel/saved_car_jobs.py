"""Drives saved cars again, on their own tracks or on others."""

import math
from collections.abc import Sequence
from dataclasses import replace

from boxcar.model.champion import Champion, Origin
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.telemetry import Telemetry
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.track import Track
from boxcar.physics.controllers import Controller, repeating
from boxcar.physics.driving import ShowProgress, drive, record
from boxcar.physics.engine import THIS_ENGINE
from boxcar.physics.telemetry import measure


def recorded(car: Champion, show_progress: ShowProgress | None = None) -> Champion:
    """The car with a result and a replay from this machine, whatever it claimed before.

    Its finish rates and command stay only if nothing shows that they came from other physics.
    """
    outcome, trace = record(
        car.design,
        car.track,
        car.rules,
        car.nudge,
        driver_of(car),
        show_progress,
        car.genome.colours,
    )
    stored = car.claimed or car.outcome
    claimed = None if stored is None or outcome.repeats(stored) else stored
    if claimed or (car.engine and car.engine.differences(THIS_ENGINE)):
        car = replace(car, nudged=None, unseen=None, origin=replace(car.origin, command=None))
    car = replace(car, claimed=claimed, claimed_under=car.recorded_under)
    return replace(car, outcome=outcome, trace=trace, engine=THIS_ENGINE)


def redriven(car: Champion, show_progress: ShowProgress | None = None) -> Outcome:
    """The car's result on this machine."""
    return drive(car.design, car.track, car.rules, car.nudge, driver_of(car), show_progress)


def telemetry_of(car: Champion) -> Telemetry:
    return measure(car.design, car.track, car.rules, car.nudge, driver_of(car))


def driver_of(car: Champion) -> Controller | None:
    return None if car.pedals is None else repeating(car.pedals)


def with_replay(car: Champion, show_progress: ShowProgress | None = None) -> Champion:
    """A stored replay looks the same on any machine; a car without one is driven now."""
    return car if car.trace else recorded(car, show_progress)


def moved(car: Champion, track: Track, rules: Rules) -> Champion:
    """The car on another track or under other rules, where its old results say nothing."""
    if (track, rules) == (car.track, car.rules):
        return car
    by = "design" if car.origin.by == "player" else car.origin.by
    return Champion(car.name, car.genome, track, rules, origin=Origin(by))


def from_standard_start(car: Champion) -> Champion:
    """A nudge may be a head start or a lucky pick, so rankings allow none."""
    if not car.nudge:
        return car
    pedals = pedals_for(car, car.rules, 0.0)
    return Champion(car.name, car.genome, car.track, car.rules, origin=car.origin, pedals=pedals)


def under_rules(car: Champion, rules: Rules) -> Champion:
    """On its own track and with its own driver, but without results from other rules."""
    if rules == car.rules:
        return car
    pedals = pedals_for(car, rules, 0.0)
    origin = Origin(car.origin.by)
    return Champion(car.name, car.genome, car.track, rules, origin=origin, pedals=pedals)


def pedals_for(car: Champion, rules: Rules, nudge: float) -> bytes | None:
    """Its pedals for a drive on its own track. One that may take longer holds the last pedal."""
    if not car.pedals or (rules, nudge) == (car.rules, car.nudge):
        return car.pedals
    frames = math.ceil(rules.seconds_for(car.track) * FRAME_RATE)
    return car.pedals.ljust(frames, car.pedals[-1:])[:frames]


def on_same_track(
    cars: Sequence[Champion], show_progress: ShowProgress | None = None
) -> list[Champion]:
    """Ready to race each other, on the first one's track and under its rules."""
    return [with_replay(moved(car, cars[0].track, cars[0].rules), show_progress) for car in cars]
