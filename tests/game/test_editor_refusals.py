import pytest

from boxcar.model.track.obstacles import Obstacle
from boxcar.model.track.track import Track

LOG = Obstacle("log", 30, 1)
TRACK = Track.of("Test", [(x, 0) for x in range(0, 41, 4)], gaps=[4], obstacles=[LOG])


def editing(player, tool, track=TRACK):
    player.app.go.track_editor(track)
    player.frames()
    if tool.islower():
        player.choose("Obstacle", tool)
    else:
        player.click(tool)
    return player.scene


@pytest.mark.parametrize(
    ("tool", "points", "reason"),
    [
        ("seesaw", [(2, 0)], "it is not wholly on the track. It needs 8 m of solid ground"),
        ("seesaw", [(22, 0)], "The seesaw cannot go there: it is over a gap"),
        ("bridge", [(42, 0)], "The bridge cannot go there: it is not wholly on the track"),
        ("Move", [(30, 0.5), (18, 0.5)], "The log cannot go there: it is over a gap"),
        ("Move", [(0, 0), (1, 2)], "The first point is the start"),
        ("Erase", [(0, 0)], "The first point is the start"),
        ("Draw", [(-4, 2), (-1, 1)], "The start stays level"),
        ("Gap", [(42, 0)], "A gap must lie between the start and the flag"),
    ],
)
def test_a_refused_edit_says_why(player, tool, points, reason):
    scene = editing(player, tool)
    player.drag(*map(scene.place, points))
    assert reason in player.app.notices.text
    assert scene.track.value == TRACK


def test_the_last_stretch_cannot_be_erased(player):
    scene = editing(player, "Erase", Track.of("Short", [(0, 0), (10, 0)]))
    player.click(scene.place((10, 0)))
    assert player.app.notices.text == "A track needs at least 1 m of ground"


def test_a_refusal_goes_when_the_drag_reaches_a_good_place(player):
    scene = editing(player, "Move")
    player.drag(*(scene.place((x, 0.5)) for x in (30, 18, 10)))
    assert player.app.notices.text == ""
    assert scene.track.value.obstacles == (Obstacle("log", 10, 1),)


def test_an_obstacle_that_loses_its_ground_is_named(player):
    scene = editing(player, "Gap")
    player.click(scene.place((30, 0)))
    assert player.app.notices.text == "Removed the log at 30 m: it is over a gap"
    assert scene.track.value.obstacles == ()
