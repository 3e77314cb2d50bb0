"""Draws an episode with the game's renderer."""

import math

import numpy as np
from numpy.typing import NDArray

from boxcar.export.film import Shot  # before pygame, whose banner it hides
from boxcar.model.champion import Champion
from boxcar.model.trace import FRAME_RATE
from boxcar.physics.recorder import Recorder
from boxcar.physics.simulation import Simulation
from boxcar.render.camera import Camera
from boxcar.render.shown_drive import ShownDrive

import pygame  # isort: skip

ARRAY_SIZE, WINDOW_SIZE = (640, 360), (960, 540)


class Viewer:
    def __init__(self, in_a_window: bool) -> None:
        self._window: pygame.Window | None = None
        self._clock = pygame.Clock()
        if in_a_window:
            pygame.display.init()
            self._window = pygame.Window("BoxCar", WINDOW_SIZE)

    def begin(self, car: Champion, simulation: Simulation) -> None:
        self._car, self._simulation, self._camera = car, simulation, Camera()
        self._recorder = Recorder(simulation, car.genome.colours)
        self._show()

    def capture(self) -> None:
        self._recorder.capture()
        self._show()

    def pixels(self) -> NDArray[np.uint8]:
        """Shape (height, width, 3)."""
        surface = pygame.Surface(ARRAY_SIZE, depth=32)
        self._draw(surface)
        return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1))

    def close(self) -> None:
        if self._window:
            self._window.destroy()
            self._window = None

    def _show(self) -> None:
        """Closing the window lets the episode go on unseen."""
        if self._window and pygame.event.get((pygame.QUIT, pygame.WINDOWCLOSE)):
            self.close()
        if self._window:
            pygame.event.clear()
            self._draw(self._window.get_surface())
            self._window.flip()
            self._clock.tick(FRAME_RATE)

    def _draw(self, surface: pygame.Surface) -> None:
        car, trace = self._car, self._recorder.trace()
        drive = ShownDrive(car.name, car.genome, trace, self._simulation.outcome)
        Shot(car.track, [drive], "", math.inf).draw(surface, self._camera, trace.duration)
