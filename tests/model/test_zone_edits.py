"""Edits to a track keep its water and wind."""

import pytest

import boxcar
from boxcar.model.track import edits
from boxcar.model.track.obstacles import Obstacle
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water, Wind

POND = Water(10, 30, -0.5)
BREEZE = Wind(42, 60, -6)
GROUND = [(0, 0), (5, 1), (10, 0), (14, -3), (26, -3), (30, 0), (40, 0), (60, 0)]
TRACK = Track.of("pond", GROUND, zones=[POND, BREEZE])


@pytest.mark.parametrize(
    "edit",
    [
        lambda track: edits.with_stroke(track, [(32, 1), (70, 2)]),
        lambda track: edits.with_point_at(track, 3, (15, -2)),
        lambda track: edits.without_point(track, 1),
        lambda track: edits.with_gap_toggled(track, 32, 33),
        lambda track: edits.with_bridge(track, 32, 33),
        lambda track: edits.with_obstacle(track, Obstacle.of("crate", 35)),
        lambda track: boxcar.track(track, grip=0.5),
        lambda track: boxcar.track(track, gaps=[5]),
    ],
)
def test_an_edit_keeps_the_zones(edit):
    edited = edit(TRACK)
    assert edited != TRACK
    assert edited.zones == (POND, BREEZE)


def test_a_zone_goes_with_the_last_of_the_ground_under_it():
    assert edits.without_point(TRACK, 7).zones == (POND,)


def test_a_cut_moves_the_zones_with_the_ground():
    assert edits.cut_out(TRACK, 5, 50).zones == (Water(5, 25, -1.5), Wind(37, 55, -6))
    assert edits.cut_out(TRACK, 5, 42).zones == (Water(5, 25, -1.5),)
    assert edits.cut_out(TRACK, 30, 60).zones == (Wind(12, 30, -6),)


def test_a_cut_cannot_start_under_water():
    with pytest.raises(boxcar.BoxCarError, match=r"under water; cut it before 10\.0 m or after"):
        edits.cut_out(TRACK, 20, 60)


def test_water_rises_and_falls_with_exaggerated_ground():
    assert edits.exaggerated(TRACK, 3).zones == (Water(10, 30, -1.5), BREEZE)


def test_a_dip_fills_from_bank_to_bank():
    assert edits.pool_at(TRACK, (20, -1.5)) == Water(12, 28, -1.5)


def test_a_gap_fills_from_wall_to_wall():
    assert edits.pool_at(edits.with_gap_toggled(TRACK, 32, 33), (35, -1)) == Water(30, 40, -1)


@pytest.mark.parametrize(("point", "why"), [((20, 0.5), "spill"), ((20, -4), "under the ground")])
def test_water_needs_a_dip(point, why):
    with pytest.raises(boxcar.BoxCarError, match=why):
        edits.pool_at(TRACK, point)


def test_a_script_gives_zones_as_a_file_does():
    water = {"kind": "water", "from": 110, "to": 130, "level": 6.5}
    raised = [(x + 100, y + 7) for x, y in GROUND]
    assert boxcar.track(raised, zones=[water]).zones == (POND,)
    wind = {"kind": "wind", "from": 42, "to": 60, "speed": -6}
    assert boxcar.track("lake", zones=[wind]).zones == (BREEZE,)
    assert boxcar.track("lake", zones=[]).zones == ()


@pytest.mark.parametrize(
    ("zones", "why"),
    [
        ({"kind": "wind"}, "zones are a list"),
        (5, "zones are a list"),
        ([{"kind": "lava"}], "water or wind"),
        ([{"kind": "wind", "from": 0, "to": 9}], 'no "speed"'),
        ([{"kind": "wind", "from": 0, "to": 9, "speed": 1}] * 2, "overlaps"),
    ],
)
def test_a_script_is_told_what_is_wrong_with_its_zones(zones, why):
    with pytest.raises(boxcar.BoxCarError, match=why):
        boxcar.track(GROUND, zones=zones)
