"""Takes the manual's pictures of the game: python -m tests.benchmarks.pictures"""

import os
import tempfile
import time
from contextlib import chdir

import pygame
from pygame import Surface

import boxcar
from boxcar.expedition.levels import new_level
from boxcar.game.ui.layout import cut_bottom, grid, padded
from boxcar.render import theme
from boxcar.render.canvas import BODY, Canvas
from boxcar.render.car_pictures import draw_car_picture

os.environ["SDL_VIDEODRIVER"] = "dummy"

from PIL import Image

from tests.support.commands import ROOT
from tests.support.player import Player

SIZE = 960, 540
FILM_RATE = 10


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
    player.until(lambda: scene.viewer.shown, 0)
    watch(player, 3.5)
    keep(player, "first-generation")
    player.click("Turbo")
    player.until(lambda: scene.training.reached_limit, 0)
    player.click("Turbo")
    scene.feed.go_to(24)
    watch(player, 12)
    keep(player, "later-generation")
    player.click("Inspect")
    player.until_idle()
    keep(player, "inspect")
    player.click("Back")
    player.click("Settings")
    watch(player, 4)
    keep(player, "settings")
    player.click("Track")
    player.frames(20)
    keep(player, "picker")


def race(player):
    player.app.back_to_title()
    player.frames()
    player.click("Race")
    player.click("Cargo race")
    player.until_idle()
    time.sleep(5)  # for the notice to go
    player.click("Start")
    while not (drive := player.scene.drive).outcome:
        too_fast = drive.simulation.observe().speed > 7.6
        player.post(pygame.KEYUP if too_fast else pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0)
    watch(player, 2.1)
    keep(player, "race")


def scenes(player):
    """Four of them on one sheet."""
    sheet, go = Image.new("RGB", (1600, 900)), player.app.go
    racers = [boxcar.load(name) for name in ("tunnel", "ice", "jumps")]
    for at, show in enumerate((go.garage, go.breed, go.gallery, lambda: go.replay(racers))):
        show()
        watch(player, 0.5)
        watch(player, 4)
        player.screenshot("scene.png")
        with Image.open("scene.png") as picture:
            small = picture.resize((796, 448), Image.Resampling.LANCZOS)
        sheet.paste(small, (at % 2 * 804, at // 2 * 452))
        player.app.back()
    sheet.save(ROOT / "docs/images/scenes.png", optimize=True)


def expedition_pictures(player):
    """A sheet of its first 20 winners, the map, and a short film of the window."""
    word, frames = {"expedition": "boxcar", "seed": 1}, []

    def film(seconds, speed=1):
        for _ in range(round(seconds * FILM_RATE)):
            player.frames(1, speed / FILM_RATE)
            pixels = pygame.image.tobytes(player.app.window.get_surface(), "RGB")
            frames.append(
                Image.frombytes("RGB", (1280, 720), pixels).resize((704, 396), Image.Resampling.BOX)
            )

    player.app.go.evolve(word)
    scene = player.until_in("Expedition")
    for level in (1, 2, 3, 4):
        player.until(lambda: scene.viewer.shown and scene.viewer.shown.level == level, 0)  # noqa: B023
        if level == 1:
            film(2.4, 1.5)
        while not scene.viewer.shown.cleared:
            player.click("Skip")
            player.until(lambda: scene.viewer.shown.number == scene.viewer.wanted, 0)
        if level > 1:
            scene.viewer.replay_view.playback.seek(scene.viewer.shown.outcome.time / 2)
            film(1.8, 1.5)
        player.click("Skip")
        if level in (2, 4):
            film(1.6)
        player.click("Next level")
    palettes = [frame.quantize(128, Image.Quantize.FASTOCTREE) for frame in frames]
    path = ROOT / "docs/images/expedition.gif"
    palettes[0].save(
        path, save_all=True, append_images=palettes[1:], duration=1000 // FILM_RATE, loop=0
    )
    player.click("Turbo")
    while len(scene.expedition.progress.winners) < 20:
        player.frames(1)
        time.sleep(0.2)
    player.click("Turbo")
    contact_sheet(scene.expedition.progress)
    player.click("Map")
    player.click("←")
    time.sleep(5)  # for the notice to go
    keep(player, "map")


def contact_sheet(progress):
    canvas = Canvas(Surface((1280, 880), depth=32), 1)
    canvas.fill(canvas.area, theme.INK)
    for number, cell in zip(
        sorted(progress.winners), grid(padded(canvas.area), 5, 4), strict=False
    ):
        level, (picture, foot) = new_level(progress.word, number), cut_bottom(cell, 26)
        draw_car_picture(
            canvas, picture, progress.winners[number].genome, level.recipe.family, theme.INK
        )
        canvas.text(f"{number}  {level.name}: {level.kind}", foot.center, BODY, "center", foot.w)
    pygame.image.save(canvas.surface, ROOT / "docs/images/winners.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        player = Player()
        try:
            scenes(player)
            tutorial(player)
            race(player)
            expedition_pictures(player)
        finally:
            player.app.close()
