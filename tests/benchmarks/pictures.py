"""Takes the manual's pictures of the game: python -m tests.benchmarks.pictures"""

import os
import tempfile
from contextlib import chdir

os.environ["SDL_VIDEODRIVER"] = "dummy"

from PIL import Image

from tests.support.commands import ROOT
from tests.support.player import Player

SIZE = 960, 540


def keep(player, name):
    path = ROOT / f"docs/images/{name}.png"
    player.screenshot(path)
    with Image.open(path) as picture:
        small = picture.convert("RGB").resize(SIZE, Image.Resampling.LANCZOS)
    small.save(path, optimize=True)


def watch(player, seconds):
    player.until_idle()
    player.frames(round(seconds * 20), 0.05)


def tutorial(player):
    player.app.go.evolve({"seed": 3, "generations": 25})
    scene = player.until_in("Evolution")
    player.until(lambda: scene.shown, 0)
    if not scene.racing:
        player.click("Race all")
    watch(player, 3.5)
    keep(player, "first-generation")
    player.click("Turbo")
    player.until(lambda: scene.training.reached_limit, 0)
    player.click("Turbo")
    player.click("Race all")
    scene.go_to(24)
    watch(player, 12)
    keep(player, "later-generation")
    player.click("Inspect")
    player.until_idle()
    keep(player, "inspect")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        player = Player()
        try:
            tutorial(player)
        finally:
            player.app.close()
