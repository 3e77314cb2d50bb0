"""What version 2 stored must open in every later version. Never regenerate the samples.

`expeditions.json`, `recipes.json` and `cars/last-poses.json` say what version 2 itself read.
"""

import csv
import json
import shutil
import warnings
from pathlib import Path

import pytest
from pytest import approx

import boxcar
from boxcar.expedition.files import stars_of
from boxcar.expedition.level_kinds import LEVEL_KINDS
from boxcar.expedition.levels import new_level
from boxcar.runs.opening import read_run
from boxcar.storage.preferences import PREFERENCES, load_preferences
from tests.support.commands import ROOT

SAMPLES = ROOT / "tests/samples/2"
CARS = [
    "breakable", "cargo", "eggs", "barrel", "obstacles", "one-wheel", "classic-car",
    "all-terrain", "pedals", "part-throttle", "nudged",
]  # fmt: skip
SEARCHES = ["dependable", "ga", "classic", "cma", "map-elites", "random"]
EXPEDITIONS = ["expedition", "expedition-just-cleared"]
# What these runs were begun with, besides SMALL.
BEGUN_WITH = {f"run-{search}": {"search": search} for search in SEARCHES} | {
    "run-rotating": {"new_track_every": 2},
    "run-stopped": {},
}
SMALL = {"track": "classic:sample,length=20", "seed": 1, "population": 6, "time_limit": 3}
RUNS = [*BEGUN_WITH, "run-two-tracks", "run-changed", "run-scripted", *EXPEDITIONS]
SCRIPT = {
    "track": lambda rng: [(0, 0), (10, rng.uniform(0, 1)), (20, 0)],
    "fitness": lambda outcome, design: outcome.distance - len(design.wheels),
}


def stored(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


def table(run):
    return list(csv.DictReader((run / "history.csv").read_text().splitlines()))


def logged_cars(run):
    """Each generation, with its best car on the track and under the rules that it had."""
    record = read_run(run)
    assert record.folder.warnings == []
    return [(each, record.car(each, each.best.genome, each.nudge)) for each in record.history]


def expedition_in(run):
    """In the form of expeditions.json."""
    progress = read_run(run).expedition.progress
    levels = []
    for number, generations in sorted(progress.generations_by_level().items()):
        level = progress.levels[number]
        levels.append(
            {
                "number": number,
                "name": level.name,
                "demand": level.demand,
                "track": str(level.recipe),
                "digest": level.track.digest,
                "rules": level.rules.changed(),
                "generations": generations,
                "stars": list(stars_of(run, progress, number)),
            }
        )
    line_up = [winner.level for winner in progress.line_up]
    return {"levels": levels, "current": progress.level.number, "line_up": line_up}


def resume(name):
    """Take a copy in the folder "run" one generation further. Also returns the warnings."""
    shutil.copytree(SAMPLES / name, "run")
    functions = SCRIPT if name == "run-scripted" else {}
    generations = len(table(SAMPLES / name)) + 1
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        evolution = boxcar.evolve(resume="run", generations=generations, workers=1, **functions)
    return evolution, [str(warning.message) for warning in caught]


def is_about_the_engine(warning):
    """Another platform or pymunk rounds differently, so a run is judged anew there."""
    return "the run began with" in warning and ", here " in warning


def alike(driven, outcome):
    return driven.distance == approx(outcome.distance, abs=0.5)


@pytest.mark.parametrize("name", CARS)
@pytest.mark.parametrize("suffix", ["json", "txt"])
def test_a_champion_file_and_its_code_hold_the_same_drive(name, suffix):
    car = boxcar.load(SAMPLES / f"cars/{name}.{suffix}")
    fields = stored(f"cars/{name}.json")
    del fields["rules"]["version"]
    assert car.name == fields["name"]
    assert car.genome.values.tolist() == fields["genes"]
    assert car.genome.plan.slots == fields["slots"]
    assert [f"#{bytes(colour).hex()}" for colour in car.genome.colours] == fields["colours"]
    assert car.design.vertices[3] == approx(fields["design"]["vertices"][3])
    assert len(car.design.wheels) == len(fields["design"]["wheels"])
    assert car.track.points.tolist() == fields["track"]["points"]
    assert car.rules == boxcar.Rules(**fields["rules"])
    assert car.nudge == fields["nudge"]
    assert list(car.spec.pedals or []) == [int(pedal) for pedal in fields["pedals"] or []]
    assert list(car.outcome[:3]) == list(fields["outcome"].values())[:3]
    assert alike(boxcar.drive(car), car.outcome)


@pytest.mark.parametrize("name", CARS)
def test_a_replay_and_its_figures_survive_being_saved_anew(name):
    fields = stored(f"cars/{name}.json")
    last = stored("cars/last-poses.json")[name]
    first = boxcar.load(SAMPLES / f"cars/{name}.json")
    boxcar.save(first, "new.json")
    for car in (first, boxcar.load("new.json")):
        assert car.trace.poses.shape[:2] == (last["frames"], last["bodies"])
        assert car.trace.poses[-1, 0] == approx(last["chassis"], abs=0.01)
        assert bool(car.trace.breaks) == (name in ("breakable", "eggs"))
        assert car.outcome._asdict() == fields["outcome"]
        assert vars(car.origin) == fields["origin"]
        assert (car.nudged and vars(car.nudged)) == fields["nudged"]
        assert (car.unseen and vars(car.unseen)) == fields["unseen"]


def test_tracks_as_json_csv_and_inside_a_car():
    track = boxcar.track(SAMPLES / "track.json")
    assert boxcar.track(SAMPLES / "track.csv") == track
    assert boxcar.load(SAMPLES / "cars/obstacles.json").track == track
    assert boxcar.load(SAMPLES / "cars/obstacles.txt").track == track
    assert (track.gaps, track.grip.tolist(), len(track.roofs)) == ((1,), [1, 1, 1, 0.25, 1], 1)
    assert [(each.kind, each.x, each.size) for each in track.obstacles] == [
        ("bridge", 10, 0.4),
        ("seesaw", 17, 6),
        ("log", 24, 0.5),
        ("crate", 32, 0.6),
        ("boulder", 37, 0.7),
    ]


def test_recipes_still_give_the_tracks_that_codes_were_made_on():
    digests = stored("recipes.json")
    assert {name: boxcar.track(name).digest for name in digests} == digests


def test_a_config_file():
    champion = boxcar.evolve(config=SAMPLES / "config.toml", generations=1, workers=1).champion
    assert champion.track == boxcar.track(SAMPLES / "track.json")
    assert champion.rules == boxcar.Rules(3.71, 4, breakable=True, cargo="crate")
    for option in ("--population 6", "--selection rank", "--mutation-rate 0.3", "--from"):
        assert option in champion.origin.command


def test_preferences():
    PREFERENCES.parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "preferences.json", PREFERENCES)
    preferences = load_preferences()
    assert (preferences.volume, preferences.muted) == (0.25, True)


@pytest.mark.parametrize("name", RUNS)
def test_every_generation_of_a_run_drives_again_to_its_logged_result(name):
    run = SAMPLES / name
    for (generation, car), row in zip(logged_cars(run), table(run), strict=True):
        assert generation.drives == int(row["drives"])
        assert generation.outcome.distance == approx(float(row["best_distance"]), abs=0.001)
        assert car.track.label == generation.tracks[0]
        # Rounding on another platform can change a long drive altogether.
        assert name in EXPEDITIONS or alike(boxcar.drive(car), generation.outcome)
    assert boxcar.family_line(run)[-1].genome == boxcar.load(run).genome


@pytest.mark.parametrize("name", RUNS)
def test_a_run_resumes_with_its_history(name):
    evolution, notes = resume(name)
    assert all(map(is_about_the_engine, notes)), notes
    before = table(SAMPLES / name)
    assert len(evolution.history) == len(before) + 1
    for old, new in zip(before, table(Path("run"))[:-1], strict=True):
        assert old.items() <= new.items()


@pytest.mark.parametrize("name", BEGUN_WITH)
def test_a_run_goes_on_as_if_it_had_never_stopped(name):
    evolution, notes = resume(name)
    if any(map(is_about_the_engine, notes)):
        pytest.skip("the samples were driven on another platform or pymunk")
    generations = len(evolution.history)
    whole = boxcar.evolve(**SMALL, **BEGUN_WITH[name], generations=generations, workers=1)
    assert evolution.population == whole.population
    assert evolution.history[-1].drives == whole.history[-1].drives
    assert evolution.champion.genome == whole.champion.genome


def test_a_run_whose_settings_changed_keeps_each_of_them():
    evolution, _ = resume("run-changed")
    cars = [car for _, car in logged_cars(SAMPLES / "run-changed")]
    met = [(car.track.family, car.rules.planet) for car in [*cars, evolution.champion]]
    assert met == [("classic", "earth")] * 2 + [("hills", "mars")] * 3
    assert len(evolution.population) == 8
    assert boxcar.load("run/champion-until-2.json").track.family == "classic"


@pytest.fixture
def other_level_table(monkeypatch):
    """Every level of every word is now another."""
    for name, kind in LEVEL_KINDS.items():
        changed = kind._replace(noun="Other", family="ice", rules=boxcar.Rules(gravity=4))
        monkeypatch.setitem(LEVEL_KINDS, name, changed)
    assert new_level("any", 3).name.endswith("Other")


def test_an_expedition_of_today_keeps_its_levels_too(request):
    boxcar.evolve(
        expedition="a",
        founders=["classic"],
        population=4,
        generations=2,
        seed=1,
        workers=1,
        out="run",
    )
    before = expedition_in(Path("run")), logged_cars(Path("run"))
    assert len(before[0]["levels"]) > 1
    request.getfixturevalue("other_level_table")
    assert (expedition_in(Path("run")), logged_cars(Path("run"))) == before


@pytest.mark.usefixtures("other_level_table")
@pytest.mark.parametrize("name", EXPEDITIONS)
def test_an_expedition_keeps_its_levels_stars_and_team(name):
    facts = stored("expeditions.json")[name]
    assert expedition_in(SAMPLES / name) == facts
    for generation, car in logged_cars(SAMPLES / name):
        level = facts["levels"][generation.level - 1]
        assert (car.track.digest, car.rules.changed()) == (level["digest"], level["rules"])


@pytest.mark.usefixtures("other_level_table")
@pytest.mark.parametrize("name", EXPEDITIONS)
def test_an_expedition_resumes_on_its_level_with_its_winners(name):
    facts = stored("expeditions.json")[name]
    evolution, _ = resume(name)
    assert evolution.history[-1].level == facts["current"]
    assert evolution.champion.track.digest == facts["levels"][facts["current"] - 1]["digest"]
    levels = expedition_in(Path("run"))["levels"]
    for level in facts["levels"]:
        number = level["number"]
        if number != facts["current"]:
            assert levels[number - 1] == level
        if level["stars"][0]:
            winner = evolution.winners[number]
            saved = boxcar.load(SAMPLES / name / f"levels/level-{number:03}.json")
            assert (winner.genome, winner.nudged) == (saved.genome, saved.nudged)
            assert (winner.track, winner.rules) == (saved.track, saved.rules)


def test_a_players_finish_of_a_level():
    car = boxcar.load(SAMPLES / "expedition/levels/level-001-player.json")
    assert (car.origin.by, car.outcome.finished) == ("player", True)
    assert car.spec.pedals.startswith(bytes([1] * 10 + [0]))
    assert car.track == boxcar.load(SAMPLES / "expedition/levels/level-001.json").track
