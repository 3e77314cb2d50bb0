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
# A landing is measured by how much it slows the hub's fall in one frame.
SOFTEST_LANDING = 1.5  # m/s
HARDEST_LANDING = 6.0  # m/s


def sound_drive(
    mixer: Mixer, drive: ShownDrive, before: float, now: float, record: Record | None
) -> None:
    """Play the stretch of the drive between two times."""
    trace = drive.trace
    outcome = drive.outcome
    if not 0 < now - before < LONGEST_STRETCH:
        return
    if not drive.has_ended(now):
        speed = tyre_speed(trace, now)
        if speed is not None:
            mixer.run_motor(speed)
    first_frame = int(before * FRAME_RATE) + 1
    last_frame = int(now * FRAME_RATE)
    _sound_landing(mixer, trace, first_frame, last_frame)
    _sound_losses(mixer, trace, first_frame, last_frame)
    if any(before < moment <= now for moment in record_moments(drive, record)):
        mixer.play("fanfare")
    elif outcome and before < outcome.time <= now and outcome.ending is not Ending.DROPPED:
        mixer.play("finish" if outcome.finished else "failure", loudness=0.6)


def _sound_landing(mixer: Mixer, trace: Trace, first_frame: int, last_frame: int) -> None:
    heights = trace.poses[max(first_frame - 3, 0) : last_frame + 1, 0, 1]
    jolts = np.diff(heights, n=2) * FRAME_RATE  # each frame's gain in upward speed
    # The first is from just before this stretch. If it is hard, the landing has been heard.
    if len(jolts) > 1 and jolts[0] < SOFTEST_LANDING < jolts.max():
        mixer.play("landing", loudness=min(jolts.max() / HARDEST_LANDING, 1))


def _sound_losses(mixer: Mixer, trace: Trace, first_frame: int, last_frame: int) -> None:
    for at, frame in trace.breaks.items():
        if first_frame <= frame <= last_frame:
            body = trace.bodies[at]
            mixer.play(list(LOADS)[body.part] if body.kind is BodyKind.LOAD else "breakage")


def tyre_speed(trace: Trace, time: float) -> float | None:
    """In m/s, the mean over the wheels that are still on. None if there are none."""
    now = trace.frame_at(time)
    before = trace.at(time - 0.1)
    wheels = [at for at in trace.positions(BodyKind.WHEEL) if at not in now.lost]
    turned = now.poses[:, 2] - before[:, 2]
    speeds = [abs(turned[at] - turned[0]) / 0.1 * trace.bodies[at].radius for at in wheels]
    return float(sum(speeds)) / len(speeds) if speeds else None
