import pygame
import pytest

from tests.support.player import Player


@pytest.fixture
def player():
    player = Player()
    yield player
    player.app.close()
    pygame.event.clear()
