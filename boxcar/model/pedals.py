"""What a driver does during one frame, as one byte, so that a drive can be repeated from them."""

from enum import IntEnum


class Pedal(IntEnum):
    """Evolved cars only ever use the throttle. Larger bytes stand for part of the throttle."""

    THROTTLE = 0
    COAST = 1
    BRAKE = 2
    REVERSE = 3


STEPS = 100  # of part throttle, each way
NO_THROTTLE = len(Pedal) + STEPS
LARGEST_PEDAL = NO_THROTTLE + STEPS


def pedal_for(throttle: float) -> int:
    """From -1 for full reverse to 1, in steps of 0.01. Anything beyond counts as full."""
    steps = round(STEPS * min(max(throttle, -1.0), 1.0))
    if steps == STEPS:
        return Pedal.THROTTLE
    if steps == -STEPS:
        return Pedal.REVERSE
    return NO_THROTTLE + steps


def throttle_of(pedal: int) -> float:
    """The share of their top speed that the motors aim for."""
    if pedal == Pedal.THROTTLE:
        return 1
    if pedal == Pedal.REVERSE:
        return -1
    if pedal in (Pedal.COAST, Pedal.BRAKE):
        return 0
    return (pedal - NO_THROTTLE) / STEPS
