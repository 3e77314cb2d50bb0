"""Whole drives, from the start to the end. The result depends on nothing but the arguments."""

import math
from collections.abc import Callable, Sequence

from boxcar.model.car.design import Design
from boxcar.model.colour import Colour
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.pedals import Pedal
from boxcar.model.rules import Rules
from boxcar.model.trace import AFTERMATH_FRAMES, FRAME_RATE, Trace
from boxcar.model.track.track import Track
from boxcar.physics.controllers import Controller
from boxcar.physics.recorder import UNPAINTED, Recorder
from boxcar.physics.simulation import Simulation, start

FRAMES_PER_REPORT = 600
AT_REST = 0.2  # m/s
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
    """Whether there is nothing more to record. An ending plays on, and a finisher stops."""
    outcome = simulation.outcome
    if outcome is None:
        return False
    if outcome.ending is Ending.FAULT or simulation.is_wedged():
        return True
    is_rolling = outcome.finished and simulation.car.chassis.velocity.length > AT_REST
    frames = AFTERMATH_FRAMES if is_rolling else AFTERMATH_FRAMES // 2
    return simulation.frame >= round(outcome.time * FRAME_RATE) + frames


def advance_frame(
    simulation: Simulation, controller: Controller | None, recorder: Recorder | None = None
) -> None:
    """After the end of the drive, the controller is not asked."""
    if simulation.outcome:
        simulation.roll_out() if simulation.outcome.finished else simulation.step(Pedal.COAST)
    elif (pedal := controller(simulation) if controller else Pedal.THROTTLE) is None:
        stop(simulation)
        return
    else:
        simulation.step(pedal)
    if recorder:
        recorder.capture()


def stop(simulation: Simulation) -> None:
    """End a drive from outside, at its latest measurement, unless it has ended already."""
    if simulation.outcome:
        return
    outcome = simulation.give_up()
    if outcome.ending not in (Ending.DROPPED, Ending.FAULT):
        simulation.outcome = outcome._replace(ending=Ending.STOPPED)


def _report(simulation: Simulation, track: Track, show_progress: ShowProgress | None) -> None:
    if show_progress and simulation.frame % FRAMES_PER_REPORT == 0:
        frame, x = simulation.frame, simulation.car.chassis.position.x
        show_progress(min(max(x / track.length, frame / simulation.last_frame), 1))
