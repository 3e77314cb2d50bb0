"""Runs whose files were edited, converted, damaged or held open by another program."""

import json
from pathlib import Path

import pytest

import boxcar
from boxcar.export.film import film_of_run
from boxcar.model.champion import Check
from boxcar.runs.opening import read_run
from boxcar.training import run as run_module
from tests.support import commands
from tests.support.cars import with_measured
from tests.support.commands import as_json, refusal, results, succeed

SMALL = {"length": 30, "population": 6, "seed": 3, "workers": 1}
RESUME = "train", "--resume", "run", "--workers", 1, "--generations"
CHAMPION, LOG, TABLE = (
    Path("run", n) for n in ("champion.json", "generations.jsonl", "history.csv")
)


@pytest.fixture(autouse=True)
def first(_own_folder):
    return boxcar.evolve(**SMALL, generations=4, out="run")


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    boxcar.evolve(**SMALL, generations=7, out=folder)
    return results(folder)


def edit_champion(**fields):
    CHAMPION.write_text(json.dumps(json.loads(CHAMPION.read_text()) | fields))
    return CHAMPION.read_text()


def edit_log(number, edit):
    lines = LOG.read_text().splitlines(keepends=True)
    lines[number] = edit(lines[number])
    LOG.write_text("".join(lines))


def test_a_champion_from_a_newer_boxcar_stops_the_resume():
    newer = edit_champion(format=99)
    assert "newer BoxCar" in refusal(*RESUME, 7)
    assert CHAMPION.read_text() == newer


@pytest.mark.parametrize(
    "edit",
    [
        lambda: edit_champion(name="Mine"),
        lambda: edit_champion(genes=[0.5] * 31, checksum=None),
        lambda: edit_champion(genes=[0.5] * 31),
        lambda: CHAMPION.write_text("{ half an edit"),
        lambda: boxcar.save(boxcar.load("ice"), CHAMPION, overwrite=True),
    ],
)
def test_an_edited_champion_is_kept_beside_the_new_one(edit, expected):
    edit()
    edited = CHAMPION.read_text()
    with pytest.warns(UserWarning, match="kept as"):
        boxcar.evolve(resume="run", generations=7, workers=1)
    assert Path("run/champion-as-found.json").read_text() == edited
    assert (
        json.loads(CHAMPION.read_text())["genes"] == json.loads(expected["champion.json"])["genes"]
    )


def test_an_edit_during_training_is_kept_too():
    def edit(generation):
        edits.extend([edit_champion(name="Mine")] if generation.number == 5 else [])

    edits = []
    with pytest.warns(UserWarning, match="kept as"):
        boxcar.evolve(resume="run", generations=7, workers=1, on_generation=edit)
    assert [Path("run/champion-as-found.json").read_text()] == edits


@pytest.mark.parametrize("sealed", [False, True])
def test_edited_figures_are_believed_by_nothing(first, sealed):
    true = first.champion
    forged = true.outcome._replace(distance=987.0)
    if sealed:
        boxcar.save(
            with_measured(true, outcome=forged, nudged=Check(4321, 1, 987)),
            CHAMPION,
            overwrite=True,
        )
    else:
        nudged = {"starts": 4321, "finish_rate": 1, "median_distance": 987}
        edit_champion(outcome=forged._asdict(), nudged=nudged)
    succeed("report", "run", "--out", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert f"The champion {true.outcome}" in page
    assert "on 40 fresh" in page
    trained = as_json(*RESUME, 4)
    assert (trained["distance"], trained["finish_rate"]) == (
        true.outcome.distance,
        true.nudged.finish_rate,
    )


def test_windows_line_ends_and_a_byte_order_mark_do_no_harm(expected, recwarn):
    boxcar.evolve(resume="run", generations=5, workers=1)
    for path in Path("run").rglob("*.*"):
        if path.stat().st_size:
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert len(boxcar.evolve(resume="run", generations=7, workers=1).history) == 7
    assert boxcar.family_line("run")[0].parent is None
    assert {name: text.lstrip("\ufeff") for name, text in results("run").items()} == expected
    assert not recwarn


@pytest.mark.parametrize(
    ("number", "harm"),
    [(0, lambda line: line[:50] + "\n"), (1, lambda _: ""), (3, lambda line: line[:200])],
)
def test_a_damaged_line_costs_only_its_generation(number, harm, expected):
    edit_log(number, harm)
    for arguments in (("report", "run"), (*RESUME, 7)):
        result = commands.run(*arguments)
        assert result.returncode == 0, result.stderr
        assert f"damaged at generation {number}," in result.stderr
    assert "damaged at generation" in Path("run/report.html").read_text(encoding="utf-8")
    assert (TABLE.read_text(), CHAMPION.read_text()) == (
        expected["history.csv"],
        expected["champion.json"],
    )
    history = read_run(Path("run")).history
    assert [generation.number for generation in history] == [n for n in range(7) if n != number]


def test_a_run_with_no_log_left_goes_on(expected):
    LOG.unlink()
    TABLE.unlink()
    assert "no generations to read" in refusal("report", "run")
    with pytest.warns(UserWarning):
        assert len(boxcar.evolve(resume="run", generations=7, workers=1).history) == 3
    assert CHAMPION.read_text() == expected["champion.json"]
    succeed("report", "run")


def test_a_replay_that_is_not_the_recorded_drive_says_so(first):
    def claim_more(line):
        entry = json.loads(line)
        for outcome in ("champion_outcome", "outcome"):
            entry["generation"][outcome][1] += 1e-6
        return json.dumps(entry) + "\n"

    assert not any(shot.drives[0].caveat for shot in film_of_run(read_run(Path("run"))))
    for number in range(4):
        edit_log(number, claim_more)
    for arguments in (("replay", "run", "--export", "a.png"), ("report", "run")):
        notes = commands.run(*arguments).stderr
        assert "Not the recorded drive" in notes
        assert "was edited or damaged" in notes
    assert "Not the recorded drive" in Path("run/report.html").read_text(encoding="utf-8")


def holding_open(monkeypatch, name, is_held):
    """Windows refuses to replace a file while another program has it open."""

    def replace_unless_held(source, target):
        if Path(target).name == name and is_held():
            raise PermissionError(13, "Access is denied")
        return original(source, target)

    original = Path.replace
    monkeypatch.setattr(Path, "replace", replace_unless_held)


def test_a_spreadsheet_that_holds_the_table_stops_nothing(monkeypatch, expected):
    with monkeypatch.context() as patch, pytest.warns(UserWarning, match="history-latest.csv"):
        holding_open(patch, "history.csv", lambda: True)
        boxcar.evolve(resume="run", generations=7, workers=1)
    assert Path("run/history-latest.csv").read_text() == expected["history.csv"]
    boxcar.evolve(resume="run", generations=7, workers=1)
    assert (results("run"), Path("run/history-latest.csv").exists()) == (expected, False)


def test_a_reader_of_the_live_run_stops_nothing(monkeypatch, expected):
    refusals = iter([True] * 3)
    holding_open(monkeypatch, "checkpoint.json", lambda: next(refusals, False))
    boxcar.evolve(resume="run", generations=7, workers=1)
    assert results("run") == expected


def test_a_checkpoint_that_is_held_for_long_is_written_later(monkeypatch, expected):
    def release(_generation):
        held.clear()

    held = [True]
    holding_open(monkeypatch, "checkpoint.json", lambda: held)
    monkeypatch.setattr(run_module, "CHECKPOINT_SECONDS", 0)
    with pytest.warns(UserWarning, match="open in another program"):
        boxcar.evolve(resume="run", generations=7, workers=1, on_generation=release)
    assert results("run") == expected
