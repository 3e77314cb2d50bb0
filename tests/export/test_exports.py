from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import imageio_ffmpeg
import pytest
from PIL import Image, ImageChops

import boxcar
from boxcar.export.report import write_report
from boxcar.game.ui.progress_chart import progress_lines
from boxcar.runs.opening import read_run
from boxcar.storage import saves_folder
from tests.support.cars import driven_buggy
from tests.support.commands import succeed

HOSTILE = "<script>alert(1)</script> {{ 7*7 }} $\\x$"


@pytest.fixture
def car():
    return saves_folder.keep(driven_buggy(time_limit=2))


@pytest.fixture
def run():
    Path("t.csv").write_text("0,0\n20,1\n")
    track = replace(boxcar.track("t.csv"), name=HOSTILE)
    boxcar.evolve(track, population=6, seed=1, generations=3, workers=1, out="run")
    return Path("run")


def test_a_gif_moves_and_plays_in_real_time(car):
    succeed("replay", car, "--export", "a.gif")
    with Image.open("a.gif") as gif:
        first = gif.convert("RGB")
        gif.seek(40)
        assert (gif.n_frames, gif.info["duration"], gif.info["loop"]) == (110, 40, 0)
        assert ImageChops.difference(first, gif.convert("RGB")).getbbox()


def test_a_race_as_video_and_as_a_picture(car):
    for name in ("a.mp4", "a.png"):
        succeed("replay", car, "ice", "--export", name)
    assert imageio_ffmpeg.count_frames_and_secs("a.mp4")[0] == 220
    with Image.open("a.png") as picture:
        assert picture.size == (1280, 720)
        assert len(picture.getcolors(1 << 24)) > 500


def test_a_time_lapse_of_a_run(run):
    succeed("replay", run, "--export", "a.gif")
    with Image.open("a.gif") as gif:
        assert 25 < gif.n_frames < 3 * 100


def test_the_report_is_self_contained_and_names_stay_text(run):
    boxcar.save(replace(boxcar.load(run), name=HOSTILE), run / "champion.json", overwrite=True)
    write_report(run, Path("report.html"))
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed(Path("report.html").read_text(encoding="utf-8"))
    sources = [value for _, pairs in tags for key, value in pairs if key in ("src", "href")]
    assert len(sources) >= 4
    assert all(source.startswith("data:image/png") for source in sources)
    assert "script" not in dict(tags)
    assert HOSTILE in texts
    assert any(text.startswith("boxcar train --seed 1") for text in texts)


def test_charts_keep_climbing_after_the_first_finish():
    boxcar.evolve(length=40, seed=1, generations=14, workers=1, out="run")
    run_record = read_run(Path("run"))
    records = run_record.records_before(13, including=True)
    [best, *_], scale = progress_lines(run_record, range(14))
    finishing = [g.number for g in run_record.history if g.finishers]
    fastest = min(g.outcome.time for g in run_record.history if g.finishers)
    assert (records[-1].time, scale[1], best.shares.max()) == (fastest, f"{fastest:.1f} s", 1)
    assert best.shares[finishing[-1]] > best.shares[finishing[0]] + 0.3
    write_report(Path("run"), Path("report.html"))
    assert f"{fastest:.2f} s</b><small>the fastest" in Path("report.html").read_text(
        encoding="utf-8"
    )
