import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import boxcar
from boxcar.errors import BoxCarError
from boxcar.model.outcome import Ending, Outcome
from boxcar.parallel import evaluator
from boxcar.parallel.evaluator import Evaluator
from boxcar.physics.driving import drive
from boxcar.runs.config_file import read_config, with_config
from boxcar.runs.opening import create_run, read_run, resume_run
from boxcar.runs.requests import request_for
from boxcar.search.options import SEARCHES
from boxcar.storage.run_folder import RunFolder
from boxcar.training.champion_selection import ChampionSelection
from boxcar.training.run import StoppedError
from boxcar.training.stage import Stage
from boxcar.training.trainer import Trainer
from tests.support import commands
from tests.support.commands import results

SMALL = {"length": 30, "population": 8, "seed": 3, "workers": 1}
SETUPS = [{"search": name} for name in SEARCHES] + [
    {"replacement": "steady-state", "new_track_every": 2},
    {"track": ["hills", "ice"], "breakable": True, "car": "classic"},
    {"search": "map-elites", "new_track_every": 1, "start": "standard"},
    {"track": "junkyard", "cargo": "eggs"},
    {"track": "endless"},
]


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_resumed_run_is_identical(setup):
    whole = boxcar.evolve(**SMALL, **setup, generations=6, out="whole")
    boxcar.evolve(**SMALL, **setup, generations=3, out="parts")
    resumed = boxcar.evolve(resume="parts", generations=6, workers=1)
    assert results("parts") == results("whole")
    assert (resumed.drives, resumed.simulated_seconds) == (whole.drives, whole.simulated_seconds)
    assert boxcar.drive(boxcar.load("parts")) == whole.champion.outcome


def test_a_stop_inside_a_generation_loses_no_drive(monkeypatch):
    boxcar.evolve(**SMALL, generations=2, out="whole")
    monkeypatch.setattr(Evaluator, "batch_metres", 1)
    with create_run(request_for(SMALL), Path("parts")) as run:
        run.step(Evaluator())
        with pytest.raises(StoppedError):
            run.step(
                Evaluator(), lambda: len(run.trainer.unfinished.training) == 4 and run.stop.set()
            )
    with resume_run(Path("parts")) as run:
        assert len(run.trainer.unfinished.training) == 5
    boxcar.evolve(resume="parts", generations=2, workers=1)
    assert results("parts") == results("whole")


@pytest.mark.parametrize("search", ["dependable", "classic"])
def test_totals_count_exactly_the_drives_that_ran(search, monkeypatch):
    ran, drive_all = [], evaluator.drive_all
    monkeypatch.setattr(evaluator, "drive_all", lambda j: ran.extend(o := drive_all(j)) or o)
    evolution = boxcar.evolve(**SMALL, search=search, generations=4)
    assert evolution.drives == len(ran)
    assert evolution.simulated_seconds == pytest.approx(sum(outcome.time for outcome in ran))
    assert search != "classic" or evolution.history[-1].drives == 8 + 3 * 7


def test_the_recorded_command_repeats_the_run():
    options = {"selection": "rank", "gravity": "mars", "breakable": True, "wheels": 5}
    car = boxcar.evolve(**SMALL, **options, founders=["hills"], generations=2, out="first").champion
    commands.succeed(*shlex.split(car.origin.command)[1:], "--workers", 1, "--out", "again")
    assert results("again") == results("first")


@pytest.mark.parametrize(
    ("limit", "holds"),
    [
        ({"drives": 30}, lambda h: h[-2].drives < 30 <= h[-1].drives),
        (
            {"simulated_seconds": 200},
            lambda h: h[-2].simulated_seconds < 200 <= h[-1].simulated_seconds,
        ),
        (
            {"target": 999},
            lambda h: [g.champion_outcome.finished for g in h].index(True) == len(h) - 1,
        ),
        ({"patience": 2}, lambda h: 3 <= len(h) < 60),
        ({"seconds": 0.001}, lambda h: len(h) == 1),
    ],
)
def test_limits(limit, holds):
    assert holds(boxcar.evolve(**SMALL, **limit, generations=60).history)


def test_a_founder_is_champion_at_once():
    evolution = boxcar.evolve("ice", founders=["ice"], population=4, generations=1, workers=1)
    assert evolution.champion.genome == boxcar.load("ice").genome


def test_the_family_line_is_unbroken_and_the_run_grows_linearly():
    boxcar.evolve(**SMALL, time_limit=3, generations=60, out="run")
    line = boxcar.family_line("run")
    assert (line[0].parent, line[-1].genome) == (None, boxcar.load("run").genome)
    assert [car.parent for car in line[1:]] == [car.id for car in line[:-1]]
    assert any(car.mutated for car in line)
    checkpoint = json.loads(Path("run/checkpoint.json").read_text())
    assert len(checkpoint["state"]["trainer"]["individuals"]) < 30
    assert Path("run/generations.jsonl").stat().st_size < 60 * 2500


def test_a_change_of_track_starts_the_scores_afresh_and_keeps_the_old_champion():
    first = boxcar.evolve(**SMALL, generations=2, out="run").champion
    second = boxcar.evolve("ice", resume="run", generations=4, workers=1).champion
    run_record = read_run(Path("run"))
    assert (run_record.comparable_span(1), run_record.comparable_span(2)) == (range(2), range(2, 4))
    assert (second.track.family, second.origin.command) == ("ice", None)
    assert boxcar.load("run/champion-until-2.json").outcome == first.outcome
    with pytest.raises(BoxCarError, match="keeps its seed"):
        boxcar.evolve(resume="run", seed=4, workers=1)


def test_training_trials_and_checks_never_share_a_start_or_an_unseen_track():
    stage = request_for(SMALL | {"new_track_every": 1}).stage
    tracks = (stage.tracks_in(g) for g in range(20))
    training = {r[0] for g, t in enumerate(tracks) for r in stage.training_starts(t, g, 8)}
    trials = {stage.trial(index) for index in range(48)}
    assert stage.trial(0).nudge == 0
    assert not (training | trials) & set(stage.check_starts(40))
    assert not {s.track for s in training | trials} & {s.track for s in stage.unseen_starts(50)}
    with pytest.raises(BoxCarError, match="needs a track family"):
        Stage(stage.settings, (boxcar.track([(0, 0), (9, 0)]),))


def contest(selection, scores, rounds):
    for _ in range(rounds):
        for contender, index in selection.next_trials(8, 1):
            score = scores[contender.id](index)
            selection.note(
                contender, Outcome(Ending.FINISHED if score > 200 else Ending.STALLED, 0, 0), score
            )
        selection.decide()
    return selection.champion.id


def test_the_title_goes_to_the_good_car_and_never_to_the_lucky_one():
    scores = {
        "steady": lambda _: 220,
        "lucky": lambda trial: 228 if trial % 10 != 9 else 90,
        "fails the standard start": lambda trial: 240 if trial else 199,
        "better": lambda _: 228,
    }
    selection = ChampionSelection()
    selection.nominate("steady")
    contest(selection, scores, 10)
    for challenger in ("lucky", "fails the standard start"):
        selection.nominate(challenger, 240)
        assert [contest(selection, scores, 1) for _ in range(10)] == ["steady"] * 10
    selection.nominate("better", 228)
    assert (contest(selection, scores, 1), contest(selection, scores, 10)) == ("steady", "better")


def test_the_default_search_breeds_a_dependable_finisher():
    trainer = request_for({"seed": 1, "length": 80}).trainer()
    while trainer.drives < 600:
        last = trainer.step(Evaluator())
    car = boxcar.champion(last.champion.genes, trainer.stage.home)
    assert sum(boxcar.drive(car, nudge=n / 41).finished for n in range(-10, 10)) >= 15


def test_config_files_as_people_type_them():
    Path("conf").mkdir()
    Path("conf/hill.csv").write_text("0,0\n30,2\n")
    text = 'Population = 12\r\ntrack = "hill.csv"\n[Rules]\ngravity = "Moon"\n'
    text += "[ga]\nMutation-Rate = 0.5\n"
    Path("conf/run.toml").write_text("\ufeff" + text, encoding="utf-8")
    stage = request_for(with_config({"population": "6"}, Path("conf/run.toml"))).stage
    settings = stage.settings
    assert (settings.population, settings.rules.gravity, settings.mutation_rate) == (6, 1.62, 0.5)
    assert (settings.search, stage.home.length) == ("ga", 30)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("populaton = 5", "did you mean population"),
        ("population = ", "line 1"),
        ("population = 'many'", "population.*'many'"),
        ("population = true", "population"),
        ("seed = 1\n[run]\nseed = 2", "set twice"),
        ("search = ['ga']", "search"),
        ('track = "a\\u0000.csv"', "null character"),
        ("track = 7", "a track is"),
        ("from = 7", "a founder is a car .* not 7"),
        ("gravity = nan", "gravity must be between"),
        ("format = 2", "newer"),
    ],
)
def test_bad_config_files(text, complaint):
    Path("run.toml").write_text(text + "\n")
    with pytest.raises(BoxCarError, match=complaint):
        request_for(read_config(Path("run.toml")))


def test_repeating_the_options_on_resume_changes_nothing():
    options = SMALL | {"founders": ["ice"], "track": "hills", "search": "classic"}
    boxcar.evolve(**options, generations=4, out="whole")
    boxcar.evolve(**options, generations=2, out="parts")
    boxcar.evolve(**options, generations=4, out="parts", resume="parts")
    assert results("parts") == results("whole")


def test_an_interrupt_that_cuts_a_generation_in_half_is_never_saved(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    boxcar.evolve(**SMALL, generations=3, out="whole")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Trainer, "_account", interrupt)
        boxcar.evolve(**SMALL, generations=3, out="parts")
    boxcar.evolve(resume="parts", workers=1)
    assert results("parts") == results("whole")


def test_a_run_from_another_engine_is_judged_anew():
    boxcar.evolve(**SMALL, generations=2, out="run")
    folder = RunFolder(Path("run"))
    checkpoint = folder.read()[0]
    checkpoint.engine = replace(checkpoint.engine, pymunk="7.0")
    folder.write(checkpoint)
    with resume_run(Path("run")) as run:
        assert "pymunk 7.0" in run.warnings[0]
        assert run.trainer.selection.champion is None
        assert run.step(Evaluator()).number == 2


def test_a_run_that_died_before_its_first_checkpoint_does_not_block_its_folder(monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(RunFolder, "write", die)
        boxcar.evolve(**SMALL, out="run")
    assert len(boxcar.evolve(**SMALL, generations=1, out="run").history) == 1


def test_a_config_file_in_windows_1252_names_the_same_track():
    Path("run.toml").write_bytes('# réglages\r\ntrack = "hills:été"\r\n'.encode("cp1252"))
    assert request_for(read_config(Path("run.toml"))).stage.home.name == "hills:été"


def test_each_generation_records_its_tracks_and_scores():
    history = boxcar.evolve(**SMALL, new_track_every=2, generations=5, out="run").history
    seeds = [generation.tracks[0].split(",")[0] for generation in history]
    assert seeds == ["classic:1"] * 2 + ["classic:1/1"] * 2 + ["classic:1/2"]
    for generation in history:
        best, mean, spread = generation.scores
        assert best == generation.outcome.score(30)
        assert best > mean > 0 < spread
        spec = read_run(Path("run")).spec(generation, generation.best.genome, generation.nudge)
        assert drive(spec) == generation.outcome


def test_cargo_and_obstacles_give_the_same_run_on_two_workers():
    options = SMALL | {"track": ["bridges", "junkyard"], "cargo": "barrel", "founders": ["barrel"]}
    for workers in (1, 2):
        boxcar.evolve(**options | {"workers": workers}, generations=4, out=str(workers))
    assert results("1") == results("2")


def test_records_are_the_distances_that_no_earlier_generation_reached():
    history = boxcar.evolve(
        **SMALL | {"length": 500}, track="endless", generations=8, out="r"
    ).history
    records = read_run(Path("r")).records_before(7)
    assert records[-1].distance == max(generation.outcome.distance for generation in history[:7])
    assert all(history[each.generation].outcome.distance == each.distance for each in records)
    assert records == sorted(set(records))


def test_a_champion_that_fails_is_passed_with_fewer_trials():
    scores = {"stuck": lambda _: 100, "further": lambda _: 115}
    selection = ChampionSelection()
    selection.nominate("stuck")
    contest(selection, scores, 10)
    selection.nominate("further", 115)
    assert len(selection.next_trials(8, 1)) == 5
    assert contest(selection, scores, 1) == "further"


def test_a_run_that_meets_walls_resumes_exactly_and_keeps_its_family_line():
    Path("wall.csv").write_text("0,0\n8,0\n8,30\n20,30\n")
    options = {"track": "wall.csv", "population": 6, "seed": 1, "workers": 1, "time_limit": 4}
    boxcar.evolve(**options, generations=90, out="whole")
    boxcar.evolve(**options, generations=45, out="parts")
    boxcar.evolve(resume="parts", generations=90, workers=1)
    assert results("parts") == results("whole")
    with resume_run(Path("parts")) as run:
        assert run.trainer.search.walls >= 3
    line = boxcar.family_line("parts")
    assert [car.parent for car in line] == [None, *(car.id for car in line[:-1])]
