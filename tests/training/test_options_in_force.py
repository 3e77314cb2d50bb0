"""An option is used, refused or noted as having no effect. None is silently ignored."""

import math
from pathlib import Path

import pytest

import boxcar
from boxcar.contests.comparison import Estimate
from tests.support.commands import refusal, run

SMALL = {"length": 20, "population": 6, "workers": 1}


def test_a_comparison_can_spend_simulated_seconds():
    comparison = boxcar.compare(["ga"], "hills:x", **SMALL, seeds=1, simulated_seconds=400)
    last = comparison.readings[-1]
    assert (last.drives, last.simulated_seconds) == (None, 400)
    history = boxcar.evolve("hills:x", **SMALL, search="ga", seed=1, simulated_seconds=400).history
    drives_within = history[-2].drives
    by_drives = boxcar.compare(["ga"], "hills:x", **SMALL, seeds=1, drives=drives_within)
    assert last.score == by_drives.readings[-1].score != comparison.readings[0].score


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"generations": 5}, "own generations"),
        ({"entrants": {"a": {"seed": 3}}}, "own seed"),
        ({"entrants": {"a": {"drives": 30}}}, "own drives"),
        ({"entrants": ["ga"], "search": "cma"}, "leave out search"),
        ({"drives": 100, "simulated_seconds": 100}, "one budget"),
    ],
)
def test_a_comparison_refuses_what_it_would_not_use(arguments, cause):
    with pytest.raises(boxcar.BoxCarError, match=cause):
        boxcar.compare(**SMALL, **arguments)


def test_the_command_notes_a_config_files_limits_and_gives_no_interval_for_three_seeds():
    Path("a.toml").write_text("population = 4\ngenerations = 9\n")
    result = run(
        "compare",
        "a.toml",
        "--length",
        20,
        "--seeds",
        3,
        "--simulated-seconds",
        200,
        "--workers",
        1,
    )
    assert "does not use the generations in a.toml" in result.stderr
    headings, *rows = result.stdout.splitlines()
    assert headings.split()[:4] == ["Search", "Simulated", "seconds", "Score"]
    assert "interval" not in headings and " to " not in rows[0]


@pytest.mark.parametrize("runs", [*range(1, 21), 100])
def test_a_medians_interval_is_the_narrowest_that_holds_it_95_times_in_100(runs):
    def coverage(outside):
        return sum(math.comb(runs, below) for below in range(outside + 1, runs - outside)) / 2**runs

    _, low, high = Estimate.of(range(runs)[::-1])
    if low is None:
        assert coverage(0) < 0.95
    else:
        assert low + high == runs - 1
        assert coverage(low + 1) < 0.95 <= coverage(low)


@pytest.mark.parametrize(
    ("options", "note"),
    [
        ({"top": 2}, "top has no effect, since the selection is tournament"),
        ({"search": "cma", "boldness": 2}, "boldness has no effect, since the search is cma"),
        ({"search": "classic", "boldness": 2}, "since the mutation is redraw"),
    ],
)
def test_an_option_of_an_operator_that_is_not_chosen_is_noted(options, note):
    with pytest.warns(UserWarning, match=note):
        boxcar.evolve(**SMALL, **options, generations=1, time_limit=1)


@pytest.mark.filterwarnings("error")
def test_an_option_in_force_is_not_noted():
    options = {"selection": "truncation", "top": 2, "boldness": 2}
    assert boxcar.evolve(**SMALL, **options, generations=1, time_limit=1).history


def test_a_lesson_refuses_the_flags_of_another():
    assert "boxcar lesson phrase" in refusal("lesson", "landscape", "--text", "hello")
