import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

import boxcar
from tests.support.cars import genomes

SMALL = {"length": 30, "population": 6, "seed": 1, "workers": 1}


def test_a_parallel_batch_equals_single_drives():
    genes, nudges = np.random.default_rng(0).random((9, 22)), np.linspace(-0.2, 0.2, 9)
    with boxcar.Simulator(2) as simulator:
        batch = simulator.drive(genes, "ice", nudges=nudges)
    assert batch == [boxcar.drive(g, "ice", nudge=n) for g, n in zip(genes, nudges, strict=True)]


def test_a_custom_fitness_steers_evolution():
    def heavy_panels(_outcome, design):
        return design.density - 100

    evolution = boxcar.evolve(**SMALL, fitness=heavy_panels, time_limit=1, generations=60)
    assert evolution.champion.design.density > 50


def test_custom_operators_are_used_and_needed_again_on_resume():
    operators = {
        "selection": lambda scores, count, _rng: np.full(count, scores.argmax()),
        "crossover": lambda mothers, _fathers, _rng: mothers * 0 + 0.25,
        "mutation": lambda genes, _rng: genes * 2,
    }
    options = SMALL | {"elites": 0, "crossover_rate": 1, "out": "run"}
    history = boxcar.evolve(**options, **operators, on_generation=lambda g: g.number == 1).history
    assert len(history) == 2
    assert history[1].best.genome.genes == pytest.approx(0.5, abs=1e-4)
    with pytest.raises(boxcar.BoxCarError, match="same custom"):
        boxcar.evolve(resume="run", generations=3, workers=1)
    assert len(boxcar.evolve(resume="run", generations=3, workers=1, **operators).history) == 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: boxcar.drive([0.5] * 30), "genes .31 by default.*, not 30"),
        (lambda: boxcar.drive([np.nan] * 31), "between 0 and 1"),
        (lambda: boxcar.drive([1.5] * 31), "between 0 and 1"),
        (lambda: boxcar.drive(["a"] * 31), "vector of numbers"),
        (lambda: boxcar.drive("classic", nudge=3), "nudge must be between"),
        (lambda: boxcar.track([(0, 0), (1,)]), "pairs of numbers"),
        (lambda: boxcar.Rules(gravity=-1), "gravity must be between"),
        (lambda: boxcar.evolve(populaton=5), "did you mean population"),
        (lambda: boxcar.evolve(**SMALL, fitness=lambda *_: np.nan), "finite number, not nan"),
        (lambda: boxcar.evolve(**SMALL, fitness=lambda *_: None), "finite number, not None"),
        (lambda: boxcar.evolve(**SMALL, mutation=lambda genes, _: genes[0]), "in the shape"),
        (lambda: boxcar.evolve(**SMALL, selection=lambda *_: [99]), "positions in the scores"),
        (lambda: [boxcar.save(boxcar.load("ice"), "a.json") for _ in range(2)], "already exists"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(boxcar.BoxCarError, match=cause):
        call()


def test_a_batch_on_one_track_needs_one_set_of_rules():
    cars = ["ice", boxcar.champion("ice", rules=boxcar.Rules(gravity=3))]
    with boxcar.Simulator(1) as simulator:
        with pytest.raises(boxcar.BoxCarError, match=r"different rules.*pass rules="):
            simulator.drive(cars, "hills")
        first, second = simulator.drive(cars, "hills", boxcar.Rules())
    assert first == second


@given(genomes())
def test_a_vector_means_the_same_car_when_it_comes_back(genome):
    assert boxcar.design(genome.genes.tolist()) == boxcar.design(genome)


def test_every_vector_of_a_one_wheeled_run_means_a_one_wheeled_car():
    seen = []

    def mutation(genes, rng):
        seen.extend(genes)
        return genes + rng.normal(0, 0.1, genes.shape)

    car = boxcar.evolve(**SMALL, wheels=1, mutation=mutation, generations=3, out="run").champion
    stored = json.loads(Path("run/champion.json").read_text())["genes"]
    assert boxcar.design(stored) == boxcar.load("run").design == car.design
    assert {boxcar.champion(genes, time_limit=1).genome.plan for genes in seen} == {car.genome.plan}
