"""The window itself: a size that suits the screen, and pixels that match the display's."""

import os

import pygame
from pygame import Event

from boxcar.model.car.edits import starter
from boxcar.render.canvas import HEIGHT, WIDTH
from boxcar.render.car import portrait

SMALLEST = (960, 540)  # points
MOST_OF_SCREEN = 0.85  # the rest is for the title bar, and the taskbar or dock
LEAST_OF_SCREEN = 0.6  # on a fine screen that the system does not scale


def open_window(size: tuple[int, int] | None = None) -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # sizes are then in points, as on a Mac
    pygame.display.init()
    pygame.font.init()
    if pygame.display.get_driver() == "x11":
        # X11 shares memory with the window; SDL's detour through OpenGL costs 5 ms with no GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    size = size or size_for(pygame.display.get_desktop_sizes()[0])
    window = pygame.Window("BoxCar", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = min(SMALLEST, size)
    window.set_icon(portrait(starter(), (64, 64)))
    return window


def size_for(screen: tuple[int, int]) -> tuple[int, int]:
    filling = min(screen[0] / WIDTH, screen[1] / HEIGHT)
    scale = min(max(1.0, LEAST_OF_SCREEN * filling), MOST_OF_SCREEN * filling)
    return round(WIDTH * scale), round(HEIGHT * scale)


def in_pixels(event: Event, pixels_per_point: float) -> Event:
    """On a scaled display the mouse comes in points, and everything is drawn in pixels."""
    if pixels_per_point == 1 or not hasattr(event, "pos"):
        return event
    position = tuple(round(value * pixels_per_point) for value in event.pos)
    return Event(event.type, event.dict | {"pos": position})


def in_points(area: pygame.Rect | pygame.FRect, pixels_per_point: float) -> pygame.Rect:
    return pygame.Rect([round(side / pixels_per_point) for side in area])
