import pytest

import boxcar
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
