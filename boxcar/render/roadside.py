"""What stands beside the track: plants, distance markers and flags."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface

from boxcar.model.colour import Colour
from boxcar.model.generation import Record
from boxcar.model.geometry import Point
from boxcar.render import theme
from boxcar.render.canvas import Canvas, Style, smooth_polygon
from boxcar.render.labels import Labels
from boxcar.render.landmarks import WITH_CANYONS
from boxcar.render.terrain import Terrain, noise, scattered
from boxcar.render.theme import Palette, mix, palette_at
from boxcar.render.view import View
from boxcar.render.wind import bend

PLANT_SPACING = 4.3  # m
MARKER_SPACING = 10  # m
UNITS_PER_METRE = 50  # of the canvas that markers and flags are drawn on
TALLEST_PLANTS = {"pine": 3.0, "bush": 3.0, "palm": 3.6, "cactus": 2.0, "crystal": 1.0}  # m
SUPPLE_PLANTS = ("pine", "bush", "palm")
BEND_STEPS = 16  # either way; few, so that their pictures can be kept
MOST_BEND = 0.5  # of a plant's height, that its top moves aside
RIBBON_SQUARE = 0.3  # m
# How far each reaches to the side, and its tip from the top, as shares of the palm's height.
PALM_FRONDS = ((-0.36, 0.3), (-0.24, 0.46), (-0.24, 0.1), (0.22, 0.08), (0.36, 0.28), (0.25, 0.45))


def draw_plants(surface: Surface, view: View, terrain: Terrain, time: float) -> None:
    cells = scattered(view, PLANT_SPACING)
    xs = (cells + noise(cells, 4)) * PLANT_SPACING
    left, right = terrain.height(xs - 0.3), terrain.height(xs + 0.3)
    is_seeded = noise(cells, 5) < 0.6
    is_level = abs(left - right) < 0.5
    is_off_crest = terrain.height(xs) < (left + right) / 2 + 0.05
    is_dry = terrain.water_level(xs) < terrain.height(xs)
    grows = is_seeded & is_level & is_off_crest & is_dry
    ys = np.minimum(left, right) - 0.1
    feet = view.points(np.column_stack([xs, ys]))[grows].tolist()
    sizes = noise(cells, 6)[grows].tolist()
    for x, foot, size in zip(xs[grows].tolist(), feet, sizes, strict=True):
        palette = palette_at(terrain.track, x)
        tallest = TALLEST_PLANTS[palette.plant]
        # Only four sizes, so that their pictures can be kept.
        height = round(view.scale * tallest * (0.55 + 0.15 * int(size * 4)))
        if height > 6 and 0 < foot[1] < view.height + height:
            plant = _plant(palette, height)
            if palette.plant in SUPPLE_PLANTS:
                steps = round(BEND_STEPS * bend(terrain.wind_at(x), x, time))
                plant = _bent(plant, steps) if steps else plant
            surface.blit(plant, plant.get_rect(midbottom=foot))


def draw_markers(surface: Surface, view: View, terrain: Terrain, labels: Labels) -> None:
    canvas = Canvas(surface, view.scale / UNITS_PER_METRE)
    for cell in scattered(view, MARKER_SPACING).tolist():
        distance = cell * MARKER_SPACING
        if not 0 < distance < terrain.track.length - 2:
            continue
        foot = _foot(view, terrain, distance)
        if foot is None:
            continue
        x, y = foot
        label = f"{distance:,.0f} m"
        style = Style(13, theme.TEXT, "bold")
        board = FRect(0, 0, canvas.width_of(label, style) + 14, 21)
        board.center = (x, y - 44)
        board = labels.place(canvas, board)
        canvas.fill(FRect(x - 1.5, board.centery, 3, y + 6 - board.centery), theme.RAISED)
        _draw_support(canvas, terrain, distance, foot)
        canvas.panel(board, theme.RAISED, radius=5)
        canvas.text(label, board.center, style, "center")


def draw_flag(
    surface: Surface,
    view: View,
    terrain: Terrain,
    labels: Labels,
    at: float,
    label: str,
    colour: Colour,
    height: float = 150,
) -> None:
    foot = _foot(view, terrain, at)
    if foot is None:
        return
    x, y = foot
    canvas = Canvas(surface, view.scale / UNITS_PER_METRE)
    style = Style(14, theme.INK, "bold")
    width = canvas.width_of(label, style) + 28
    top = labels.place(canvas, FRect(x, y - height, width, 28)).top
    canvas.fill(FRect(x - 2, top - 3, 4, y - top + 10), theme.TEXT)
    _draw_support(canvas, terrain, at, foot)
    notch = (x + width - 9, top + 14)
    cloth = [(x, top), (x + width, top), notch, (x + width, top + 28), (x, top + 28)]
    canvas.polygon(cloth, colour)
    canvas.text(label, (x + 9, top + 14), style)


def draw_records(
    surface: Surface, view: View, terrain: Terrain, labels: Labels, records: Sequence[Record]
) -> None:
    """The latest in gold, and before it as many earlier ones as have room."""
    room_ends = math.inf  # m along the track
    for age, record in enumerate(reversed(records)):
        if not 1 < record.distance < room_ends:
            continue
        room_ends = record.distance - 3
        if age == 0:
            label = f"RECORD {record}"
            colour = theme.GOLD
            height = 150 if record.time is None else 120  # below the finish's flag
        else:
            label = f"Gen {record.generation}"
            colour = theme.ICE
            height = 105
        draw_flag(surface, view, terrain, labels, record.distance, label, colour, height)


def draw_finish(
    surface: Surface, view: View, terrain: Terrain, labels: Labels, time: float
) -> None:
    foot = _foot(view, terrain, terrain.track.length)
    if foot is None:
        return
    x, y = foot
    canvas = Canvas(surface, view.scale / UNITS_PER_METRE)
    top = labels.place(canvas, FRect(x, y - 190, 88, 60)).top
    canvas.fill(FRect(x - 2.5, top - 5, 5, y - top + 12), theme.TEXT)
    square = 14
    sway = [math.sin(5 * time - 0.9 * column) * column for column in range(7)]
    for column, row in np.ndindex(6, 4):
        corners = ((column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1))
        cloth = [
            (x + 2 + across * square, top + down * square + sway[across])
            for across, down in corners
        ]
        canvas.polygon(cloth, theme.WHITE if (column + row) % 2 else theme.INK)


def draw_finish_ribbon(surface: Surface, view: View, terrain: Terrain) -> None:
    """The finish line from the ground to the top of the picture, for whatever flies over it."""
    length = terrain.track.length
    x, ground = view.point(length, terrain.footing(length))
    square = max(2, round(RIBBON_SQUARE * view.scale))
    if not (-square < x < view.width + square and ground > 0):
        return
    bottom = min(round(ground), view.height)
    ribbon = Surface((2 * square, bottom), depth=32)
    ribbon.fill(theme.WHITE)
    # The squares are counted from the ground, so that they keep their places in the world.
    first = int((ground - bottom) // square)
    for row in range(first, int(ground // square) + 1):
        top = round(ground) - (row + 1) * square
        pygame.draw.rect(ribbon, theme.INK, (row % 2 * square, top, square, square))
    ribbon.set_alpha(120)
    surface.blit(ribbon, (x - square, 0))


def _foot(view: View, terrain: Terrain, distance: float) -> tuple[float, float] | None:
    """Where a pole at this distance meets the ground, in canvas units, if it is in sight."""
    left, right = view.span(4)
    if not left < distance < right:
        return None
    x, y = view.point(distance, _sign_height(terrain, distance))
    if not 0 < y < view.height + 4 * view.scale:
        return None
    return x * UNITS_PER_METRE / view.scale, y * UNITS_PER_METRE / view.scale


def _sign_height(terrain: Terrain, distance: float) -> float:
    """Over a canyon that is flown across, signs stand level with its rims."""
    if terrain.track.family in WITH_CANYONS and terrain.track.pit_at(distance):
        return float(terrain.road_height(np.array(distance)))
    return terrain.footing(distance)


def _draw_support(canvas: Canvas, terrain: Terrain, distance: float, foot: Point) -> None:
    """What a sign stands on where it is not the ground: a buoy, or a mast in a canyon."""
    x, y = foot
    if terrain.water_level(distance) > terrain.height(distance):
        canvas.dot((x, y - 1), 11, theme.RED)
        canvas.fill(FRect(x - 10, y - 7, 20, 4), theme.WHITE)
    elif _sign_height(terrain, distance) > terrain.height(distance):
        canvas.fill(FRect(x - 1.5, y, 3, canvas.area.h), theme.RAISED)


@lru_cache(maxsize=128)
def _bent(plant: Surface, steps: int) -> Surface:
    """Each row of pixels moves aside, the more the higher it is. Its foot stays in the middle."""
    width, height = plant.get_size()
    at_top = MOST_BEND * height * steps / BEND_STEPS
    margin = math.ceil(abs(at_top))
    bent = Surface((width + 2 * margin, height), pygame.SRCALPHA)
    for row in range(height):
        shift = round(at_top * (1 - row / height) ** 2)
        bent.blit(plant, (margin + shift, row), (0, row, width, 1), pygame.BLEND_RGBA_MAX)
    return bent


@lru_cache(maxsize=256)
def _plant(palette: Palette, height: int) -> Surface:
    """Drawn on a square of side 1 at twice the size, in hazy colours that stay behind the cars."""
    leaf = mix(palette.ridge, palette.bedrock, 0.22)
    lit = mix(leaf, palette.edge, 0.55 if palette.plant == "crystal" else 0.25)
    size = 2 * height
    large = Surface((size, size), pygame.SRCALPHA)
    large.fill((*leaf, 0))

    def shape(colour: Colour, *corners: tuple[float, float]) -> None:
        smooth_polygon(large, [(x * size, y * size) for x, y in corners], colour)

    def bar(colour: Colour, left: float, top: float, width: float, length: float) -> None:
        area = (left * size, top * size, width * size, length * size)
        pygame.draw.rect(large, colour, area, border_radius=size)

    def disc(colour: Colour, x: float, y: float, radius: float) -> None:
        pygame.draw.circle(large, colour, (x * size, y * size), radius * size)

    if palette.plant in ("pine", "bush"):
        bark = mix(leaf, palette.bedrock, 0.5)
        bar(bark, left=0.475, top=0.5, width=0.05, length=0.6)
    if palette.plant == "pine":
        for top, half, foot in ((0.38, 0.27, 0.86), (0.18, 0.21, 0.62), (0.0, 0.15, 0.38)):
            shape(leaf, (0.5, top), (0.5 + half, foot), (0.5 - half, foot))
            shape(lit, (0.5, top), (0.5 + half, foot), (0.5, foot))
    elif palette.plant == "bush":
        disc(leaf, x=0.36, y=0.5, radius=0.19)
        disc(leaf, x=0.5, y=0.32, radius=0.22)
        disc(lit, x=0.62, y=0.48, radius=0.2)
    elif palette.plant == "palm":
        bark = mix(leaf, palette.topsoil, 0.45)
        shape(bark, (0.46, 1), (0.48, 0.6), (0.53, 0.22), (0.56, 0.22), (0.53, 0.6), (0.54, 1))
        for reach, droop in PALM_FRONDS:
            middle = 0.545 + 0.55 * reach
            arch = (0.22 + droop) / 2 - 0.12
            outline = (0.545, 0.23), (middle, arch), (0.545 + reach, droop), (middle, arch + 0.08)
            shape(lit if reach > 0 else leaf, *outline)
    elif palette.plant == "cactus":
        bar(leaf, left=0.24, top=0.3, width=0.1, length=0.34)
        bar(leaf, left=0.24, top=0.55, width=0.3, length=0.1)
        bar(leaf, left=0.66, top=0.18, width=0.1, length=0.3)
        bar(leaf, left=0.5, top=0.4, width=0.26, length=0.1)
        bar(leaf, left=0.43, top=0.02, width=0.14, length=1.2)
    else:
        for colour, x, top in ((leaf, 0.24, 0.42), (leaf, 0.78, 0.5), (lit, 0.52, 0.02)):
            tip = ((x - 0.12, top + 0.2), (x, top), (x + 0.12, top + 0.2))
            shape(colour, (0.42, 1), *tip, (0.6, 1))
    return pygame.transform.smoothscale_by(large, 0.5)
