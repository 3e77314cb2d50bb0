"""What a drive may have in its world besides the car and the ground."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import pymunk

from boxcar.model.colour import Colour
from boxcar.model.trace import BodyId, TraceBody
from boxcar.physics.car import Car


class Attachment(ABC):
    """Made afresh for each drive, since the ground's space is used again by the next one."""

    def __init__(self, car: Car, space: pymunk.Space) -> None:
        self.car, self.space = car, space
        self.bodies: dict[BodyId, pymunk.Body] = {}  # where each described body is now
        self.breaks: dict[BodyId, int] = {}  # the frame at which each lost body went

    @abstractmethod
    def add(self) -> None:
        """Put its bodies, shapes and callbacks into the space, after the car."""

    @abstractmethod
    def after_frame(self, frame: int) -> None:
        """Act on what happened in the frame. The space may be changed here, but not in a step."""

    @abstractmethod
    def remove(self) -> None:
        """Take out of the space whatever of its own is still there."""

    @abstractmethod
    def describe(self, colours: Sequence[Colour]) -> list[TraceBody]:
        """Its bodies for a trace, given the car's colours."""

    @abstractmethod
    def top_speed(self) -> float:
        """Of its loose bodies, in m/s. Steps are kept short enough for it."""
