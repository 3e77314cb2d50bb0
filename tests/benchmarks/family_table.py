"""Every shipped champion on every family: python -m tests.benchmarks.family_table [PICTURE.png]"""

import math
import sys
from statistics import fmean, median

import pygame

from boxcar.model.cargo import LOADS
from boxcar.model.rules import Rules
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.render import theme
from boxcar.render.canvas import HEADING, Canvas
from boxcar.render.car_pictures import draw_car_picture
from boxcar.storage.lookup import find_car
from boxcar.storage.saves_folder import shipped
from boxcar.training.champion_checks import drive_from
from boxcar.training.starts import fresh_starts

STARTS = 9


def cell(car, track, evaluator):
    outcomes = drive_from(car.genome, fresh_starts((track,), STARTS), Rules(), evaluator)
    score = fmean(outcome.score(Rules().seconds_for(track)) for outcome in outcomes)
    times = [outcome.time for outcome in outcomes if outcome.finished]
    if len(times) > STARTS / 2:
        return score, f"{median(times):.1f} s"
    return score, f"{median(outcome.distance for outcome in outcomes) / track.length:.0%}"


def draw(cars, path):
    canvas = Canvas(pygame.Surface((1280, 18 + 194 * math.ceil(len(cars) / 6)), depth=32), 1)
    canvas.fill(canvas.area, theme.INK)
    for index, (name, car) in enumerate(cars.items()):
        area = pygame.FRect(16 + index % 6 * 210, 16 + index // 6 * 194, 198, 152)
        draw_car_picture(canvas, area, car.genome, car.track.family, theme.INK)
        canvas.text(name, (area.centerx, area.bottom + 18), HEADING, "center")
    pygame.image.save(canvas.surface, path)


def main(picture=None):
    cars = {name: find_car(name) for name in [*FAMILIES, "all-terrain"] if name in shipped()}
    with open_evaluator() as evaluator:
        tracks = [generate(Recipe(family)) for family in FAMILIES]
        rows = {name: [cell(car, t, evaluator) for t in tracks] for name, car in cars.items()}
    winners = [max(rows, key=lambda name: rows[name][column]) for column in range(len(tracks))]
    print("| Champion of |", " | ".join(FAMILIES), "|\n" + "|---" * (len(FAMILIES) + 1) + "|")
    for name, row in rows.items():
        cells = (
            f"**{c[1]}**" if won == name else c[1] for c, won in zip(row, winners, strict=True)
        )
        print(f"| {name} |", " | ".join(cells), "|")
    print(sum(map(str.__eq__, winners, FAMILIES)), "families are won by their own champion")
    if picture:
        draw(cars | {name: find_car(name) for name in LOADS}, picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
