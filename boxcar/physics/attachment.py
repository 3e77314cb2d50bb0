"""What a drive may have in its world besides the car and the ground."""

from collections.abc import Sequence

import pymunk

from boxcar.model.colour import Colour
from boxcar.model.outcome import Ending
from boxcar.model.trace import BodyId, TraceBody
from boxcar.physics.car import Car
from boxcar.physics.measurements import Measurements


class Attachment:
    """The simulation calls every hook of every attachment. By default, a hook does nothing.

    It is made afresh for each drive, since the ground's space is used again by the next one. Its
    constructor puts its bodies, shapes and callbacks into the space, after the car. A hook may
    change the space, which a collision callback may not.
    """

    def __init__(self, car: Car, space: pymunk.Space) -> None:
        self.car = car
        self.space = space
        self.bodies: dict[BodyId, pymunk.Body] = {}  # where each described body is now
        self.in_play: dict[int, pymunk.Body] = {}  # bodies of obstacles, by their part
        self.lost: set[BodyId] = set()  # torn off or dropped

    def after_frame(self, frame: int) -> bool:
        """Returns whether something happened for which the steps must be chosen again."""
        return False

    def after_check(self, frame: int) -> None:
        """Every few frames, once the drive has been judged."""

    def revise_ending(self, ending: Ending | None, measured: Measurements) -> Ending | None:
        """Called at each check with how the drive would end, if at all. Returns how it does."""
        return ending

    def prepare(self, x: float, reach: float) -> int:
        """Get ready for a car that stays within `reach` metres of `x` until the next check.

        Returns how many iterations of the solver its bodies need, or 0 if they need no care.
        """
        return 0

    def top_speed(self) -> float:
        """In m/s, of its loose bodies or of a car that it flings. Steps are kept short enough."""
        return 0.0

    def most_work(self, seconds: float, drop: float) -> float:
        """The joules that it may have given the car by now, `drop` metres below the start.

        Whatever pushes the car must declare this, or the drive ends as a fault.
        """
        return 0.0

    def describe(self, colours: Sequence[Colour]) -> list[TraceBody]:
        """The bodies that it has for the whole drive, given the car's colours."""
        return []

    def remove(self) -> None:
        """Take out of the space whatever of its own is still there."""
