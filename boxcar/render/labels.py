"""Keeps the labels in a picture from covering each other."""

from pygame import FRect

from boxcar.render.canvas import Canvas


class Labels:
    """The places that are taken in one frame."""

    def __init__(self) -> None:
        self.taken: list[FRect] = []  # in pixels, since each label has a canvas of its own

    def place(self, canvas: Canvas, wanted: FRect) -> FRect:
        """Takes the nearest free place at or above the wanted one."""
        place = FRect([side * canvas.scale for side in wanted])
        clash = place.collidelist(self.taken)  # -1 if there is none
        while clash >= 0:
            place.bottom = self.taken[clash].top - 2
            clash = place.collidelist(self.taken)
        self.taken.append(place)
        return FRect([side / canvas.scale for side in place])
