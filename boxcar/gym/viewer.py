"""Draws an episode with the game's renderer."""

import math

import numpy as np
from numpy.typing import NDArray

from boxcar.export.film import Shot  # before pygame, whose banner it hides
from boxcar.gym.window import EpisodeWindow
from boxcar.model.champion import Champion
from boxcar.physics.recorder import Recorder
from boxcar.physics.simulation import Simulation
from boxcar.render.camera import Camera
from boxcar.render.shown_drive import ShownDrive

import pygame  # isort: skip

ARRAY_SIZE = 640, 360


class Viewer:
    def __init__(self, in_a_window: bool) -> None:
        self._window = EpisodeWindow() if in_a_window else None
        self.camera = Camera()

    def begin(self, car: Champion, simulation: Simulation) -> None:
        self._car = car
        self._simulation = simulation
        self._recorder = Recorder(simulation)
        self.camera = Camera()

    def capture(self) -> None:
        """Call it after each step of the simulation."""
        self._recorder.capture()

    def show(self) -> None:
        """In the window, if there is one. Closing it lets the episode go on unseen."""
        if self._window and (surface := self._window.surface()):
            self._draw(surface)
            self._window.flip()

    def pixels(self) -> NDArray[np.uint8]:
        """Shape (height, width, 3)."""
        surface = pygame.Surface(ARRAY_SIZE, depth=32)
        self._draw(surface)
        return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1))

    def close(self) -> None:
        if self._window:
            self._window.close()

    def _draw(self, surface: pygame.Surface) -> None:
        car = self._car
        trace = self._recorder.trace()
        drive = ShownDrive(car.name, car.genome, trace, self._simulation.outcome)
        Shot(car.track, [drive], "", math.inf).draw(surface, self.camera, trace.duration)
