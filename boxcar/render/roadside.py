"""What stands beside the track: plants, distance markers and flags."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
import pygame
from pygame import FRect, Surface

from boxcar.model.colour import Colour
from boxcar.model.generation import Record
from boxcar.render import theme
from boxcar.render.canvas import Canvas, Style, smooth_polygon
from boxcar.render.labels import Labels
from boxcar.render.terrain import Terrain, noise, scattered
from boxcar.render.theme import Palette, mix, palette_at
from boxcar.render.view import View

PLANT_SPACING = 4.3  # m
MARKER_SPACING = 10  # m
UNITS_PER_METRE = 50


def draw_plants(surface: Surface, view: View, terrain: Terrain) -> None:
    cells = scattered(view, PLANT_SPACING)
    xs = (cells + noise(cells, 4)) * PLANT_SPACING
    left, right = terrain.height(xs - 0.3), terrain.height(xs + 0.3)
    grows = (
        (noise(cells, 5) < 0.6)
        & (abs(left - right) < 0.5)
        & (terrain.height(xs) < (left + right) / 2 + 0.05)
    )
    feet = view.points(np.column_stack([xs, np.minimum(left, right) - 0.1]))[grows].tolist()
    for x, foot, size in zip(
        xs[grows].tolist(), feet, noise(cells, 6)[grows].tolist(), strict=True
    ):
        palette = palette_at(terrain.track, x)
        tallest = {"crystal": 1.0, "cactus": 2.0}.get(palette.plant, 3.0)
        height = round(view.scale * tallest * (0.55 + 0.15 * int(size * 4)))
        if height > 6 and 0 < foot[1] < view.height + height:
            plant = _plant(palette, height)
            surface.blit(plant, plant.get_rect(midbottom=foot))


def draw_markers(surface: Surface, view: View, terrain: Terrain, labels: Labels) -> None:
    canvas = Canvas(surface, view.scale / UNITS_PER_METRE)
    for cell in scattered(view, MARKER_SPACING).tolist():
        distance = cell * MARKER_SPACING
        if 0 < distance < terrain.track.length - 2 and (foot := _foot(view, terrain, distance)):
            x, y = foot
            style, label = Style(13, theme.TEXT, "bold"), f"{distance:,.0f} m"
            board = FRect(0, 0, canvas.width_of(label, style) + 14, 21)
            board.center = x, y - 44
            board = labels.place(canvas, board)
            canvas.fill(FRect(x - 1.5, board.centery, 3, y + 6 - board.centery), theme.RAISED)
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
    if foot := _foot(view, terrain, at):
        canvas, (x, y) = Canvas(surface, view.scale / UNITS_PER_METRE), foot
        style = Style(14, theme.INK, "bold")
        width = canvas.width_of(label, style) + 28
        top = labels.place(canvas, FRect(x, y - height, width, 28)).top
        canvas.fill(FRect(x - 2, top - 3, 4, y - top + 10), theme.TEXT)
        notch = x + width - 9, top + 14
        canvas.polygon(
            [(x, top), (x + width, top), notch, (x + width, top + 28), (x, top + 28)], colour
        )
        canvas.text(label, (x + 9, top + 14), style)


def draw_records(
    surface: Surface, view: View, terrain: Terrain, labels: Labels, records: Sequence[Record]
) -> None:
    """The latest in gold, and before it as many earlier ones as have room."""
    room, flag = math.inf, partial(draw_flag, surface, view, terrain, labels)
    for age, record in enumerate(reversed(records)):
        if 1 < record.distance < room:
            room = record.distance - 3
            if age:
                flag(record.distance, f"Gen {record.generation}", theme.ICE, 105)
            else:
                flag(
                    record.distance,
                    f"RECORD {record}",
                    theme.GOLD,
                    150 if record.time is None else 120,
                )


def draw_finish(
    surface: Surface, view: View, terrain: Terrain, labels: Labels, time: float
) -> None:
    if foot := _foot(view, terrain, terrain.track.length):
        canvas, (x, y) = Canvas(surface, view.scale / UNITS_PER_METRE), foot
        top, square = labels.place(canvas, FRect(x, y - 190, 88, 60)).top, 14
        canvas.fill(FRect(x - 2.5, top - 5, 5, y - top + 12), theme.TEXT)
        sway = [math.sin(5 * time - 0.9 * column) * column for column in range(7)]
        for column, row in np.ndindex(6, 4):
            corners = ((column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1))
            cloth = [(x + 2 + c * square, top + r * square + sway[c]) for c, r in corners]
            canvas.polygon(cloth, theme.WHITE if (column + row) % 2 else theme.INK)


def _foot(view: View, terrain: Terrain, distance: float) -> tuple[float, float] | None:
    """Where a pole at this distance meets the ground, in prop units; None if out of sight."""
    left, right = view.span(4)
    if not left < distance < right:
        return None
    x, y = view.point(distance, float(terrain.height(distance)))
    is_visible = 0 < y < view.height + 4 * view.scale
    return (
        (x * UNITS_PER_METRE / view.scale, y * UNITS_PER_METRE / view.scale) if is_visible else None
    )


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

    def bar(colour: Colour, *area: float) -> None:
        pygame.draw.rect(large, colour, [side * size for side in area], border_radius=size)

    if palette.plant in ("pine", "bush"):
        bar(mix(leaf, palette.bedrock, 0.5), 0.475, 0.5, 0.05, 0.6)
    if palette.plant == "pine":
        for top, half, foot in ((0.38, 0.27, 0.86), (0.18, 0.21, 0.62), (0.0, 0.15, 0.38)):
            shape(leaf, (0.5, top), (0.5 + half, foot), (0.5 - half, foot))
            shape(lit, (0.5, top), (0.5 + half, foot), (0.5, foot))
    elif palette.plant == "bush":
        for colour, x, y, radius in (
            (leaf, 0.36, 0.5, 0.19),
            (leaf, 0.5, 0.32, 0.22),
            (lit, 0.62, 0.48, 0.2),
        ):
            pygame.draw.circle(large, colour, (x * size, y * size), radius * size)
    elif palette.plant == "cactus":
        for area in (
            (0.24, 0.3, 0.1, 0.34),
            (0.24, 0.55, 0.3, 0.1),
            (0.66, 0.18, 0.1, 0.3),
            (0.5, 0.4, 0.26, 0.1),
        ):
            bar(leaf, *area)
        bar(leaf, 0.43, 0.02, 0.14, 1.2)
    else:
        for colour, x, top in ((leaf, 0.24, 0.42), (leaf, 0.78, 0.5), (lit, 0.52, 0.02)):
            shape(
                colour, (0.42, 1), (x - 0.12, top + 0.2), (x, top), (x + 0.12, top + 0.2), (0.6, 1)
            )
    return pygame.transform.smoothscale_by(large, 0.5)
