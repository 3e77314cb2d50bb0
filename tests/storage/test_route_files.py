import json
from pathlib import Path

import pytest
from pytest import approx

import boxcar
from boxcar.errors import BoxCarError
from boxcar.storage.track_file import parse_track
from tests.support import commands
from tests.support.routes import HEIGHT, gpx_text, recorded, ride

PLAIN = gpx_text(ride(200, speed=10, ground=lambda along: 100 + along / 20))
NAMESPACE = 'xmlns="http://www.topografix.com/GPX/1/1"'


def prefixed(text):
    text = text.replace("<", "<g:").replace("<g:/", "</g:")
    return text.replace("xmlns=", "xmlns:g=")


FLAWS = {
    "prefix": prefixed(PLAIN),
    "namespace again": PLAIN.replace("<trk>", f"<trk {NAMESPACE}>"),
    "undeclared prefix": PLAIN.replace("</ele>", "</ele><extensions><x:ele>9</x:ele></extensions>"),
    "unknown values": PLAIN.replace("</ele>", "</ele><fix>3D</fix><sat>many</sat>"),
    "unknown times": PLAIN.replace("<time>", "<time>about "),
    "empty waypoint": PLAIN.replace("<trk>", '<wpt lat="" lon=""/><trk>'),
    "no position": PLAIN.replace("<trkseg>", "<trkseg><trkpt><ele>3</ele></trkpt>"),
    "lost": PLAIN.replace("<trkseg>", "<trkseg>" + '<trkpt lat="0" lon="0"/>' * 50),
    "off the Earth": PLAIN.replace("<trkseg>", '<trkseg><trkpt lat="180" lon="180"/>'),
    "long comment": f"\n<?xml version='1.0' encoding='UTF-16'?><!--{'é' * 5000}-->{PLAIN}",
}


@pytest.mark.parametrize("text", FLAWS.values(), ids=FLAWS)
def test_what_a_track_does_not_need_cannot_spoil_it(text):
    assert parse_track("a", text).points == approx(parse_track("a", PLAIN).points)


FAR_POINTS = [f'<trkpt lat="1" lon="{index / 1000}"/>' for index in range(5002)]
FAR_SEGMENTS = "</trkseg><trkseg>".join(FAR_POINTS)
REFUSALS = {
    "over 5,000 jumps": PLAIN.replace("</trkseg>", f"{FAR_SEGMENTS}</trkseg>"),
    "no elevations": gpx_text(ride(ground=lambda along: along * float("nan"))),
    "no elevations between": gpx_text(ride(ground=lambda along: along + 50_000)),
    "no column named elevation": "lat,lon\n50,4\n50.1,4",
    "cut off": PLAIN[:-30],
    "entities": '<!DOCTYPE gpx [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><gpx>&b;</gpx>',
    "nested too deeply": "<gpx>" + "<a>" * 100_000,
    "KML files; export it as GPX": '<?xml version="1.0"?><kml><Placemark/></kml>',
    "TCX files; export it as GPX": "<TrainingCenterDatabase></TrainingCenterDatabase>",
    "GeoJSON files; export it as GPX": '{"type": "LineString", "coordinates": [[1, 2, 3]]}',
    "decimal or thousands": "lat;lon;ele\n50.5;4.5;200,125\n50.501;4.5;201,125",
}


@pytest.mark.parametrize(("cause", "text"), REFUSALS.items(), ids=REFUSALS)
def test_a_refusal_names_its_cause(cause, text):
    with pytest.raises(BoxCarError, match=cause):
        parse_track("a", text)


def test_a_binary_format_is_named():
    Path("ride.FIT").write_bytes(b"\x0e\x10\0\0\0\0\0\0.FIT\0\0")
    with pytest.raises(BoxCarError, match="FIT files; export it as GPX"):
        boxcar.track("ride.FIT")


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("lat,lon,ele,distance\n50,4,200,0\n50.02,4,210,2.2", (2223.9, 10)),
        ("lat,lon,ele,distance (km)\n50,4,200,0\n50.02,4,210,2.5", (2500, 10)),
        ("lat;lon;ele\n50.0;4.0;200,5\n50.02;4.0;210,125", (2223.9, 9.625)),
        ("lat;lon;ele\n50,0;4,0;200.5\n50,02;4,0;210.125", (2223.9, 9.625)),
        ("lat,lon,ele\n50,4,200\n,,205\n50.01,4,NaN\n50.02,4,210", (2223.9, 10)),
    ],
)
def test_tables_of_coordinates(text, end):
    assert parse_track("a", text).points[-1] == approx(end, abs=0.01)


def test_heights_are_mended_in_a_table_that_measures_its_own_distance():
    rows = [f"50,4,{260 if index == 9 else 200},{10 * index}" for index in range(20)]
    track = parse_track("a", "\n".join(["lat,lon,ele,distance (m)", *rows]))
    assert track.length == 190
    assert not track.points[:, 1].any()


def test_raw_heights_are_the_files_own():
    route = recorded(ride(300))
    route[20, HEIGHT] += 40
    Path("ride.gpx").write_text(gpx_text(route))
    raw = boxcar.track("ride.gpx", raw_heights=True)
    assert raw.points[:, 1] == approx(route[:, HEIGHT] - route[0, HEIGHT], abs=0.011)
    assert json.loads(commands.run("track", "ride.gpx", "--raw-heights", "--json").stdout) == {
        **json.loads(commands.run("track", "ride.gpx", "--json").stdout),
        "lowest": raw.points[:, 1].min(),
        "highest": raw.points[:, 1].max(),
        "id": raw.digest,
    }
    assert commands.run("track", "ride.gpx").stderr.count("Note:") == 1


@pytest.mark.parametrize("source", ["hills", "drawn.csv", "drawn.json", [(0, 0), (9, 0)]])
def test_raw_heights_are_refused_for_what_is_no_route(source):
    Path("drawn.csv").write_text("0,0\n9,0")
    Path("drawn.json").write_text("[[0, 0], [9, 0]]")
    with pytest.raises(BoxCarError, match="raw heights are for"):
        boxcar.track(source, raw_heights=True)


def test_a_run_and_its_champion_keep_their_ground_unmended():
    Path("ride.gpx").write_text(gpx_text(recorded(ride(300))))
    raw = boxcar.track("ride.gpx", raw_heights=True)
    boxcar.evolve(raw, population=4, generations=1, time_limit=2, workers=1, out="run")
    resumed = boxcar.evolve(resume="run", generations=2, workers=1)
    assert resumed.champion.track == raw
    assert boxcar.track("run") == raw
