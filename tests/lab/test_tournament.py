import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from pytest import approx

import boxcar
from boxcar.storage.entry_list import read_entries
from boxcar.training.starts import fresh_starts
from tests.support import commands
from tests.support.cars import driven_buggy, with_spec

ICE, HILLS = (boxcar.share_code(boxcar.load(name)) for name in ("ice", "hills"))


def test_a_forms_table_is_ranked_under_one_set_of_rules():
    moon = driven_buggy(gravity=1.62)
    rows = [
        ("Timestamp", "Email Address", "Your name", "Car name", "Paste your code"),
        ("1/2/2027 9:00:01", "a@example.org", "=1+1", "Zoom", f"here it is: {HILLS}"),
        ("1/2/2027 9:00:02", "b@example.org", "Zoë, B", "", f"{ICE[:60]}\n{ICE[60:]}"),
        ("1/2/2027 9:00:03", "c@example.org", "Cut", "", ICE[:-9]),
        ("1/2/2027 9:00:04", "d@example.org", "Forgot", "", "sorry"),
        ("1/2/2027 9:00:05", "e@example.org", "Copy", "", HILLS),
        ("1/2/2027 9:00:06", "e@example.org", "Copy", "", boxcar.share_code(moon)),
    ]
    with Path("form.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    flags = (
        "--track",
        "hills",
        "--track",
        "rubble",
        "--length",
        40,
        "--starts",
        3,
        "--out",
        "out.csv",
    )
    result = commands.run(
        "tournament", "form.csv", "lost.json", *flags, "--export", "race.png", "--json"
    )
    printed = json.loads(result.stdout)
    places = {place["name"]: place for place in printed["ranking"]}
    assert set(places) == {"=1+1", "Zoë, B", "Copy", "Copy 2"}
    assert places["=1+1"]["rank"] == places["Copy"]["rank"]
    hills = boxcar.track("hills", length=40)
    on_earth = [
        boxcar.drive(moon, hills, boxcar.Rules(), nudge).score() / 40
        for _, nudge in fresh_starts((hills,), 3)
    ]
    assert places["Copy 2"]["track_scores"][0] == approx(sum(on_earth) / 3)
    assert [bad["entry"] for bad in printed["bad_entries"]] == [
        "form.csv row 4 (Cut)",
        "form.csv row 5 (Forgot)",
        "lost.json",
    ]
    assert "damaged or cut off" in result.stderr
    names = [
        row["name"] for row in csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    ]
    assert (len(names), "'=1+1" in names, "Zoë, B" in names) == (7, True, True)
    with Image.open("race.png") as picture:
        assert picture.size == (1280, 720)


@pytest.mark.parametrize(
    "text",
    [
        f"Ann Lee,{ICE}\nBo,{HILLS}",
        f"Class 7b\n\nCODE;NAME\n{ICE};Ann Lee\n;\n{HILLS};Bo\n",
        f"Team names\nID\tFirst name\tLast name\tCode\n1\tAnn\tLee\t{ICE}\n2\tBo\t\t{HILLS}",
        f"2027-01-02 10:00,Ann Lee,{ICE}\n2027-01-02 10:01,Bo,{HILLS}",
        f"Zeitstempel,Wer bist du?,Auto\n2.1.2027,Ann Lee,{ICE}\n2.1.2027,Bo,{HILLS}",
    ],
    ids=range(5),
)
def test_tables_as_people_save_them(text):
    Path("t.csv").write_text(text, encoding="utf-16")
    entries = read_entries(["t.csv"]).entries
    found = [(entry.name, entry.car.track.family) for entry in entries]
    assert found == [("Ann Lee", "ice"), ("Bo", "hills")]


def test_a_folder_and_a_table_whose_names_are_unclear():
    boxcar.save(driven_buggy(), "in/buggy.json")
    Path("in/code.txt").write_text(ICE)
    Path("in/notes.txt").write_text("remember the milk")
    Path("in/two.csv").write_text(f"Ann,Rocket,{ICE}")
    entries = read_entries(["in"]).entries
    cars, bad = entries[:2], entries[2:]
    assert [car.name for car in cars] == ["Buggy", boxcar.load("ice").name]
    assert ["no car code" in bad[0].cause, "which column" in bad[1].cause] == [True, True]
    refused = commands.run("tournament", "in/notes.txt")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)


def test_results_carry_each_rows_cells_and_mark_identical_cars():
    ice = boxcar.load("ice")
    repainted = replace(ice.genome, paint=bytes(len(ice.genome.paint)))
    rows = [
        ("Name", "Tutor's name", "Score", "Code", "=Remark"),
        ("Ida", "Mr Roy", "007", ICE, "two\nlines"),
        (),
        ("Jo", "Mr Roy", "", "later", "@home"),
        ("Kit", "[bold]Mr[/] Roy", "3", HILLS, "=1+1"),
        ("Lou", "Mr\x1b[2JRoy", "4", boxcar.share_code(with_spec(ice, car=repainted)), ""),
    ]
    with Path("form.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    command = ("tournament", "form.csv", "--starts", 1, "--length", 30, "--workers", 1)

    printed = commands.as_json(*command)
    ranked = {place["name"]: place for place in printed["ranking"]}
    marks = {name: (place["row"], place["same_car"]) for name, place in ranked.items()}
    assert marks == {"Ida": (2, 1), "Kit": (5, None), "Lou": (6, 1)}
    assert ranked["Ida"]["columns"] == {
        "Name": "Ida",
        "Tutor's name": "Mr Roy",
        "Score": "007",
        "=Remark": "two\nlines",
    }
    [bad] = printed["bad_entries"]
    assert (bad["name"], bad["row"], bad["columns"]["=Remark"]) == ("Jo", 4, "@home")

    with Path(printed["csv"]).open(newline="") as file:
        written = {row["name"]: row for row in csv.DictReader(file)}
    wanted = ("row", "same_car", "Score (entry)", "'=Remark")
    assert {name: [row[key] for key in wanted] for name, row in written.items()} == {
        "Ida": ["2", "1", "007", "two\nlines"],
        "Jo": ["4", "", "", "'@home"],
        "Kit": ["5", "", "3", "'=1+1"],
        "Lou": ["6", "1", "4", ""],
    }

    shown = commands.run(*command, "--name-column", "name", "--name-column", "Score")
    assert 'the names are from "Name" and "Score"' in shown.stderr
    [kit] = [line for line in shown.stdout.splitlines() if "Kit 3" in line]
    assert kit.split()[-6:] == ["5", "Kit", "[bold]Mr[/]", "Roy", "3", "=1+1"]
    assert "\x1b" not in shown.stdout


def test_a_class_is_not_left_out_for_want_of_a_heading():
    Path("form.csv").write_text(f"Alias,Tutor's name,Code\nIda,Mr Roy,{ICE}")
    line = commands.refusal("tournament", "form.csv", "ice")
    assert line.endswith('--name-column, twice to join two: A "Alias", B "Tutor\'s name"')


def test_a_name_column_needs_a_table():
    assert "no table was read" in commands.refusal("tournament", "ice", "--name-column", "Name")
