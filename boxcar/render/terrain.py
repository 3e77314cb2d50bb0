"""A track's ground: banded soil under a surface edge, with stones and roofs."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Surface

from boxcar.arrays import Floats, Ints
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water, Wind, Z, zone_at
from boxcar.render.canvas import smooth_polygon
from boxcar.render.theme import ICE, WHITE, Palette, mix
from boxcar.render.view import View

BANDS = (0.9, 2.1, 3.7)  # m below the surface
EDGE = 0.2  # m
LONGEST_PIECE = 6.0  # m; short pieces can be clamped to the screen without bending what is seen
MOST_POINTS = 500  # on screen
MOST_PIECES = 500_000  # in a track, about; beyond that they get longer
STONE_SPACING = 0.9  # m
STONES_SCALE = 14  # pixels to a metre; further out, stones are too small to see
# What covers a piece of the surface.
BARE = 0
TURF = 1
SLIPPERY = 2


class SurfaceLine:
    """A surface prepared for drawing: cut into short pieces, with the inner side of its edge."""

    def __init__(self, points: Floats, grip: Floats) -> None:
        lengths = np.hypot(*np.diff(points, axis=0).T)
        self._piece = max(LONGEST_PIECE, lengths.sum() / MOST_PIECES)
        pieces = np.ceil(lengths / self._piece).astype(int)  # of each stretch
        self.points = _subdivided(points, pieces)
        steps = np.diff(self.points, axis=0)
        self.inner = self.points + _across_edge(steps)

        is_upright = abs(steps[:, 0]) < 0.1 * abs(steps[:, 1])
        is_long = np.repeat(lengths, pieces) > 2.5
        self.cover = np.where(np.repeat(grip, pieces) < 0.6, SLIPPERY, TURF)
        self.cover[is_upright & is_long] = BARE
        # The ground may overhang, so its own x does not always rise.
        self._rightmost = np.maximum.accumulate(self.points[:, 0])
        self._leftmost = np.minimum.accumulate(self.points[::-1, 0])[::-1]

    def visible(self, view: View) -> slice:
        left, right = view.span(0.5)
        first = max(int(self._rightmost.searchsorted(left)) - 1, 0)
        last = int(self._leftmost.searchsorted(right)) + 1
        stride = 1 + (last - first) // MOST_POINTS
        return slice(first, last, stride)

    def on_screen(self, view: View, points: Floats) -> Floats:
        margin = self._piece * view.scale
        return view.points(points).clip(-margin, (view.width + margin, view.height + margin))

    def draw_edge(self, surface: Surface, view: View, palette: Palette, part: slice) -> None:
        outer = self.on_screen(view, self.points[part]).tolist()
        inner = self.on_screen(view, self.inner[part]).tolist()
        cover = self.cover[part][: len(outer) - 1]
        if not len(cover):
            return
        changes = (np.flatnonzero(np.diff(cover)) + 1).tolist()
        for first, last in pairwise([0, *changes, len(cover)]):
            top = outer[first : last + 1]
            if cover[first] == BARE:
                pygame.draw.aalines(surface, palette.topsoil, False, top)
                continue
            colour = ICE if cover[first] == SLIPPERY else palette.edge
            underside = inner[first : last + 1]
            pygame.draw.polygon(surface, colour, top + underside[::-1])
            pygame.draw.aalines(surface, colour, False, underside)
            pygame.draw.aalines(surface, mix(colour, WHITE, 0.3), False, top)


class Terrain:
    def __init__(self, track: Track) -> None:
        self.track = track
        points, grip = track.surface()
        self._surface = SurfaceLine(points, grip)
        self._floor = self._surface
        has_overhangs = (np.diff(points[:, 0]) < 0).any()
        if has_overhangs:
            self._floor = SurfaceLine(_beneath_overhangs(points), np.ones(len(grip)))
        self._xs, self._ys = self._floor.points.T.copy()
        is_road = np.ones(len(self._xs), bool)
        for pit in track.pits:
            first, last = self._xs.searchsorted((pit.left - 1e-3, pit.right + 1e-3))
            is_road[first:last] &= self._ys[first:last] >= pit.lip - 1e-3
        self._road = self._xs[is_road], self._ys[is_road]
        self._roofs = [SurfaceLine(roof, np.ones(len(roof) - 1)) for roof in track.roofs]
        self._winds = [zone for zone in track.zones if isinstance(zone, Wind)]
        waters = [zone for zone in track.zones if isinstance(zone, Water)]
        self.pools = [pool for water in waters for pool in self._pools_of(water)]
        self._shores = np.array([x for pool in self.pools for x in (pool.left, pool.right)])
        self._levels = np.full(len(self._shores) + 1, -np.inf)  # before, between and after those
        self._levels[1::2] = [pool.level for pool in self.pools]

    def height(self, x: Floats | float) -> Floats:
        """Of the lowest surface at x."""
        return np.asarray(np.interp(x, self._xs, self._ys))

    def road_height(self, x: Floats) -> Floats:
        """Like `height`, but straight across gaps."""
        return np.asarray(np.interp(x, *self._road))

    def water_level(self, x: Floats | float) -> Floats:
        """Minus infinity where no water stands."""
        return np.asarray(self._levels[self._shores.searchsorted(x, side="right")])

    def footing(self, x: float) -> float:
        """The height at which a sign stands: on the ground, or on the water over it."""
        return max(float(self.height(x)), float(self.water_level(x)))

    def wind_at(self, x: float) -> float:
        """In m/s. A tailwind is positive."""
        wind = zone_at(self._winds, x)
        return wind.speed if wind else 0.0

    def pools_between(self, left: float, right: float) -> list[Water]:
        return _overlapping(self.pools, left, right)

    def winds_between(self, left: float, right: float) -> list[Wind]:
        return _overlapping(self._winds, left, right)

    def outlines(self, view: View) -> Iterator[list[list[float]]]:
        """In pixels, a polygon around the ground and one around each roof."""
        part = self._surface.visible(view)
        top = self._surface.on_screen(view, self._surface.points[part]).tolist()
        if len(top) > 1:
            bottom = max(view.height, *(y for _, y in top))
            yield [*top, [top[-1][0], bottom], [top[0][0], bottom]]
        for underside in self._roof_lines(view):
            above = min(0, *(y for _, y in underside))
            yield [*underside, [underside[-1][0], above], [underside[0][0], above]]

    def _pools_of(self, water: Water) -> Iterator[Water]:
        """The stretches of it that have ground below their level, each from shore to shore."""
        first, last = self._xs.searchsorted((water.left, water.right))
        xs = np.concatenate([[water.left], self._xs[first:last], [water.right]])
        ends = self.height(xs[[0, -1]])
        depths = water.level - np.concatenate([ends[:1], self._ys[first:last], ends[1:]])

        def shore(after: int) -> float:
            """Just before this point, or at the zone's end."""
            if after in (0, len(xs)):
                return water.right if after else water.left
            share = depths[after - 1] / (depths[after - 1] - depths[after])
            return float(xs[after - 1] + share * (xs[after] - xs[after - 1]))

        changes = np.flatnonzero(np.diff(depths > 0, prepend=False, append=False))
        for first_wet, first_dry in changes.reshape(-1, 2).tolist():
            yield Water(shore(first_wet), shore(first_dry), water.level)

    def draw_caves(self, surface: Surface, view: View, palette: Palette) -> None:
        """The rock wall behind whatever passes under a roof."""
        for outline in self._roof_lines(view):
            corners = [(outline[-1][0], view.height), (outline[0][0], view.height)]
            colour = mix(palette.ridge, palette.horizon, 0.5)
            pygame.draw.polygon(surface, colour, outline + corners)

    def draw(self, surface: Surface, view: View, palette: Palette) -> None:
        part = self._surface.visible(view)
        top = self._surface.on_screen(view, self._surface.points[part]).tolist()
        if len(top) < 2:
            return
        floor = self._floor.points[self._floor.visible(view)]
        lines = [top]
        for depth in BANDS:
            lines.append(self._floor.on_screen(view, floor - (0, depth)).tolist())
        bottom = view.height + LONGEST_PIECE * view.scale + 1
        lines.append([[top[0][0], bottom], [top[-1][0], bottom]])
        for band, (upper, lower) in enumerate(pairwise(lines)):
            colour = mix(palette.topsoil, palette.bedrock, band / len(BANDS))
            pygame.draw.polygon(surface, colour, upper + lower[::-1])
            if band == 1 and len(upper) > 1:  # deeper bands are too alike to show their steps
                pygame.draw.aalines(surface, colour, False, upper)
        if view.scale > STONES_SCALE:
            self._draw_stones(surface, view, palette)
        self._surface.draw_edge(surface, view, palette, part)
        for outline in self._roof_lines(view):
            _draw_roof(surface, outline, view, palette)

    def _roof_lines(self, view: View) -> Iterator[list[list[float]]]:
        left, right = view.span()
        for roof in self._roofs:
            if roof.points[0, 0] < right and roof.points[-1, 0] > left:
                yield roof.on_screen(view, roof.points[roof.visible(view)]).tolist()

    def _draw_stones(self, surface: Surface, view: View, palette: Palette) -> None:
        cells = scattered(view, STONE_SPACING)
        xs = (cells + noise(cells, 1)) * STONE_SPACING
        depths = 0.55 + 5 * noise(cells, 2)
        ground = np.minimum(self.height(xs - 0.25), self.height(xs + 0.25))
        places = view.points(np.column_stack([xs, ground - depths])).tolist()
        radii = (view.scale * (0.04 + 0.09 * noise(cells, 3) ** 2)).tolist()
        for (x, y), radius, depth in zip(places, radii, depths.tolist(), strict=True):
            if -radius < y < view.height + radius:
                soil = mix(palette.topsoil, palette.bedrock, min(depth / BANDS[-1], 1))
                stone = mix(soil, palette.topsoil, 0.3)
                pygame.draw.aacircle(surface, mix(stone, WHITE, 0.07), (x, y), radius)


def _overlapping(zones: list[Z], left: float, right: float) -> list[Z]:
    first = bisect_right(zones, left, key=lambda zone: zone.right)
    last = bisect_right(zones, right, key=lambda zone: zone.left)
    return zones[first:last]


def scattered(view: View, spacing: float) -> Floats:
    """The numbers of the evenly spaced cells that are in view."""
    left, right = view.span(3)
    return np.arange(left // spacing, right // spacing + 1)


def noise(cells: Floats, salt: int) -> Floats:
    """A number in [0, 1) that a cell always has, so scenery needs no memory."""
    return np.sin(cells * 12.9898 + salt * 78.233) * 43758.5453 % 1


@lru_cache(maxsize=12)
def terrain_for(track: Track) -> Terrain:
    return Terrain(track)


def _subdivided(points: Floats, pieces: Ints) -> Floats:
    """The same line, with each stretch cut into its number of equal pieces."""
    along = np.append(0, np.repeat(1 / pieces, pieces).cumsum())  # counted in stretches
    knots = np.arange(len(points))
    xs = np.interp(along, knots, points[:, 0])
    ys = np.interp(along, knots, points[:, 1])
    return np.column_stack([xs, ys])


def _across_edge(steps: Floats) -> Floats:
    """For each point of a line with these steps, the way from it to the inner side of its edge."""
    lengths = np.hypot(steps[:, 0], steps[:, 1]).clip(min=1e-9)
    inwards = np.column_stack([steps[:, 1], -steps[:, 0]]) / lengths[:, None]
    # A point lies between two steps, and their edges meet like the corner of a picture frame.
    padded = np.concatenate([inwards[:1], inwards, inwards[-1:]])
    mitres = padded[:-1] + padded[1:]
    squares = (mitres**2).sum(axis=1).clip(min=1.2)  # or a sharp corner would grow a spike
    across: Floats = 2 * EDGE * mitres / squares[:, None]
    return across


def _draw_roof(surface: Surface, outline: list[list[float]], view: View, palette: Palette) -> None:
    for band, depth in enumerate((0, *BANDS)):
        raised = [(x, y - depth * view.scale) for x, y in outline]
        ys = [y for _, y in raised]
        if max(ys) > 0:
            top = min(-1, *ys)
            colour = mix(palette.topsoil, palette.bedrock, band / len(BANDS))
            smooth_polygon(surface, [*raised, (raised[-1][0], top), (raised[0][0], top)], colour)
    pygame.draw.aalines(surface, palette.edge, False, outline)


def _beneath_overhangs(points: Floats) -> Floats:
    """The surface with each overhang pressed down to the ground under it."""
    xs = points[:, 0]
    ys = points[:, 1].copy()
    order = np.argsort(xs, kind="stable")
    for index in np.flatnonzero(np.diff(xs) < 0):
        first, last = np.searchsorted(xs, (xs[index + 1], xs[index] + 1e-6), sorter=order)
        covered = order[first:last]
        neighbours = slice(max(index - 1, 0), index + 3)
        ys[covered] = min(ys[covered].min(), ys[neighbours].min())
    floor = np.column_stack([xs, ys])[order]
    floor[:, 0] += np.arange(len(floor)) * 1e-9  # so that no two points coincide
    return floor
