import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxcar.errors import BoxCarError
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.obstacles import Obstacle
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import MAX_POINTS, Track
from boxcar.storage.lookup import find_track
from boxcar.storage.track_file import save_track

POINTS = [[0, 0], [10.5, -1.25], [1200, 3]]


def read(content):
    Path("t.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return find_track("t.csv")


@pytest.mark.parametrize(
    "text",
    [
        "0,0\n10.5,-1.25\n1200,3",
        "\ufeffx,y\r\n0,0\r\n\r\n10.5,-1.25\r\n,\r\n1200,3\r\n",
        "My track, drawn 2024\n\nX (m), Y (m)\n0, 0\n10.5, -1.25\n1200, 3\n",
        "Route 66\n0,0\n10.5,-1.25\n1200,3",
        "sep=;\nx;y\n0;0\n10,5;-1,25\n1.200;3\n",
        "0;0;\n10,5;−1,25;\n1 200;3;\n",
        "x\ty\n0\t0\n10,5\t-1,25\n1200\t3\n",
        "# made by a script\n0   0\n1.05e1  -1.25\n1200 3\n",
        '"x","y"\n"0","0"\n"10,5","-1,25"\n"1200","3"\n',
        'x,y\n0,0\n10.5,-1.25\n"1,200",3\n',
        "id,y,x,note\n1,0,0,start\n2,-1.25,10.5,\n3,3,1200,end\n",
        "x,y\nm,m\n0,0\n10.5,-1.25\n1200,3\n",
        ",0,0\n,10.5,-1.25\n,1200,3\n",
        "Höhenprofil\nx;y\n0;0\n10,5;-1,25\n1200;3\n".encode("cp1252"),
        "x;y\n0;0\n10,5;-1,25\n1\xa0200;3\n".encode("cp1252"),
        "x\ty\r\n0\t0\r\n10.5\t-1.25\r\n1200\t3\r\n".encode("utf-16"),
        "[My track]\nx,y\n0,0\n10.5,-1.25\n1200,3\n",
        "#,x,y\n1,0,0\n2,10.5,-1.25\n3,1200,3\n",
        "Elev,Dist\n100,0\n98.75,10.5\n103,1200\n",
        "x,y,z\n0,0,0\n10.5,-1.25,0\n1200,3,0\n",
        "Distance, elevation profile\nx,z\n0,0\n10.5,-1.25\n1200,3\n",
        "########\nx,y\n0,0\n# steep\n10.5,-1.25\n1200,3\n",
        json.dumps({"points": POINTS, "author": "me", "units": "m"}),
        json.dumps(POINTS),
        f"```json\r\n{POINTS}\r\n```\r\n",
        json.dumps([{"X": x, "Y": y} for x, y in POINTS], indent=2),
        "\ufeff" + json.dumps({"Points": POINTS}),
    ],
)
def test_files_as_people_save_them(text):
    assert read(text).points.tolist() == POINTS


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "empty"),
        ("x,y\n1,2\n", "line 2: this is the only point"),
        ("x,y\n0,0\n5,abc\n9,0\n", "line 3: 'abc' is not a number"),
        ("0,o\n5,1\n9,0\n", "line 1: 'o' is not a number"),
        ("x,y\n#N/A,0\n5,1\n9,0\n", "line 2: '#N/A'"),
        ("0,0\n5,nan\n9,0\n", "line 2: 'nan'"),
        ("0,0\n5,1e999\n", "line 2: 1e999 is too large"),
        ("0,0\n5\n9,0\n", "line 2: a value is missing"),
        ("0,0\n10,5,1,25\n", "line 2: more values than columns"),
        ("0;0\n1,200;3\n", "line 2: 1,200 could be a decimal or thousands"),
        ("0;0\n1,5;2.5\n", "line 2: '2.5'"),
        ("dear diary", "no points"),
        ("0,0\n9,0".encode("utf-16")[:-1], "UTF-16 text is damaged"),
        ("x (px),y (px)\n0,400\n200,380\n", "line 1: 'px' .* not a unit of length"),
        ("x,y\npx,px\n0,400\n200,380\n", "'px' .* not a unit of length"),
        ("x (100 m),y\n0,0\n9,0\n", "unit of the column 'x .100 m.' is unclear"),
        ("x (km),y\nm,m\n0,0\n9,0\n", "unit of the column .* is unclear"),
        ("Distance,Elevation gain\n0,0\n9,4\n", "'gain'"),
        ("Time,Speed\n0,0\n9,4\n", "line 1: the columns 'Time', 'Speed' are not understood"),
        ("Profile (km)\n0,0\n9,4\n", "line 1: .*'Profile .km.'"),
        ("x,y,z\n0,0,12\n20,60,14\n", "which column is the height"),
        ("x,y,elevation\n0,0,12\n20,60,14\n", "both 'y' and 'elevation'"),
        ("x,y,gripp\n0,0,1\n9,0,1\n", "'gripp' .* name it grip"),
        ("x\ty\n0\t0\n500\t3\n1.000\t10\n", "line 4: 1.000 could be a decimal or thousands"),
        ("x,y\n0,0\n20,3\n########,10\n60,0\n", "line 4: '########'"),
        ("0,0\n60,0\n60,5\n", "line 3: a 5 m wall stands on the finish line"),
        ("0,0\n10,1\n100,2\n20,3\n30,1\n40,0\n", "line 5: the ground crosses itself"),
        ("x,y,part\n0,0,\n60,0,\n20,-9,roof\n30,-9,roof\n", "line 4: this roof is below"),
        ('{"points": [[0, 0], [9, 0]], "roofs": [[[2, -5], [4, -5]]]}', "roof 1, point 1"),
        ('{"points": [[0, 0], [9, 0], [20, 0]], "gap": [1]}', "'gap'; did you mean gaps"),
        ('{"points": [[0, 0], [9, 0]], "friction": 0.1}', "did you mean grip"),
        ('{"points": [[0, 0], [9, 0]], "units": "km"}', "in metres"),
        ('[{"x": 0, "y": 0, "z": 1}, {"x": 9, "y": 0, "z": 5}]', "point 1: .* not z"),
        ('[[0, 0], [1, "two"]]', "point 2"),
        ("[[0, 0], [NaN, 0]]", "point 2"),
        ("[[0, 0],\n[9, 0]", "line 2"),
        ("[[0, 0]]", "two or more"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ('{"kind": "boxcar track", "format": 99}', "newer"),
    ],
)
def test_bad_files_name_the_line_and_the_cause(text, complaint):
    with pytest.raises(BoxCarError, match=complaint):
        read(text)


@pytest.mark.parametrize(
    ("header", "end"),
    [
        ("Distance (km),Elevation (m)", [2000, 10]),
        ("x (ft),y (ft)", [0.6096 * 10, 3.048]),
        ("dist_km,ele_ft", [2000, 3.048]),
        ("distanceKm,heightM", [2000, 10]),
        ("Distance in miles,Altitude [feet]", [3218.688, 3.048]),
        ("X / KM,Y / CM", [2000, 0.1]),
        ("x,y\n[km],[in]", [2000, 0.254]),
        ("# distance (kilometres), height (yd)", [2000, 9.144]),
        ("Entfernung (km),Höhe (m)", [2000, 10]),
    ],
)
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_units_that_a_header_names_are_converted(header, end, separator):
    text = f"{header}\n0,0\n{20 if '(ft),' in header else 2},10\n".replace(",", separator)
    assert read(text).points[-1].tolist() == pytest.approx(end)


def test_units_and_friction_in_a_table_with_spaces():
    track = read("x (km)  y (m)  friction\n0 0 0.1\n2 10 0.1\n")
    assert (track.points[-1].tolist(), track.grip.tolist()) == ([2000, 10], [0.1])


def test_overhangs_and_small_knots_are_accepted_and_so_is_whatever_boxcar_saved():
    assert read("0,0\n40,-20\n60,-20\n50,-17\n51,-16\n90,-16\n").length == 90
    assert read("0,0\n10,0\n11,1\n10,1\n11,0\n30,0\n").length == 30
    walled = Track.of("walled", [(0, 0), (60, 0), (60, 5)], roofs=[[(5, -9), (9, -9)]])
    save_track(walled, Path("walled.json"))
    assert find_track("walled.json") == walled
    with pytest.raises(BoxCarError, match="could not be read back"):
        save_track(walled, Path("walled.csv"))


def test_an_edited_export_is_the_users_own_track():
    save_track(generate(Recipe("hills")), Path("t.json"))
    assert find_track("t.json").family == "hills"
    data = json.loads(Path("t.json").read_text())
    data["points"][5][1] += 1
    edited = read(json.dumps(data))
    assert (edited.family, edited.name) == ("", "edited hills:1")


def test_the_limit_on_points():
    rows = [f"{x},0" for x in range(MAX_POINTS + 1)]
    assert len(read("\n".join(rows[:100_000])).points) == 100_000
    with pytest.raises(BoxCarError, match=f"line {MAX_POINTS + 1}: .* at most 250,000"):
        read("\n".join(rows))


@pytest.mark.parametrize("suffix", [".csv", ".json"])
@pytest.mark.parametrize("family", FAMILIES)
def test_written_tracks_keep_gaps_roofs_and_grip(family, suffix):
    track = generate(Recipe(family))
    if suffix == ".csv":
        track = track.with_zones([])  # a table refuses them
    save_track(track, Path("t" + suffix))
    assert find_track("t" + suffix) == track


@given(st.text('0123456789,;.\t\n -e"xy[]{}:', max_size=40))
def test_any_text_gives_a_track_or_a_complaint(text):
    try:
        assert read(text).length >= 1
    except BoxCarError as error:
        assert "\n" not in str(error)


def test_obstacles_as_people_type_them():
    table = read("x;y;part;size\n100;0;;\n130;0;;\n110;;See-saw;\n120,5;;crate;1,5\n")
    listed = [{"kind": "seesaw", "x": 10}, {"kind": "Crate", "x": 20.5, "size": 1.5}]
    assert table == read(json.dumps({"points": [[0, 0], [30, 0]], "obstacles": listed}))
    assert table.obstacles == (Obstacle("seesaw", 10, 8), Obstacle("crate", 20.5, 1.5))
