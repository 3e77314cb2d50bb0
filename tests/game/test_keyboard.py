import pygame
import pytest

from boxcar.storage import saves_folder
from tests.support.cars import driven_buggy

VOLUME_UP, CYRILLIC_EF, CYRILLIC_VE = 1073741952, ord("ф"), ord("в")


@pytest.mark.parametrize("key", [VOLUME_UP, ord("é"), CYRILLIC_EF, 0])
def test_a_key_with_no_name_presses_nothing(player, key):
    path = saves_folder.keep(driven_buggy())
    player.click("Gallery")
    player.until_idle()
    player.click("Card buggy")
    player.key("delete")
    player.post(pygame.KEYDOWN, key=key, scancode=0, mod=0, unicode="")
    assert path.exists()
    assert player.app.dialog


def test_shortcuts_and_pedals_go_by_position_on_a_russian_layout(player):
    player.post(pygame.KEYDOWN, key=ord("к"), scancode=pygame.KSCAN_R, mod=0, unicode="к")
    race = player.scene
    assert race.name == "Race"
    player.post(pygame.KEYDOWN, key=CYRILLIC_VE, scancode=pygame.KSCAN_D, mod=0, unicode="")
    assert race.controls.pedal.name == "THROTTLE"
    player.post(pygame.KEYUP, key=CYRILLIC_VE, scancode=pygame.KSCAN_D, mod=0)
    assert race.controls.pedal.name == "COAST"


def test_a_latin_layout_keeps_its_own_letters(player):
    player.post(pygame.KEYDOWN, key=pygame.K_a, scancode=pygame.KSCAN_Q, mod=0, unicode="a")
    assert player.scene.name == "Gallery"


def test_a_macs_delete_and_full_screen_keys_work(player, monkeypatch):
    saves_folder.keep(driven_buggy())
    toggles = []
    monkeypatch.setattr(player.app, "toggle_fullscreen", lambda: toggles.append(True))
    player.click("Gallery")
    player.post(pygame.KEYDOWN, key=pygame.K_f, mod=pygame.KMOD_LMETA, unicode="")
    player.click("Card buggy")
    player.key("backspace")
    assert (toggles, "Delete" in player.offered, bool(player.app.dialog)) == ([True], True, True)


def test_escape_closes_the_list_then_the_panel_and_only_then_the_scene(player):
    player.click("Breed")
    player.click("Settings")
    player.click("Mutation")
    seen = []
    for _ in range(3):
        player.key("escape")
        seen.append((player.scene.name, "Mutation" in player.offered))
    assert seen == [("Breed", True), ("Breed", False), ("Title", False)]
