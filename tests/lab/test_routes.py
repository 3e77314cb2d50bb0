from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import boxcar
from boxcar.model.track.families import FAMILIES
from tests.support import commands

STEP = 100.08  # m in 0.0009 degrees of latitude


def gpx(*segments):
    def point(north, height):
        elevation = "" if height is None else f"<ele>{height}</ele>"
        return f'<trkpt lat="{51.2345 + 0.0009 * north}" lon="7.6543">{elevation}</trkpt>'

    body = "".join(f"<trkseg>{''.join(point(*p) for p in each)}</trkseg>" for each in segments)
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">'
    Path("walk.gpx").write_text(f"{head}<trk><name>Home</name>{body}</trk></gpx>")
    return "walk.gpx"


@pytest.mark.parametrize(
    "text",
    [
        "Latitude,Longitude,Elevation,Bearing\n60,8,100,0\n60,8.0018,104,0\n60,8.0036,101,0",
        "Ride\nEle (ft);Lng;Lat\n328,08;8,000;60,000\n341,21;8,0018;60,000\n331,36;8,0036;60,000",
    ],
)
def test_a_table_of_coordinates(text):
    Path("t.csv").write_text(text)
    assert boxcar.track("t.csv").points == approx(
        np.array([(0, 0), (STEP, 4), (2 * STEP, 1)]), abs=0.02
    )


def test_standing_still_pauses_and_missing_heights_are_mended_and_named():
    path = gpx([(0, 100), (0.001, 107), (0, 95), (1, None), (2, 104)], [(50, 300), (51, 301)])
    with pytest.warns(UserWarning) as notes:
        track = boxcar.track(path)
    assert track.points == approx(
        np.array([(0, 0), (STEP, 2), (2 * STEP, 4), (3 * STEP, 5)]), abs=0.02
    )
    assert [str(note.message) for note in notes] == [
        "BoxCar left out 2 points that hardly moved, joined 2 segments, "
        "took out 1 jump (4,804 m), filled in 1 missing height"
    ]


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([(0, None), (1, None)], "no elevations"),
        ([(0, 1), (0, 2)], "no two points"),
        ([], "no track or route"),
        ([(0, 1), (99_999, 1)], "no latitude"),
    ],
)
def test_a_route_that_gives_no_track_says_why(points, cause):
    with pytest.raises(boxcar.BoxCarError, match=cause):
        boxcar.track(gpx(points))


def test_a_stretch_is_cut_out_and_nothing_made_on_it_holds_coordinates():
    path = gpx([(0, 500), (1, 504), (2, 501)])
    result = commands.run(
        "track", path, "--from", 50, "--to", 80, "--exaggerate", 3, "--out", "cut.csv"
    )
    assert ("Cut out 50 to 80 m" in result.stderr, "heights by 3" in result.stderr) == (True, True)
    assert boxcar.track("cut.csv").points == approx(np.array([(0, 0), (30, 3.6)]), abs=0.01)
    boxcar.evolve(path, population=4, generations=1, time_limit=2, workers=1, out="run")
    kept = "".join(file.read_text() for file in Path("run").rglob("*.json*"))
    assert not any(secret in kept for secret in ("51.23", "7.6543", "Home"))


@given(
    st.sampled_from([f for f in FAMILIES if f not in ("endless", "lake", "triathlon")]),
    st.floats(0, 0.6),
    st.floats(0.05, 0.4),
)
def test_a_cut_keeps_the_ground_that_it_covers(family, start, share):
    whole = boxcar.track(family)
    left, right = start * whole.length, (start + share) * whole.length
    cut = boxcar.track(whole, stretch=(left, right), exaggerate=2)
    inside = whole.points[(whole.points[:, 0] > left + 1e-3) & (whole.points[:, 0] < right - 1e-3)]
    kept = cut.points[(cut.points[:, 0] > 1e-3) & (cut.points[:, 0] < cut.length - 1e-3)]
    assert cut.length == approx(right - left, abs=1e-3)
    assert np.diff(kept, axis=0) == approx(np.diff(inside, axis=0) * (1, 2), abs=1e-3)
