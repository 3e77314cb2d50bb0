"""Whole drives, from the start to the end. The result depends on nothing but the arguments."""

import math
from collections.abc import Callable, Sequence

from boxcar.model.car.design import Design
from boxcar.model.colour import Colour
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.rules import Rules
from boxcar.model.trace import AFTERMATH_FRAMES, FRAME_RATE, Pedal, Trace
from boxcar.model.track.track import Track
from boxcar.physics.controllers import Controller
from boxcar.physics.recorder import UNPAINTED, Recorder
from boxcar.physics.simulation import Simulation, start

FRAMES_PER_REPORT = 600
ShowProgress = Callable[[float], object]
"""Takes the share of some work that is done, from 0 to 1."""


def drive(
    design: Design,
    track: Track,
    rules: Rules,
    nudge: float = 0.0,
    controller: Controller | None = None,
    show_progress: ShowProgress | None = None,
) -> Outcome:
    with start(design, track, rules, nudge, steered=controller is not None) as simulation:
        while simulation.outcome is None:
            if controller:
                advance_frame(simulation, controller)
            else:
                simulation.run(FRAMES_PER_REPORT if show_progress else math.inf)
            _report(simulation, track, show_progress)
        return simulation.outcome


def record(
    design: Design,
    track: Track,
    rules: Rules,
    nudge: float = 0.0,
    controller: Controller | None = None,
    show_progress: ShowProgress | None = None,
    colours: Sequence[Colour] = UNPAINTED,
) -> tuple[Outcome, Trace]:
    """The same outcome as `drive`, and the poses that led to it."""
    with start(design, track, rules, nudge, steered=controller is not None) as simulation:
        recorder = Recorder(simulation, colours)
        while simulation.outcome is None:
            advance_frame(simulation, controller, recorder)
            _report(simulation, track, show_progress)
        while not has_played_out(simulation):
            advance_frame(simulation, None, recorder)
        return simulation.outcome, recorder.trace()


def has_played_out(simulation: Simulation) -> bool:
    """Whether there is nothing more to record. A finish or a lost load plays on a little."""
    outcome = simulation.outcome
    if outcome is None or outcome.ending not in (Ending.FINISHED, Ending.DROPPED):
        return outcome is not None
    last_frame = round(outcome.time * FRAME_RATE) + AFTERMATH_FRAMES
    return simulation.frame >= last_frame or simulation.is_wedged()


def advance_frame(
    simulation: Simulation, controller: Controller | None, recorder: Recorder | None = None
) -> None:
    """After the end of the drive, the controller is not asked and the car coasts."""
    pedal: Pedal | None = Pedal.COAST
    if simulation.outcome is None:
        pedal = controller(simulation.observe()) if controller else Pedal.THROTTLE
    if pedal is None:
        simulation.give_up()
        return
    simulation.step(pedal)
    if recorder:
        recorder.capture()


def _report(simulation: Simulation, track: Track, show_progress: ShowProgress | None) -> None:
    if show_progress and simulation.frame % FRAMES_PER_REPORT == 0:
        frame, x = simulation.observe()
        show_progress(min(max(x / track.length, frame / simulation.last_frame), 1))
