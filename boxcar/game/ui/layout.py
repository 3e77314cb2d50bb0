"""Divides the window into areas, in the canvas's layout units."""

from collections.abc import Iterator

from pygame import FRect

BAR = 56  # the height of the top bar
PAD = 14
ROW = 36  # the height of a button


def cut_bottom(area: FRect, height: float) -> tuple[FRect, FRect]:
    """The rest, and the strip that was cut off."""
    rest = FRect(area.x, area.y, area.w, area.h - height)
    strip = FRect(area.x, area.bottom - height, area.w, height)
    return rest, strip


def cut_right(area: FRect, width: float) -> tuple[FRect, FRect]:
    """The rest, and the strip that was cut off."""
    rest = FRect(area.x, area.y, area.w - width, area.h)
    strip = FRect(area.right - width, area.y, width, area.h)
    return rest, strip


def padded(area: FRect, pad: float = PAD) -> FRect:
    return area.inflate(-2 * pad, -2 * pad)


def grid(area: FRect, columns: int, rows: int, gap: float = PAD) -> Iterator[FRect]:
    """Equal cells, row by row."""
    width = (area.w + gap) / columns - gap
    height = (area.h + gap) / rows - gap
    for row in range(rows):
        for column in range(columns):
            x = area.x + column * (width + gap)
            y = area.y + row * (height + gap)
            yield FRect(x, y, width, height)
