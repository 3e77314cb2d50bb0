import shutil

import pytest

from boxcar.storage import saves_folder
from tests.support import commands
from tests.support.desktop import virtual_desktop

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


def test_title_evolve_save_gallery_replay_quit():
    with virtual_desktop() as desktop, commands.start(env=desktop.env) as game:

        def go(x, y, scene):
            desktop.click_until(x, y, lambda: desktop.shows(scene))

        try:
            commands.wait_for(lambda: desktop.shows("Title"))
            go(310, 414, "Evolution")
            desktop.click_until(1090, 688, saves_folder.saved)
            children = commands.descendants(game)
            go(52, 28, "Title")
            go(130, 576, "Gallery")
            desktop.click(160, 140)
            go(68, 688, "Replay")
            before = desktop.screenshot()
            commands.wait_for(
                lambda: (
                    desktop.screenshot().crop((0, 150, 1280, 600))
                    != before.crop((0, 150, 1280, 600))
                )
            )
            go(52, 28, "Gallery")
            go(52, 28, "Title")
            desktop.click_until(295, 641, lambda: game.poll() is not None)
        finally:
            game.kill()
        assert (game.wait(), game.stderr.read()) == (0, "")
    assert len(children) >= 2
    assert commands.all_gone(children)
    assert commands.as_json("drive", saves_folder.runs()[0])["reproduced"]


def test_being_terminated_after_a_cargo_race_is_a_clean_exit():
    with virtual_desktop() as desktop, commands.start(env=desktop.env) as game:
        try:
            commands.wait_for(lambda: desktop.shows("Title"))
            desktop.click_until(130, 522, lambda: desktop.shows("Race"))
            desktop.xdotool(
                "sleep", 0.5, "key", "c", "keydown", "Right", "sleep", 3, "keyup", "Right"
            )
            desktop.click_until(52, 28, lambda: desktop.shows("Title"))
        finally:
            game.terminate()
        assert (game.wait(), game.stderr.read()) == (143, "")
