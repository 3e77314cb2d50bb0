"""Colours as red, green and blue from 0 to 255."""

import colorsys

Colour = tuple[int, int, int]


def pack_colours(colours: list[Colour]) -> bytes:
    return bytes(channel for colour in colours for channel in colour)


def from_hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return round(red * 255), round(green * 255), round(blue * 255)
