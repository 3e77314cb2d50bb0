"""What a drive sounds like, worked out from its trace."""

import numpy as np

from boxcar.game.sound.mixer import Mixer
from boxcar.model.cargo import LOADS
from boxcar.model.generation import Record
from boxcar.model.outcome import Ending
from boxcar.model.trace import FRAME_RATE, BodyKind, Trace
from boxcar.render.celebration import record_moments
from boxcar.render.shown_drive import ShownDrive

LONGEST_STRETCH = 0.45  # s; more than this at once is a jump along the timeline
SOFTEST_LANDING, HARDEST_LANDING = 1.5, 6.0  # m/s that the hub's fall is checked by in one frame


def sound_drive(
    mixer: Mixer, drive: ShownDrive, before: float, now: float, record: Record | None
) -> None:
    """Play the stretch of the drive between two times."""
    trace, outcome = drive.trace, drive.outcome
    if not 0 < now - before < LONGEST_STRETCH:
        return
    if not drive.has_ended(now) and (speed := tyre_speed(trace, now)) is not None:
        mixer.run_motor(speed)
    first, last = int(before * FRAME_RATE) + 1, int(now * FRAME_RATE)
    checks = np.diff(trace.poses[max(first - 3, 0) : last + 1, 0, 1], 2) * FRAME_RATE
    if len(checks) > 1 and checks[0] < SOFTEST_LANDING < checks.max():
        mixer.play("landing", min(checks.max() / HARDEST_LANDING, 1))
    for body in (trace.bodies[at] for at, frame in trace.breaks.items() if first <= frame <= last):
        mixer.play(list(LOADS)[body.part] if body.kind is BodyKind.LOAD else "breakage")
    if any(before < moment <= now for moment in record_moments(drive, record)):
        mixer.play("fanfare")
    elif outcome and before < outcome.time <= now and outcome.ending is not Ending.DROPPED:
        mixer.play("finish" if outcome.finished else "failure", 0.6)


def tyre_speed(trace: Trace, time: float) -> float | None:
    """In m/s, the mean over the wheels that are still on. None if there are none."""
    now, before = trace.frame_at(time), trace.at(time - 0.1)
    wheels = [at for at in trace.positions(BodyKind.WHEEL) if at not in now.lost]
    turned = now.poses[:, 2] - before[:, 2]
    speeds = [abs(turned[at] - turned[0]) / 0.1 * trace.bodies[at].radius for at in wheels]
    return float(sum(speeds)) / len(speeds) if speeds else None
