import math
import re
import sys
from pathlib import Path
from statistics import fmean, pstdev

import pytest

import boxcar
from boxcar.runs.opening import read_run
from tests.support.commands import results

SMALL = {"length": 40, "population": 10, "seed": 1, "workers": 1, "time_limit": 8}


def far(outcome, _design):
    return round(outcome.distance * 64) / 64  # so that shifting and scaling it round nothing


def heavy(_outcome, design):
    return design.density - 100


@pytest.mark.parametrize("search", ["dependable", "ga"])
def test_the_origin_and_scale_of_a_fitness_change_no_champion(search):
    def champions(scale, shift):
        def fitness(outcome, design):
            return scale * far(outcome, design) + shift

        run = boxcar.evolve(**SMALL, search=search, fitness=fitness, generations=40)
        return [generation.champion_id for generation in run.history]

    plain = champions(1, 0)
    assert len(set(plain)) > 2
    assert champions(1, 1024) == champions(1 / 128, -4096) == plain


def test_resuming_with_the_same_fitness_changes_nothing(recwarn):
    boxcar.evolve(**SMALL, fitness=far, generations=6, out="whole")
    boxcar.evolve(**SMALL, fitness=far, generations=3, out="parts")
    boxcar.evolve(resume="parts", fitness=far, generations=6, workers=1)
    assert results("parts") == results("whole")
    assert not recwarn


def test_resuming_with_another_fitness_judges_afresh():
    before = boxcar.evolve(**SMALL, fitness=far, generations=5, out="run").champion
    with pytest.warns(UserWarning, match="fitness function .* judged anew"):
        after = boxcar.evolve(resume="run", fitness=heavy, generations=15, workers=1).champion
    assert after.design.density > 2 * before.design.density
    assert boxcar.load("run/champion-until-5.json").genome == before.genome


HUGE = {
    "exponential": lambda outcome, _design: math.exp(20 * outcome.distance),
    "penalty": lambda outcome, design: -1e300 if len(design.wheels) % 2 else outcome.distance,
    "largest": lambda _outcome, design: sys.float_info.max * (-1) ** len(design.wheels),
    "integer": lambda outcome, _design: 10 ** round(20 * outcome.distance),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "search"),
    [
        ("exponential", {}),
        ("penalty", {"selection": "boltzmann"}),
        ("largest", {"search": "classic"}),
        ("largest", {}),
        ("integer", {"search": "map-elites"}),
    ],
    ids=str,
)
def test_any_finite_fitness_leaves_a_whole_log(name, search):
    options = {"length": 30, "difficulty": 0.2, "population": 8, "seed": 1, "workers": 1}
    boxcar.evolve(**options, **search, fitness=HUGE[name], generations=2, out="run")
    run = boxcar.evolve(resume="run", fitness=HUGE[name], generations=3, workers=1)
    scores = [member.score for member in run.population]
    assert len(run.history) == 3
    assert run.history[-1].scores == pytest.approx((max(scores), fmean(scores), pstdev(scores)))


def test_a_log_line_whose_spread_overflowed_in_an_earlier_release_still_opens():
    boxcar.evolve(length=30, population=6, seed=1, workers=1, generations=2, out="run")
    log = Path("run/generations.jsonl")
    log.write_text(re.sub(r'("scores":\[[^,]*,[^,]*,)[^]]*', r"\1null", log.read_text()))
    history = read_run(Path("run")).history
    assert [(generation.number, generation.scores) for generation in history] == [
        (0, None),
        (1, None),
    ]
