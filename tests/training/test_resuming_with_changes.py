"""What a resumed run keeps of its options and limits, and what a change does to its champion."""

import shlex
from pathlib import Path

import pytest

import boxcar

SMALL = {"length": 20, "population": 6, "seed": 1, "time_limit": 2, "workers": 1}


def begin(**options):
    return boxcar.evolve(**SMALL | options, out="run")


def resume(**options):
    return boxcar.evolve(resume="run", workers=1, **options)


def test_a_run_that_was_stopped_early_goes_on_to_its_own_limit():
    begin(generations=4, on_generation=lambda generation: True)
    assert len(resume().history) == 4


def test_a_run_that_met_its_limit_goes_on_for_the_default_time(monkeypatch):
    monkeypatch.setattr("boxcar.training.run_progress.DEFAULT_SIMULATED_SECONDS", 50)
    spent = begin(generations=4).history[-1].simulated_seconds
    history = resume(on_generation=lambda generation: generation.number > 20).history
    assert history[-2].simulated_seconds < spent + 50 <= history[-1].simulated_seconds


def test_an_operator_changes_within_the_search_that_the_run_has():
    begin(search="map-elites", generations=1)
    assert resume(mutation="creep", generations=2).archive


def test_other_rules_reopen_the_title_and_another_population_does_not():
    first = begin(founders=["classic"], start="standard", generations=1).champion
    assert resume(population=8, generations=2).champion.outcome.distance >= first.outcome.distance
    assert not list(Path("run").glob("champion-until*"))
    evolution = resume(time_limit=1, generations=3)
    assert evolution.history[-1].champion_outcome == boxcar.drive(evolution.champion)
    assert evolution.history[-1].champion_outcome.time == 1
    assert boxcar.load("run/champion-until-2.json").rules.time_limit == 2


def test_the_recorded_command_names_what_differs_from_the_defaults_and_no_more():
    options = {"search": "classic", "crossover": "One_Point", "difficulty": 0.5, "generations": 1}
    assert shlex.split(begin(**options).champion.origin.command) == shlex.split(
        "boxcar train --seed 1 --track classic:1,length=20,difficulty=0.5 --search classic "
        "--population 6 --crossover one-point --time-limit 2.0 --generations 1"
    )


@pytest.mark.parametrize("option", ["length", "difficulty", "new_track_every", "target"])
def test_an_expedition_refuses_what_its_levels_set(option):
    with pytest.raises(boxcar.BoxCarError, match=f"leave out {option.replace('_', '-')}"):
        boxcar.evolve(expedition="a", generations=1, **{option: 20 if option == "length" else 1})


def test_a_resumed_run_cannot_move():
    with pytest.raises(boxcar.BoxCarError, match="stays in its folder"):
        resume(out="elsewhere")


def test_a_resumed_expedition_keeps_its_word_and_its_levels():
    options = {"expedition": "Otter", "population": 2, "seed": 1, "workers": 1}
    boxcar.evolve(**options, generations=1, out="run")
    with pytest.raises(boxcar.BoxCarError, match="cannot change its expedition"):
        resume(expedition="stoat", generations=2)
    with pytest.raises(boxcar.BoxCarError, match="leave out gravity"):
        resume(gravity="mars", generations=2)
    command = resume(expedition="OTTER", generations=2).champion.origin.command
    assert command == "boxcar train --seed 1 --expedition otter --population 2 --generations 2"
