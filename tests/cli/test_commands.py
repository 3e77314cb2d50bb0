import csv
import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from boxcar.cli.main import COMMANDS
from boxcar.model.track.families import FAMILIES
from boxcar.storage import saves_folder
from tests.support import commands
from tests.support.cars import driven_buggy
from tests.support.commands import SHORT, as_json, refusal, succeed


def test_train_then_drive_gives_exactly_the_saved_result():
    trained = as_json("train", *SHORT, "--generations", 3, "--workers", 1)
    assert {"run", "drives", "simulated_seconds", "track_length", "seed"} < set(trained)
    assert Path(trained["champion"]).parts[:2] == ("replays", "runs")
    with Path(trained["run"], "history.csv").open() as history:
        assert [row["generation"] for row in csv.DictReader(history)] == ["0", "1", "2"]
    for car in (trained["champion"], succeed("code", trained["champion"])):
        driven = as_json("drive", car, "--starts", 3)
        assert all(driven[key] == trained[key] for key in ("distance", "time", "finished"))
        assert driven["reproduced"]
        assert {"outcome", "wheels", "finish_rate", "median_distance"} < set(driven)


def test_train_says_the_seed_and_how_to_watch_and_draws_a_bar_on_a_terminal():
    leader, follower = pty.openpty()
    arguments = ("train", *SHORT, "--generations", 3, "--workers", 1, "--out", "[b]my run")
    with commands.start(
        *arguments, stderr=follower, env=commands.environment(TERM="xterm")
    ) as process:
        said = process.stdout.read()
    assert "Seed " in said
    assert 'boxcar replay "[b]my run/champion.json"' in said
    assert "real time" in os.read(leader, 1 << 20).decode()


def test_drive_elsewhere_and_under_other_rules():
    driven = as_json(
        "drive", "classic", "--track", "Speedway:x", "--gravity", "Mars", "--save", "a.json"
    )
    assert (driven["track_length"], driven["reproduced"]) == (500, None)
    assert as_json("drive", "a.json") == driven | {"reproduced": True}


def test_foreign_scores_are_driven_again_and_the_difference_is_named():
    path = saves_folder.keep(driven_buggy("[red]<b>Cheat"))
    honest = json.loads(path.read_text())
    forged = honest | {"pymunk": "6.0", "outcome": honest["outcome"] | {"distance": 999.0}}
    path.write_text(json.dumps(forged))
    (path.parent / "broken.json").write_text("{")
    assert "What differs: pymunk 6.0, here 7.4" in succeed("drive", path)
    [board] = as_json("champions", "--track", "classic,length=30")["boards"]
    assert [car["distance"] for car in board["champions"]] == [honest["outcome"]["distance"]]
    saves_folder.keep(driven_buggy(gravity=5))
    listing = commands.run("champions", "--track", "classic,length=30")
    assert listing.stdout.count("classic:1,length=30 (") == 2
    assert "[red]<b>Cheat" in listing.stdout
    assert "broken.json" in listing.stderr


def test_track_lists_describes_and_writes():
    assert [family["name"] for family in as_json("track")["families"]] == list(FAMILIES)
    described = as_json("track", "jumps:word", "--length", 300, "--out", "t.csv")
    assert as_json("track", "t.csv") == described | {"name": "t.csv"}
    assert "already exists" in refusal("track", "hills", "--out", "t.csv")


def test_compare_writes_a_table_a_plot_and_a_csv_that_stays_text():
    Path("=$\\bad{$.toml").write_text('selection = "rank"\npopulation = 6\n')
    table = succeed(
        "compare",
        "random",
        "=$\\bad{$.toml",
        "--seeds",
        2,
        "--drives",
        64,
        "--length",
        20,
        "--out",
        "out",
    )
    assert "95% interval" in table
    with Path("out/comparison.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["search"] for row in rows} == {"random", "'=$\\bad{$.toml"}
    assert len({row["track"] for row in rows}) == 2
    # A generation and its champion's trials take 37 drives for one, and 11 for the other.
    assert [row["drives"] for row in rows] == ["64"] * 2 + ["16", "32", "64"] * 2
    assert Path("out/comparison.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("train --population 1", "population must be between"),
        ("train --generations soon", "generations"),
        ("train --workers 0", "workers"),
        ("train --search best", "dependable"),
        ("train --gravity pluto", "jupiter"),
        ("train --track lava", "gauntlet"),
        ("train --car classic --wheels 4", "two wheel slots"),
        ("train --config nowhere.toml", "nowhere.toml"),
        ("train --resume nowhere", "holds no run"),
        ("train --sead 1", "--seed"),
        ("drive nowhere.json", "nowhere.json"),
        ("drive empty.json", "empty"),
        ("drive cut.json", "cut off"),
        ("drive foreign.json", "not a boxcar champion"),
        ("drive classic --track cut.json", "cut.json"),
        ("code picture.png", "UTF-8"),
        ("report .", "holds no run"),
        ("replay classic --export a.avi", ".gif"),
        ("compare random --drives 20", "one generation of random takes 32 drives"),
        ("compare --out empty.json/out", "cannot write empty.json"),
        ("compare lucky", "no config file or search"),
        ("lesson picture --image foreign.json", "as a picture"),
        ("play", "no display"),
        ("replay classic", "no display"),
        ("lesson faces", "no display"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing_behind(arguments, cause):
    files = {
        "empty.json": b"",
        "cut.json": saves_folder.shipped()["classic"].read_bytes()[:2000],
        "foreign.json": b'{"name": "left-pad"}',
        "picture.png": b"\x89PNG\r\n\x1a\n\0\0\xff",
    }
    for name, content in files.items():
        Path(name).write_bytes(content)
    assert cause in refusal(*arguments.split())
    assert {path.name for path in Path().iterdir()} == set(files)


def test_with_no_display_the_bare_command_says_so_and_trains():
    with commands.start() as process:
        assert "no display" in process.stderr.readline()
        assert any(", best " in line for line in process.stderr)
        process.terminate()
        process.communicate()
    assert list(Path("replays/runs").glob("*/champion.json"))


def test_help_lists_every_command_without_importing_the_heavy_parts():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "boxcar", "--help"],
        capture_output=True,
        text=True,
    )
    assert all(name in result.stdout for name in COMMANDS)
    assert not any(name in result.stderr for name in ("numpy", "pygame", "pydantic", "pymunk"))
    assert "tournament: The best of a few" in succeed("train", "--help")
