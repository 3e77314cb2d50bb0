import pygame
import pytest

from boxcar.game.window import in_pixels, size_for


@pytest.mark.parametrize(
    ("screen", "size"),
    [((1920, 1080), (1280, 720)), ((1366, 768), (1161, 653)), ((3840, 2160), (2304, 1296))],
)
def test_the_window_suits_the_screen(screen, size):
    assert size_for(screen) == size


def test_on_a_scaled_display_the_mouse_meets_what_is_drawn():
    click = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(100, 31), button=1)
    assert in_pixels(click, 1.5).dict == {"pos": (150, 46), "button": 1}
