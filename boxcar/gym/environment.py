"""One car, driven frame by frame through Gymnasium's interface."""

import math
from contextlib import ExitStack
from copy import copy
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from boxcar.api.driving import Car, as_champion
from boxcar.errors import BoxCarError
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Origin
from boxcar.model.delivery import delivery
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.observation import AHEAD, DEEPEST, Observation
from boxcar.model.outcome import Ending
from boxcar.model.rules import MAX_NUDGE, Rules
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.generator import sibling
from boxcar.model.track.track import Track
from boxcar.physics.controllers import HeldPedal, checked_pedal
from boxcar.physics.replays import recorded
from boxcar.physics.simulation import Simulation, start
from boxcar.storage.files import PathLike
from boxcar.training.option_parsing import with_rule_changes
from boxcar.training.run_request import as_track
from boxcar.training.stage import TrackMaker, as_made_track

if TYPE_CHECKING:
    from boxcar.gym.viewer import Viewer
    from boxcar.render.camera import Camera

Vector = NDArray[np.float32]
FASTEST = 100.0  # m/s or rad/s
FURTHEST_SHIFT = 10.0  # m


class BoxCarEnv(gymnasium.Env[Vector, Vector]):
    """The action is the throttle. An episode's rewards add up to its drive's score."""

    metadata = {"render_modes": ["rgb_array", "human"], "render_fps": FRAME_RATE}  # noqa: RUF012

    def __init__(
        self,
        car: Car | None = None,
        track: Track | PathLike | TrackMaker | None = None,
        rules: Rules | None = None,
        render_mode: str | None = None,
        **rule_changes: Any,
    ) -> None:
        """A car brings its rules and its kind of track. By default, it is the delivery truck.

        Each reset draws a fresh track, unless `track` is a file, a `Track` or names a seed.
        A keyword such as `gravity=5` changes one rule.
        """
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BoxCarError(f"render_mode is rgb_array or human, not {render_mode!r}")
        self.render_mode = render_mode
        given = delivery() if car is None else as_champion(car)
        self._make_track = track if callable(track) else None
        home = given.track if track is None or callable(track) else as_track(track)
        is_any_of_its_family = track is None or (isinstance(track, str) and ":" not in track)
        self._varies = bool(home.family) and is_any_of_its_family
        rules = with_rule_changes(rules or given.rules, rule_changes)
        self._name = given.name or nickname(given.genome)
        self._home = home
        self._spec = DriveSpec(given.genome, home, rules)  # of the episode under way
        self._low, self._high = _observation_bounds(wheels=len(given.design.wheels))
        self.observation_space = Box(self._low, self._high)
        self.action_space = Box(-1, 1, (1,))
        self._stack = ExitStack()
        self._pedal = HeldPedal()
        self._paid = 0.0  # the episode's rewards so far
        self._simulation: Simulation | None = None
        self._viewer: Viewer | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        nudge = self.np_random.uniform(-MAX_NUDGE, MAX_NUDGE)
        self._spec = self._spec._replace(track=self._next_track(), nudge=nudge)
        self._paid = 0.0
        simulation = self._begin_drive()
        if self._viewer:
            self._viewer.show()
        return self._vector(simulation.observe()), {"track": self._spec.track.name}

    def step(self, action: Vector) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        simulation = self._simulation
        spec = self._spec
        if simulation is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        if simulation.outcome is None:
            self._advance(simulation, checked_pedal(action))
            if self._viewer:
                self._viewer.show()
        seen = simulation.observe()
        outcome = simulation.outcome
        # Only new ground pays, as in the score, so reversing leaves nothing to make up at the end.
        earned = max(self._paid, min(seen.distance, spec.track.length))
        info = {}
        if outcome:
            earned = outcome.score(spec.rules.seconds_for(spec.track))
            info = {
                "ending": str(outcome.ending),
                "is_success": outcome.finished,
                "time": outcome.time,
            }
        reward = earned - self._paid
        self._paid = earned
        truncated = outcome is not None and outcome.ending is Ending.OUT_OF_TIME
        terminated = outcome is not None and not truncated
        return self._vector(seen), reward, terminated, truncated, info

    def render(self) -> Any:
        return self._viewer.pixels() if self._viewer and self.render_mode == "rgb_array" else None

    def champion(self) -> Champion:
        """The episode as a recorded drive. One that is still under way ends as `stopped`."""
        spec = self._spec._replace(driver=bytes(self._pedal.pedals))
        return recorded(Champion(self._name, spec, Origin("player")))

    def close(self) -> None:
        self._stack.close()
        self._simulation = None
        if self._viewer:
            self._viewer.close()
            self._viewer = None

    def __getstate__(self) -> dict[str, Any]:
        """A copied pymunk space would drive differently, so a copy drives the pedals again."""
        live = "_stack", "_simulation", "_viewer", "_pedal"
        return {
            "attributes": {name: value for name, value in vars(self).items() if name not in live},
            "pedals": bytes(self._pedal.pedals),
            "has_drive": self._simulation is not None,
            "camera": copy(self._viewer.camera) if self._viewer else None,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state["attributes"])
        self._stack = ExitStack()
        self._simulation = self._viewer = None
        if state["has_drive"]:
            self._drive_again(state["pedals"], state["camera"])
        else:
            self._pedal = HeldPedal()
            self._pedal.pedals.extend(state["pedals"])

    def _drive_again(self, pedals: bytes, camera: "Camera") -> None:
        simulation = self._begin_drive()
        for pedal in pedals:
            self._advance(simulation, pedal)
        if self._viewer:
            self._viewer.camera = camera

    def _begin_drive(self) -> Simulation:
        self._stack.close()
        self._pedal = HeldPedal()
        self._simulation = self._stack.enter_context(start(self._spec, steered=True))
        if self.render_mode:
            from boxcar.gym.viewer import Viewer

            self._viewer = self._viewer or Viewer(in_a_window=self.render_mode == "human")
            self._viewer.begin(Champion(self._name, self._spec), self._simulation)
        return self._simulation

    def _advance(self, simulation: Simulation, pedal: int) -> None:
        self._pedal.pedal = pedal
        simulation.step(self._pedal(simulation))
        if self._viewer:
            self._viewer.capture()

    def _next_track(self) -> Track:
        if self._make_track:
            return as_made_track(self._make_track(self.np_random))
        label = f"gym{self.np_random.integers(2**40)}"
        return sibling(self._home, label) if self._varies else self._home

    def _vector(self, seen: Observation) -> Vector:
        vector = np.array(seen.readings(), np.float32)
        np.fmax(vector, self._low, out=vector)  # which also keeps a fault's NaN out
        np.fmin(vector, self._high, out=vector)
        return vector


def _observation_bounds(wheels: int) -> tuple[Vector, Vector]:
    """The lowest and the highest of each of `Observation.readings`."""
    motion = [math.pi, FASTEST, FASTEST, FASTEST]
    contact = [1.0] * wheels
    ground = [DEEPEST] * len(AHEAD)
    load = [FURTHEST_SHIFT, FURTHEST_SHIFT, math.pi]
    high = np.array(motion + contact + ground + load, np.float32)
    low = -high
    low[len(motion) : len(motion) + wheels] = 0
    return low, high
