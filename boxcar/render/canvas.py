"""Text and shapes in layout units, which scale with the window."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.render import theme
from boxcar.render.fonts import font_path, load_font, needs_system_font, render_line, text_width

# Every canvas has at least this many units.
WIDTH = 1280
HEIGHT = 720
CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))  # 0 for the left or top, 1 for the right or bottom


class Style(NamedTuple):
    size: float
    colour: Colour = theme.TEXT
    font: str = "text"

    def tinted(self, colour: Colour) -> "Style":
        return Style(self.size, colour, self.font)


TITLE = Style(24, font="bold")
HEADING = Style(17, font="bold")
BODY = Style(15)
NOTE = Style(14, theme.MUTED)
FIGURE = Style(15, font="mono")


class Canvas:
    def __init__(self, surface: Surface, scale: float | None = None) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = scale or min(width / WIDTH, height / HEIGHT)
        self.area = FRect(0, 0, width / self.scale, height / self.scale)

    def pixels(self, area: FRect) -> Rect:
        left, top = round(area.left * self.scale), round(area.top * self.scale)
        right, bottom = round(area.right * self.scale), round(area.bottom * self.scale)
        return Rect(left, top, right - left, bottom - top)

    def pixel(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale

    def inside(self, area: FRect) -> "Canvas":
        """A canvas for part of this one, with its own origin."""
        place = self.pixels(area).clip(self.surface.get_rect())
        return Canvas(self.surface.subsurface(place), self.scale)

    @contextmanager
    def rounded(self, area: FRect, around: Colour, radius: float = 10) -> Iterator["Canvas"]:
        """Like `inside`, with the corners then painted over in the colour `around` them."""
        part = self.inside(area)
        yield part
        size = round(radius * self.scale)
        mask = _corner_mask(size, around)
        width, height = part.surface.get_size()
        for x, y in CORNERS:
            corner = Rect(x * size, y * size, size, size)
            part.surface.blit(mask, (x * (width - size), y * (height - size)), corner)

    def text(
        self, text: str, at: Point, style: Style = BODY, anchor: str = "midleft", width: float = 0
    ) -> FRect:
        """One line, ending in an ellipsis if it is wider than `width`. Returns where it went."""
        size = round(style.size * self.scale)
        limit = round(width * self.scale)
        return self.image(_line(text, style.font, size, style.colour, limit), at, anchor)

    def paragraph(self, text: str, at: Point, width: float, style: Style = NOTE) -> FRect:
        size = round(style.size * self.scale)
        limit = round(width * self.scale)
        return self.image(_wrapped(text, style.font, size, style.colour, limit), at, "topleft")

    def width_of(self, text: str, style: Style) -> float:
        size = round(style.size * self.scale)
        return _line(text, style.font, size, style.colour, 0).width / self.scale

    def image(self, image: Surface, at: Point, anchor: str = "center") -> FRect:
        x, y = self.pixel(at)
        place = image.get_rect(**{anchor: (round(x), round(y))})
        self.surface.blit(image, place)
        return FRect([value / self.scale for value in place])

    def fill(self, area: FRect, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(area))

    def panel(
        self, area: FRect, colour: Colour = theme.PANEL, alpha: int = 255, radius: float = 10
    ) -> None:
        place = self.pixels(area)
        corner = min(round(radius * self.scale), min(place.size) // 2)
        if min(place.size) > 0:
            self.surface.blit(_panel(place.size, colour, alpha, corner), place)

    def frame(self, area: FRect, colour: Colour, margin: float = 3, radius: float = 10) -> None:
        """A border for whatever is drawn over `area` next."""
        self.panel(area.inflate(2 * margin, 2 * margin), colour, radius=radius + margin)

    def chip(self, text: str, at: Point, style: Style = BODY, anchor: str = "center") -> FRect:
        """Text on a dark pill, readable over any scenery."""
        width = min(self.width_of(text, style), self.area.w - 80)
        area = FRect(0, 0, width + 28, style.size + 18)
        setattr(area, anchor, at)
        self.panel(area, theme.INK, alpha=215, radius=area.h / 2)
        self.text(text, area.center, style, "center", width=area.w - 26)
        return area

    def dot(self, at: Point, radius: float, colour: Colour) -> None:
        self.image(_dot(max(2, round(2 * radius * self.scale)), colour), at)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        stroke(self.surface, [self.pixel(point) for point in points], colour, width * self.scale)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        smooth_polygon(self.surface, [self.pixel(point) for point in points], colour)


class CachedDrawing:
    """Part of a frame that is drawn again only when its key or its size changes."""

    def __init__(self) -> None:
        self._key: object = None
        self._image = Surface((0, 0))

    def draw(self, canvas: Canvas, area: FRect, key: object, paint: Callable[[], object]) -> None:
        place = canvas.pixels(area).clip(canvas.surface.get_rect())
        if (key, place) == self._key:
            canvas.surface.blit(self._image, place)
        else:
            paint()
            self._key = (key, place)
            self._image = canvas.surface.subsurface(place).copy()


def smooth_polygon(surface: Surface, points: Sequence[Sequence[float]], colour: Colour) -> None:
    pygame.draw.polygon(surface, colour, points)
    pygame.draw.aalines(surface, colour, True, points)


def stroke(surface: Surface, points: Sequence[Point], colour: Colour, width: float) -> None:
    """A smooth line of any width, as thin ones side by side."""
    if len(points) < 2:
        return
    count = max(1, round(width))
    for index in range(count):
        shift = index - (count - 1) / 2
        pygame.draw.aalines(surface, colour, False, [(x, y + shift) for x, y in points])
        if shift:
            pygame.draw.aalines(surface, colour, False, [(x + shift, y) for x, y in points])


@lru_cache(maxsize=600)
def _line(text: str, font: str, size: int, colour: Colour, limit: int) -> Surface:
    """`limit` is the greatest width in pixels, or 0 for none."""
    if limit:
        text = _shortened(text, font, size, limit)
    return render_line(text, font, size, colour)


def _shortened(text: str, font: str, size: int, limit: int) -> str:
    width = text_width(text, font, size)
    if width <= limit:
        return text
    # Cut to about the right length first, since measuring after every letter is slow.
    text = text[: int(len(text) * limit / width) + 8]
    while text and text_width(text + "…", font, size) > limit:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=64)
def _wrapped(text: str, font: str, size: int, colour: Colour, limit: int) -> Surface:
    face = load_font(font_path(font), size)
    if not needs_system_font(text, font):
        return face.render(text or " ", True, colour, wraplength=limit)
    letters_in_line = int(0.85 * len(text) * limit / text_width(text, font, size))
    lines = textwrap.wrap(text, max(letters_in_line, 1))
    paragraph = Surface((limit, (len(lines) + 0.5) * face.get_linesize()), pygame.SRCALPHA)
    for row, line in enumerate(lines):
        paragraph.blit(_line(line, font, size, colour, limit), (0, row * face.get_linesize()))
    return paragraph


@lru_cache(maxsize=256)
def _dot(diameter: int, colour: Colour) -> Surface:
    large = Surface((4 * diameter, 4 * diameter), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, large.get_rect().center, 2 * diameter)
    return pygame.transform.smoothscale(large, (diameter, diameter))


@cache
def _corner_mask(radius: int, colour: Colour) -> Surface:
    mask = Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    mask.fill(colour)
    mask.blit(_dot(2 * radius, (0, 0, 0)), (0, 0), special_flags=pygame.BLEND_RGBA_SUB)
    return mask


@lru_cache(maxsize=48)
def _panel(size: tuple[int, int], colour: Colour, alpha: int, radius: int) -> Surface:
    panel = Surface(size, pygame.SRCALPHA)
    panel.fill(colour)
    if radius:
        width, height = size
        for x, y in CORNERS:
            at = (x * (width - radius), y * (height - radius))
            quarter = Rect(x * radius, y * radius, radius, radius)
            panel.blit(_dot(2 * radius, colour), at, quarter, pygame.BLEND_RGBA_MIN)
    panel.set_alpha(alpha)
    return panel
