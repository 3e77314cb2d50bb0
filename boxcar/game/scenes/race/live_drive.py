"""The player's drive, simulated as it is shown."""

import math
from contextlib import ExitStack

import numpy as np

from boxcar.model.champion import Champion, Measured, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Outcome
from boxcar.model.trace import FRAME_RATE
from boxcar.physics.controllers import HeldPedal
from boxcar.physics.driving import advance_frame, has_played_out
from boxcar.physics.engine import THIS_ENGINE
from boxcar.physics.recorder import Recorder
from boxcar.physics.simulation import start
from boxcar.render.shown_drive import ShownDrive

STUCK_SECONDS = 3.0
STUCK_METRES = 1.0


class LiveDrive:
    """Close it to give the ground back."""

    def __init__(self, car: Champion) -> None:
        self._car = car
        self._stack = ExitStack()
        self._player = HeldPedal()
        spec = DriveSpec(car.genome, car.track, car.rules)
        self.simulation = self._stack.enter_context(start(spec, steered=True))
        self._recorder = Recorder(self.simulation)
        self.time = 0.0
        self.shown = self._as_shown()

    @property
    def outcome(self) -> Outcome | None:
        return self.simulation.outcome

    @property
    def is_stuck(self) -> bool:
        frames = round(STUCK_SECONDS * FRAME_RATE)
        places = self.shown.trace.poses[-frames:, 0, :2]
        is_still = len(places) == frames and np.ptp(places, axis=0).max() < STUCK_METRES
        return is_still and self.outcome is None

    def advance(self, elapsed: float, pedal: int) -> None:
        self._player.pedal = pedal
        self.time += elapsed
        simulation = self.simulation
        frame_on_show = math.floor(self.time * FRAME_RATE)
        while simulation.frame <= frame_on_show and not has_played_out(simulation):
            advance_frame(simulation, self._player, self._recorder)
        self.shown = self._as_shown()

    def result(self) -> Champion:
        """Call it once the drive has ended."""
        assert self.outcome
        spec = self.simulation.spec._replace(driver=bytes(self._player.pedals))
        measured = Measured(spec, THIS_ENGINE, self.outcome, self._recorder.trace())
        return Champion(self._car.name, spec, Origin("player"), measured)

    def close(self) -> None:
        self._stack.close()

    def _as_shown(self) -> ShownDrive:
        car = self._car
        return ShownDrive("You", car.genome, self._recorder.trace(), self.outcome, track=car.track)
