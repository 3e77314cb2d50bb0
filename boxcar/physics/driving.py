"""Whole drives, from the start to the end. The result depends on nothing but the arguments."""

import math
from collections.abc import Callable, Sequence

from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.pedals import Pedal
from boxcar.model.trace import AFTERMATH_FRAMES, FRAME_RATE, Trace
from boxcar.physics.controllers import Controller, ScriptedPedal, controller_for
from boxcar.physics.recorder import Recorder
from boxcar.physics.simulation import Simulation, start

FRAMES_PER_REPORT = 600
AT_REST = 0.2  # m/s
ShowProgress = Callable[[float], object]
"""Takes the share of some work that is done, from 0 to 1."""


def drive(spec: DriveSpec, show_progress: ShowProgress | None = None) -> Outcome:
    """Raises BoxCarError if a script's driver returns no throttle."""
    return _drive(spec, controller_for(spec.driver), show_progress)


def drive_all(specs: Sequence[DriveSpec]) -> list[Outcome]:
    return [drive(spec) for spec in specs]


def with_pedals_recorded(spec: DriveSpec) -> DriveSpec:
    """The same drive in a form that can be saved: a driver's function gives way to its pedals."""
    controller = controller_for(spec.driver)
    if not isinstance(controller, ScriptedPedal):
        return spec
    _drive(spec, controller, None)
    return spec._replace(driver=bytes(controller.pedals))


def record(spec: DriveSpec, show_progress: ShowProgress | None = None) -> tuple[Outcome, Trace]:
    """The same outcome as `drive`, and the poses that led to it."""
    controller = controller_for(spec.driver)
    with start(spec) as simulation:
        recorder = Recorder(simulation)
        while simulation.outcome is None:
            advance_frame(simulation, controller, recorder)
            _report(simulation, show_progress)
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
    if simulation.outcome is None:
        pedal = controller(simulation) if controller else Pedal.THROTTLE
        if pedal is None:
            stop(simulation)
            return
        simulation.step(pedal)
    elif simulation.outcome.finished:
        simulation.roll_out()
    else:
        simulation.step(Pedal.COAST)
    if recorder:
        recorder.capture()


def stop(simulation: Simulation) -> None:
    """End a drive from outside, at its latest measurement, unless it has ended already."""
    if simulation.outcome:
        return
    outcome = simulation.give_up()
    if outcome.ending not in (Ending.DROPPED, Ending.FAULT):
        simulation.outcome = outcome._replace(ending=Ending.STOPPED)


def _drive(
    spec: DriveSpec, controller: Controller | None, show_progress: ShowProgress | None
) -> Outcome:
    with start(spec) as simulation:
        while simulation.outcome is None:
            if controller:
                advance_frame(simulation, controller)
            else:
                simulation.run(FRAMES_PER_REPORT if show_progress else math.inf)
            _report(simulation, show_progress)
        return simulation.outcome


def _report(simulation: Simulation, show_progress: ShowProgress | None) -> None:
    if show_progress and simulation.frame % FRAMES_PER_REPORT == 0:
        of_track = simulation.car.chassis.position.x / simulation.spec.track.length
        of_time = simulation.frame / simulation.last_frame
        show_progress(min(max(of_track, of_time), 1))
