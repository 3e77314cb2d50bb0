import html
import shlex
import shutil
from datetime import date
from itertools import chain, pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boxcar
from boxcar.expedition import expedition as expedition_module
from boxcar.expedition.choices import Action, Choice
from boxcar.expedition.expedition import Expedition
from boxcar.expedition.files import winner_path
from boxcar.expedition.level_kinds import LEVEL_KINDS
from boxcar.expedition.levels import new_level
from boxcar.expedition.words import parse_word
from boxcar.export.film import film_of_run
from boxcar.model.car.description import changes_between
from boxcar.model.outcome import Ending, Outcome
from boxcar.parallel.evaluator import Evaluator
from boxcar.runs.opening import create_run, read_run, resume_run
from boxcar.runs.requests import request_for
from boxcar.training.champion_selection import Contender
from tests.support import commands
from tests.support.commands import as_json, refusal, results, wait_for

SMALL = {"expedition": "test", "seed": 1, "population": 16, "workers": 1}
GENERATIONS = 16
FOUNDERS = ["classic", "tunnel", "stairs"]  # so that levels are soon cleared


def everything(folder):
    winners = {path.name: path.read_text() for path in Path(folder, "levels").iterdir()}
    return results(folder) | winners


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    return folder, boxcar.evolve(**SMALL, founders=FOUNDERS, generations=GENERATIONS, out=folder)


def test_a_word_gives_the_same_levels_however_it_is_typed():
    assert parse_word("  Été  Sale ") == parse_word("e\u0301te\u0301 sale") == "été sale"
    assert parse_word("Today") == date.today().isoformat()
    levels = [[new_level(word, number) for number in range(1, 40)] for word in ("a", "b")]
    assert [level.kind for level in levels[0]] != [level.kind for level in levels[1]]
    assert len({level.track for level in chain(*levels)}) == 78


@given(st.text("ab é", min_size=1, max_size=6).filter(str.strip))
def test_each_level_needs_another_sort_of_car_and_every_kind_comes(word):
    kinds = [new_level(parse_word(word), number).kind for number in range(1, 70)]
    assert all(LEVEL_KINDS[a].needs != LEVEL_KINDS[b].needs for a, b in pairwise(kinds))
    assert set(kinds) == set(LEVEL_KINDS)


def test_winners_are_dependable_saved_and_of_one_family(whole):
    folder, evolution = whole
    assert len(evolution.winners) >= 2
    for number, winner in evolution.winners.items():
        saved, level = boxcar.load(winner_path(folder, number)), new_level("test", number)
        assert (saved.genome, saved.track, saved.rules) == (winner.genome, level.track, level.rules)
        assert saved.outcome.finished
        assert saved.nudged.finish_rate > 0.6
    assert boxcar.family_line(folder)[0].born == 0


@pytest.mark.parametrize("workers", [1, 2])
def test_stopping_after_every_generation_changes_nothing(whole, workers):
    boxcar.evolve(**SMALL, founders=FOUNDERS, generations=1, out="parts")
    for generations in range(2, GENERATIONS + 1) if workers == 1 else [GENERATIONS]:
        boxcar.evolve(resume="parts", generations=generations, workers=workers)
    assert everything("parts") == everything(whole[0])


def test_killed_and_resumed_it_lists_the_same_levels(whole, monkeypatch):
    command = shlex.split(whole[1].champion.origin.command)[1:]
    monkeypatch.setattr(commands, "BOXCAR", commands.HASTY_BOXCAR)
    with commands.start(*command, "--workers", 1, "--out", "run") as process:
        wait_for(winner_path(Path("run"), 1).exists)
        process.kill()
    levels = as_json("train", "--resume", "run", "--workers", 1, "--generations", GENERATIONS)[
        "levels"
    ]
    assert everything("run") == everything(whole[0])
    assert [level["number"] for level in levels] == list(range(1, len(levels) + 1))
    assert sum(level["generations"] for level in levels) == GENERATIONS
    assert (levels[0]["cleared"], levels[-1]["cleared"], levels[-1]["champion"]) == (
        True,
        False,
        None,
    )
    assert boxcar.load(levels[0]["champion"]).track == boxcar.track(levels[0]["track"])


def test_a_lucky_finish_clears_nothing():
    def finishing(count):
        endings = [Ending.FINISHED] * count + [Ending.STALLED] * 40
        return lambda starts: [Outcome(ending, 50, 9) for ending in endings[: len(starts)]]

    champion = Contender(1, [60.0], Outcome(Ending.FINISHED, 50, 9))
    stage = request_for(SMALL).stage
    assert Expedition.begin("test").examine(champion, finishing(8), stage) is None
    assert Expedition.begin("test").examine(champion, finishing(9), stage).starts == 40


def test_a_level_that_resists_is_left_behind_and_can_be_won_later(monkeypatch):
    monkeypatch.setattr(expedition_module, "PATIENCE", 2)
    with create_run(request_for(SMALL | {"population": 2}), Path("run")) as run:
        assert [run.step(Evaluator()).level for _ in range(3)] == [1, 1, 2]
        run.choose(Action.RETURN, 1)
        run.admit(boxcar.load("classic").genome)
        assert run.step(Evaluator()).cleared
        assert run.step(Evaluator()).level == 2
    progress = read_run(Path("run")).expedition.progress
    assert progress.choices == (Choice(Action.RETURN, 1, generation=3),)
    assert (list(progress.winners), progress.generations_by_level()) == ([1], {1: 3, 2: 2})


@pytest.mark.parametrize("enters", [True, False])
def test_the_player_chooses_who_enters(whole, enters):
    shutil.copytree(whole[0], "run")
    with resume_run(Path("run")) as run:
        run.choose(Action.ENTER if enters else Action.REST, 1)
        run.choose(Action.LEAVE, run.expedition.progress.level.number)
        run.step(Evaluator())
        entered = [entry.car.genome for entry in run.trainer.latest_cars]
    assert (whole[1].winners[1].genome in entered) == enters


def test_a_favoured_car_has_children_however_badly_it_did():
    trainer = request_for(SMALL).trainer()
    trainer.step(Evaluator())
    worst = trainer.latest_cars[-1].car
    trainer.favour(worst)
    trainer.step(Evaluator())
    assert sum(entry.car.parent == worst.id for entry in trainer.latest_cars) == 4


def test_its_report_and_film_go_level_by_level(whole):
    commands.succeed("report", whole[0], "--out", "report.html")
    page, film = (
        Path("report.html").read_text(encoding="utf-8"),
        film_of_run(read_run(whole[0])),
    )
    names = [str(new_level("test", number)) for number in whole[1].winners]
    assert [shot.caption for shot in film] == names
    assert all(html.escape(name).replace("x27", "39") in page for name in names)
    assert "It began as a random car" in page


def test_compare_counts_the_levels_cleared():
    Path("led.toml").write_text('from = "classic"\npopulation = 8\n')
    Path("blind.toml").write_text('search = "random"\npopulation = 2\n')
    options = "--expedition", "test", "--seeds", 1, "--drives", 240, "--workers", 1
    results = as_json("compare", "led.toml", "blind.toml", *options)["results"]
    cleared = {(r["label"], r["drives"]): r["mean_score"] for r in results}
    assert (cleared["blind.toml", 15], cleared["led.toml", 120]) == (0, 1)
    assert cleared["led.toml", 240] > cleared["blind.toml", 240]


def test_what_levels_set_cannot_be_given_too(whole):
    assert "leave out gravity" in refusal("train", "--expedition", "a", "--gravity", "mars")
    assert "without commas" in refusal("train", "--expedition", "a,b")
    assert "cannot change its expedition" in refusal(
        "train", "--resume", whole[0], "--expedition", "b"
    )


def test_changes_are_told_in_words():
    low, stairs = (boxcar.load(name).design for name in ("tunnel", "stairs"))
    assert "bigger wheels" in changes_between(low, stairs, 9)
    assert "a lower body" in changes_between(stairs, low, 9)
    assert changes_between(low, low) == []
