"""What a drive may have in its world besides the car and the ground."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import pymunk

from boxcar.model.colour import Colour
from boxcar.model.outcome import Ending
from boxcar.model.trace import BodyId, TraceBody
from boxcar.physics.car import Car
from boxcar.physics.measurements import Measurements


class Attachment(ABC):
    """Made afresh for each drive, since the ground's space is used again by the next one."""

    alarms: list[object]
    """The simulation puts a list here. Add to it to have `after_alarm` called after this frame."""
    raises_alarms = False
    mass = 0.0  # kg that it adds to the car

    def __init__(self, car: Car, space: pymunk.Space) -> None:
        self.car, self.space = car, space
        self.bodies: dict[BodyId, pymunk.Body] = {}  # where each described body is now
        self.in_play: dict[int, pymunk.Body] = {}  # bodies of obstacles, by their part
        self.lost: set[BodyId] = set()  # torn off or dropped

    @abstractmethod
    def add(self) -> None:
        """Put its bodies, shapes and callbacks into the space, after the car."""

    def after_alarm(self, frame: int) -> None:  # noqa: B027
        """The space may be changed here, but not in a step."""

    def after_check(self, frame: int) -> None:  # noqa: B027
        """Likewise after each check, if it `raises_alarms`."""

    def revise_ending(self, ending: Ending | None, measured: Measurements) -> Ending | None:
        """Called at each check with how the drive would end, if at all. Returns how it does."""
        return ending

    def prepare(self, x: float, reach: float) -> int:
        """Get ready for a car that stays within `reach` metres of `x` until the next check.

        Returns how many iterations of the solver its obstacles need, or 0 if none is in play.
        """
        return 0

    @abstractmethod
    def remove(self) -> None:
        """Take out of the space whatever of its own is still there."""

    def describe(self, colours: Sequence[Colour]) -> list[TraceBody]:
        """The bodies that it has for the whole drive, given the car's colours."""
        return []

    @abstractmethod
    def top_speed(self) -> float:
        """Of its loose bodies, in m/s. Steps are kept short enough for it."""
