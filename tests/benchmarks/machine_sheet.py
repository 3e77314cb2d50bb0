"""Four machines beside their ancestors: python -m tests.benchmarks.machine_sheet"""

import tempfile
from pathlib import Path

import pygame
from pygame import FRect, Surface

import boxcar
from boxcar.model.lineage import spread
from boxcar.render import theme
from boxcar.render.camera import Camera
from boxcar.render.canvas import BODY, HEADING, Canvas
from boxcar.render.car_pictures import draw_car_picture
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.world import draw_world
from tests.benchmarks.machines import DEPENDABLE, SPECIALISTS
from tests.support.commands import ROOT

MACHINES = {
    "lake": "A boat",
    "chasm": "An aeroplane",
    "cliff": "An airship",
    "triathlon": "An amphibian",
}
AFLOAT = 1  # m of the hub above the water, at most
ROW = 250
PORTRAIT = 250
ACTION = 466, 200


def evolved(family, folder):
    """The first seed's champion that is dependable and that descends from generation 0."""
    founders = {"founders": SPECIALISTS} if family == "triathlon" else {}
    for seed in range(1, 21):
        run = Path(folder) / f"{family}-{seed}"
        champion = boxcar.evolve(family, seed=seed, drives=2500, out=run, **founders).champion
        line = boxcar.family_line(run)
        if line[0].born == 0 and champion.nudged.finish_rate >= DEPENDABLE:
            return champion, line
    raise SystemExit(f"No seed bred such a champion on {family}")


def telling_moment(champion):
    """Half way through its time in water, or else two thirds of the way along."""
    measured = boxcar.telemetry(champion)
    if champion.track.family in ("lake", "triathlon"):
        wet = measured["time"][measured["water"] > -AFLOAT]
        return wet[len(wet) // 2]
    return measured["time"][measured["x"] >= 2 / 3 * champion.track.length][0]


def in_action(champion):
    track, time = champion.track, telling_moment(champion)
    drive, surface = ShownDrive.of(champion), Surface((3 * ACTION[0], 3 * ACTION[1]), depth=32)
    view = Camera().follow(drive, track, time, surface.get_size(), elapsed=0)
    draw_world(surface, view, track, time, drive, [])
    return pygame.transform.smoothscale(surface, ACTION)


def draw_row(canvas, top, family, champion, line):
    for at, car in enumerate(spread(line, 3)):
        area = FRect(12 + at * (PORTRAIT + 12), top, PORTRAIT, ACTION[1])
        draw_car_picture(canvas, area, car.genome, family, theme.INK)
        canvas.text(f"Generation {car.born}", (area.centerx, area.bottom + 18), BODY, "center")
    area = FRect((12 + 3 * (PORTRAIT + 12), top), ACTION)
    with canvas.rounded(area, theme.INK, radius=10) as part:
        part.surface.blit(in_action(champion), (0, 0))
    caption = f"{MACHINES[family]}, on {family}"
    canvas.text(caption, (area.centerx, area.bottom + 18), HEADING, "center")


def main():
    canvas = Canvas(Surface((1276, ROW * len(MACHINES) + 4), depth=32), 1)
    canvas.fill(canvas.area, theme.INK)
    with tempfile.TemporaryDirectory() as folder:
        for at, family in enumerate(MACHINES):
            draw_row(canvas, 12 + at * ROW, family, *evolved(family, folder))
    pygame.image.save(canvas.surface, ROOT / "docs/images/machines.png")


if __name__ == "__main__":
    main()
