"""Drives a car, and measures it in every frame."""

import numpy as np

from boxcar.model.drive_spec import DriveSpec
from boxcar.model.pedals import Pedal, throttle_of
from boxcar.model.telemetry import Telemetry
from boxcar.model.trace import FRAME_RATE
from boxcar.physics.controllers import controller_for
from boxcar.physics.driving import advance_frame
from boxcar.physics.simulation import Simulation, start


def measure(spec: DriveSpec) -> Telemetry:
    """The same drive as `drive`, up to the frame in which its end was noticed."""
    controller = controller_for(spec.driver)
    with start(spec) as simulation:
        rows = [_row(simulation)]
        while simulation.outcome is None:
            advance_frame(simulation, controller)
            if simulation.frame < len(rows):  # a drive that is stopped takes no further frame
                rows.pop()
            rows.append(_row(simulation))
    time, x, y, speed, climb, pitch, spin, throttle, power, wind, water, *contacts = np.array(
        rows
    ).T
    columns = {
        "time": time,
        "x": x,
        "y": y,
        "speed": speed,
        "climb": climb,
        "pitch": pitch,
        "spin": spin,
    }
    columns |= {f"contact_{number}": each.astype(int) for number, each in enumerate(contacts, 1)}
    jolts = np.hypot(np.diff(speed, prepend=0), np.diff(climb, prepend=0))
    columns |= {"throttle": throttle, "energy": power.cumsum() / FRAME_RATE, "jolt": jolts}
    if spec.track.zones:
        columns |= {"wind": wind, "water": water}
    return Telemetry(columns, simulation.outcome)


def _row(simulation: Simulation) -> tuple[float, ...]:
    seen = simulation.observe()
    car = simulation.car
    # Wheels that are geared together push against each other, and that work cancels.
    work = max(sum(part.work_in_step(simulation.latest_step) for part in car.attached_parts()), 0)
    place = seen.time, seen.distance, car.chassis.position.y
    motion = seen.speed, seen.climb, seen.pitch, seen.spin
    throttle = throttle_of(Pedal.COAST if simulation.pedal is None else simulation.pedal)
    return (
        *place,
        *motion,
        throttle,
        work / simulation.latest_step,
        seen.wind,
        seen.water,
        *seen.contact,
    )
