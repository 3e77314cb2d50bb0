import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxcar.errors import BoxCarError
from boxcar.model.recipe import Recipe, generate
from boxcar.model.terrain import FAMILIES
from boxcar.model.track import MAX_POINTS
from boxcar.storage.tracks import find_track, save_track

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
        json.dumps(POINTS),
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
        ("0,0\n9,0".encode("utf-16"), "UTF-8"),
        ('[[0, 0], [1, "two"]]', "point 2"),
        ("[[0, 0], [NaN, 0]]", "point 2"),
        ("[[0, 0],\n[9, 0]", "line 2"),
        ("[[0, 0]]", "two or more"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ('{"kind": "boxcar track", "format": 2}', "newer"),
    ],
)
def test_bad_files_name_the_line_and_the_cause(text, complaint):
    with pytest.raises(BoxCarError, match=complaint):
        read(text)


def test_the_limit_on_points():
    rows = [f"{x},0" for x in range(MAX_POINTS + 1)]
    assert len(read("\n".join(rows[:100_000])).points) == 100_000
    with pytest.raises(BoxCarError, match=f"line {MAX_POINTS + 1}: .* at most 250,000"):
        read("\n".join(rows))


@pytest.mark.parametrize("suffix", [".csv", ".json"])
@pytest.mark.parametrize("family", FAMILIES)
def test_written_tracks_keep_gaps_roofs_and_grip(family, suffix):
    track = generate(Recipe(family))
    save_track(track, Path("t" + suffix))
    assert find_track("t" + suffix) == track


@given(st.text('0123456789,;.\t\n -e"xy[]{}:', max_size=40))
def test_any_text_gives_a_track_or_a_complaint(text):
    try:
        assert read(text).length >= 1
    except BoxCarError as error:
        assert "\n" not in str(error)
