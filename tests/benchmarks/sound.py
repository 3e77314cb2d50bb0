"""Records the game through SDL's disk driver, and measures what it wrote."""

import json
import time
from pathlib import Path

import numpy as np

import boxcar
from boxcar.game.sound.drive_sounds import tyre_speed
from boxcar.game.sound.effects import SAMPLE_RATE
from boxcar.game.sound.mixer import motor_hertz
from tests.benchmarks.timing import script
from tests.support.listening import pitch, sharpest_bend

RECORDING = Path("sound.raw")


def sound():
    drivers = {
        "SDL_AUDIODRIVER": "disk",
        "SDL_DISKAUDIOFILE": str(RECORDING),
        "SDL_VIDEODRIVER": "dummy",
    }
    yield from script("from tests.benchmarks.sound import listen; listen()", **drivers)


def recorded():
    return np.fromfile(RECORDING, np.int16) / 32768


def listen():
    from tests.benchmarks.window import timed_player

    (player, _), car, marks = timed_player(), boxcar.load("speedway"), []
    player.click("Sound")
    player.click("Volume", across=0.99)
    player.click("Close")
    player.app.go.replay([car])
    playback = player.scene.replay_view.playback
    while playback.time < playback.duration:
        player.frames(30)
        if 0.5 < playback.time < car.outcome.time - 0.5:
            marks.append(
                (
                    RECORDING.stat().st_size // 2,
                    motor_hertz(tyre_speed(car.trace, playback.time - 0.2)),
                )
            )
    loud = recorded()
    heard, wanted = np.array(
        [(pitch(loud[at - SAMPLE_RATE // 8 : at]), hertz) for at, hertz in marks]
    ).T
    playback.seek(3)
    player.frames(60)
    player.key("ctrl+m")
    time.sleep(0.5)
    muted_from = len(recorded())
    player.frames(180)
    player.app.close()
    errors, everything = abs(heard / wanted - 1), recorded()
    figures = [
        (
            "The motor's pitch against the tyres' speed",
            f"{heard.min():.0f} to {heard.max():.0f} Hz, a median {np.median(errors):.1%} off",
        ),
        ("The loudest sample at full volume", f"{abs(everything).max():.2f} of full scale"),
        (
            "The sharpest bend in the wave, where a click would show",
            f"{sharpest_bend(everything):.3f}",
        ),
        (
            "Samples that are not zero after mute",
            f"{np.count_nonzero(everything[muted_from:])} of {len(everything) - muted_from:,}",
        ),
    ]
    print(json.dumps(figures))
