"""How smooth the game is, in a real window under Xvfb."""

import json
import time

import numpy as np

import boxcar
from boxcar.storage import saves_folder
from tests.benchmarks.interfaces import fill_gallery
from tests.benchmarks.timing import script
from tests.support.desktop import virtual_desktop

FIRST_FRAME = """
import runpy, sys, time
from boxcar.game.app import App
launched, sys.argv, frame = float(sys.argv[1]), ["boxcar"], App.frame
def first_frame(app, elapsed):
    frame(app, elapsed)
    print(time.time() - launched)
    app.running = False
App.frame = first_frame
runpy.run_module("boxcar", run_name="__main__")
"""
TOUR = (
    *("Inspect", "Garage", "Add a wheel", "Save", "Cancel", "Back", "Back", "Settings", "Save car"),
    *("Help", "Close", "Track", "Hills", "Back", "Back", "Breed", "Candidate 1", "Back", "Race"),
    *("Cargo race", "Start", "Back", "Track editor", "Test drive"),
    *("Back", "Lessons", "phrase", "Back", "landscape", "Back", "faces", "Back", "picture", "Back"),
    *("Back", "Gallery", "Rankings", "Back", "Card car999", "Replay", "Back", "Runs", "Back"),
)

LONG_TOUR = (
    *(
        "Copy code",
        "Save car",
        "Drive it",
        "Start",
        "Restart",
        "Track",
        "Shuffle",
        "Use this track",
    ),
    *("Back", "Garage", "Colour 1", "Back", "Evolve it", "Inspect", "Back", "Back", "Back"),
    *("Track editor", "Start from", "Paste", "Use this track", "Overview", "Ground", "Test drive"),
    *("Back",),
)


def window():
    fill_gallery(1000)
    with virtual_desktop() as desktop:
        launch = np.median([script(FIRST_FRAME, DISPLAY=desktop.display) for _ in range(3)])
        yield "Launch to the first frame", f"{launch:.2f} s"
        yield from script(
            "from tests.benchmarks.window import play; play()",
            DISPLAY=desktop.display,
            SDL_AUDIODRIVER="dummy",
        )


def timed_player():
    """A player whose frames come at 60 a second, and a list of how long each took."""
    import pygame

    from tests.support.player import Player

    player, times, clock = Player(), [], pygame.Clock()
    frame = player.app.frame

    def timed_frame(elapsed):
        clock.tick(60)
        began = time.perf_counter()
        frame(elapsed)
        times.append(1000 * (time.perf_counter() - began))

    player.app.frame = timed_frame
    return player, times


def long_track_frames(player, times):
    car, slowest = boxcar.champion("classic", boxcar.track("classic", length=30_000)), {}
    path = saves_folder.keep(car)
    for control in ("drop", *LONG_TOUR):
        times.clear()
        player.drop(path) if control == "drop" else player.click(control)
        if control == "Evolve it":
            player.until(lambda: player.scene.name == "Evolution" and player.scene.viewer.shown)
        player.frames(90)
        slowest[control] = max(*times, slowest.get(control, 0))
    return ", ".join(f"{c} {slowest[c]:.0f} ms" for c in sorted(slowest, key=slowest.get)[:-5:-1])


def play():

    player, times = timed_player()
    figures, began = [], time.perf_counter()
    player.click("Evolve")
    scene = player.until_in("Evolution")
    player.until(lambda: scene.viewer.shown)
    figures.append(("The click on Evolve to a moving car", f"{time.perf_counter() - began:.2f} s"))
    slowest = {"Evolve": max(times)}

    player.app.go.evolve({"seed": 1, "population": 50, "cargo": "crate", "difficulty": 0.6})
    scene = player.until_in("Evolution")
    player.click("Turbo")
    player.until(lambda: len(scene.run_record.history) > 25)
    player.click("Race all")
    player.until(lambda: len(scene.viewer.replay_view.drives) == 50)
    times.clear()
    generation = len(scene.run_record.history)
    for _ in range(6):
        scene.viewer.replay_view.playback.seek(
            0
        )  # the field spreads out, so keep it bunched on screen
        player.frames(200)
    assert len(scene.run_record.history) > generation + 10
    frames = "median {:.1f} ms, 99th percentile {:.1f} ms".format(*np.percentile(times, [50, 99]))
    figures.append(("A frame at 1280×720 with 50 cars, cargo and sound, in turbo", frames))

    for control in TOUR:
        times.clear()
        began = time.perf_counter()
        player.click(control)
        if control == "Gallery":
            player.until(lambda: all(player.scene.previews.values()))
            figures.append(
                ("A gallery of 1,000 champions opens", f"{time.perf_counter() - began:.2f} s")
            )
        player.frames(30)
        slowest[control] = max(*times, slowest.get(control, 0))
    figures.append(("The longest frames with a 30 km track", long_track_frames(player, times)))
    worst = sorted(slowest, key=slowest.get, reverse=True)[:3]
    figures.append(
        (
            "The longest frames on a tour of every scene",
            ", ".join(f"{c} {slowest[c]:.0f} ms" for c in worst),
        )
    )
    player.app.close()
    print(json.dumps(figures))
