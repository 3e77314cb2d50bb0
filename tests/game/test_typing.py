import os

import pygame
import pytest

from boxcar.game.ui.text_entry import LONGEST_PASTE
from boxcar.storage import saves_folder
from tests.support.sdl import sdl_library

NOT_UTF8 = "Zoë".encode("latin-1")
JOINER = "\N{ZERO WIDTH NON-JOINER}"


def naming_a_track(player):
    player.click("Track editor")
    player.click("Save")


def saved_name(player):
    player.key("return")
    assert len(saves_folder.saved_tracks()) == 1
    return player.scene.track_name


def compose(player, text):
    player.post(pygame.TEXTEDITING, text=text, start=len(text), length=0)


@pytest.mark.parametrize("place", ["title", "picker", "box"])
def test_an_unreadable_clipboard_is_explained(player, place):
    if place == "picker":
        player.click("Garage")
        player.click("Track")
    elif place == "box":
        naming_a_track(player)
    sdl_library().SDL_SetClipboardText(NOT_UTF8)
    player.key("ctrl+v")
    assert "the clipboard's text cannot be read" in player.app.notices.text


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        ("Two\r\nlines\n", "Two lines"),
        ("\N{ZERO WIDTH SPACE}", "My track"),
        ("", "My track"),
        ("x" * (LONGEST_PASTE + 1), "My track"),
    ],
    ids=["lines", "no width", "empty", "too long"],
)
def test_any_text_can_be_pasted_into_a_box(player, pasted, name):
    naming_a_track(player)
    pygame.scrap.put_text(pasted)
    player.key("ctrl+v")
    assert ("at most 20,000" in player.app.notices.text) == (len(pasted) > LONGEST_PASTE)
    assert saved_name(player) == name


def test_a_paste_goes_in_at_the_cursor(player):
    naming_a_track(player)
    player.type("ad")
    player.key("left")
    pygame.scrap.put_text("b")
    player.key("ctrl+v")
    player.type("c")
    assert saved_name(player) == "abcd"


@pytest.mark.parametrize("mark", [JOINER, "\N{COMBINING ACUTE ACCENT}"])
def test_a_character_without_width_can_be_typed_and_deleted(player, mark):
    naming_a_track(player)
    player.type(mark)
    player.type("a" + mark)
    player.key("ctrl+a")
    player.key("end")
    player.key("backspace")
    assert player.app.ui.focused_entry.get_text() == mark + "a"


def test_the_input_method_shows_its_candidates_at_the_box_and_nowhere_else(player, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    is_on = sdl_library().SDL_IsTextInputActive
    assert (os.environ["SDL_IME_SHOW_UI"], is_on()) == ("1", False)
    naming_a_track(player)
    assert (places, is_on()) == ([pygame.Rect(player.offered["Name"])], True)
    player.key("escape")
    assert not is_on()


def test_a_word_being_composed_is_shown_and_keeps_enter_for_itself(player):
    def box():
        area = pygame.Rect(player.offered["Name"])
        return pygame.image.tobytes(player.app.window.get_surface().subsurface(area), "RGB")

    naming_a_track(player)
    compose(player, "sha")
    before = box()
    compose(player, "shan")
    assert box() != before
    player.key("return")
    player.type("山")
    assert saved_name(player) == "山"
