"""An undo history of immutable values."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")
MOST_STEPS = 200


class Undoable(Generic[T]):
    def __init__(self, value: T) -> None:
        self.value = value
        self._earlier: deque[T] = deque(maxlen=MOST_STEPS)
        self._gesture: object = None

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def set(self, value: T, gesture: object = None) -> None:
        """Changes in a row that name the same `gesture`, such as one drag, undo as one."""
        if value == self.value:
            return
        if gesture is None or gesture != self._gesture:
            self._earlier.append(self.value)
        self.value = value
        self._gesture = gesture

    def undo(self) -> None:
        if self._earlier:
            self.value = self._earlier.pop()
            self._gesture = None
