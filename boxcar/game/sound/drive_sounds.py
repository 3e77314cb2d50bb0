"""What a drive sounds like, worked out from its trace."""

import numpy as np

from boxcar.game.sound.mixer import Mixer
from boxcar.model.cargo import LOADS
from boxcar.model.generation import Record
from boxcar.model.outcome import Ending
from boxcar.model.trace import FRAME_RATE, BodyKind, Trace
from boxcar.render.celebration import record_moments
from boxcar.render.parts.propeller import throttle_shown
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.terrain import Terrain, terrain_for
from boxcar.render.wake import splashes_between

LONGEST_STRETCH = 0.45  # s; more than this at once is a jump along the timeline
# A landing is measured by how much it slows the hub's fall in one frame.
SOFTEST_LANDING = 1.5  # m/s
HARDEST_LANDING = 6.0  # m/s
HARDEST_SPLASH = 4.0  # m/s downwards
BUBBLE_FRAMES = 15  # between the sounds of an engine under water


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
    throttle = propeller_throttle(drive, now)
    if throttle and now < trace.duration:
        mixer.run_propeller(throttle)
    first_frame = int(before * FRAME_RATE) + 1
    last_frame = int(now * FRAME_RATE)
    _sound_landing(mixer, trace, first_frame, last_frame)
    _sound_losses(mixer, trace, first_frame, last_frame)
    if drive.track and drive.track.zones:
        terrain = terrain_for(drive.track)
        _sound_water(mixer, terrain, trace, first_frame, last_frame)
        wind = terrain.wind_at(trace.hub_at(now)[0])
        if wind:
            mixer.blow(wind)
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
            if body.kind is BodyKind.LOAD:
                mixer.play(list(LOADS)[body.part])
            else:
                mixer.play("pop" if body.kind is BodyKind.BALLOON else "breakage")


def _sound_water(
    mixer: Mixer, terrain: Terrain, trace: Trace, first_frame: int, last_frame: int
) -> None:
    splashes = splashes_between(terrain, trace, first_frame, last_frame)
    if splashes:
        hardest = max(splash.speed for splash in splashes)
        mixer.play("splash", loudness=min(hardest / HARDEST_SPLASH, 1))
    x, y = trace.hub_at(last_frame / FRAME_RATE)
    are_bubbles_due = last_frame // BUBBLE_FRAMES > (first_frame - 1) // BUBBLE_FRAMES
    if are_bubbles_due and y < terrain.water_level(x):
        mixer.play("bubbles", loudness=0.4)


def propeller_throttle(drive: ShownDrive, time: float) -> float:
    """From 0 to 1, of the fastest propeller that is still on."""
    lost = drive.trace.frame_at(time).lost
    propellers = [at for at in drive.trace.positions(BodyKind.PROPELLER) if at not in lost]
    return max((throttle_shown(drive.spins(time).item(at)) for at in propellers), default=0.0)


def tyre_speed(trace: Trace, time: float) -> float | None:
    """In m/s, the mean over the wheels that are still on. None if there are none."""
    now = trace.frame_at(time)
    before = trace.at(time - 0.1)
    wheels = [at for at in trace.positions(BodyKind.WHEEL) if at not in now.lost]
    turned = now.poses[:, 2] - before[:, 2]
    speeds = [abs(turned[at] - turned[0]) / 0.1 * trace.bodies[at].radius for at in wheels]
    return float(sum(speeds)) / len(speeds) if speeds else None
