import csv
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import boxcar
from boxcar.contests.comparison import Comparison, Reading
from boxcar.export.film import film_of_run
from boxcar.export.report import write_report
from boxcar.runs.opening import read_run
from tests.support.commands import results

SMALL = {"length": 30, "population": 8, "seed": 1, "workers": 1}


def test_the_paired_difference_has_students_interval():
    scores = {"a": [1, 5, 9, 2], "b": [2, 7, 12, 4]}
    readings = [
        Reading(label, seed, "t", 10, 0, 0, score)
        for label in scores
        for seed, score in enumerate(scores[label])
    ]
    [difference] = Comparison(readings, "metres").differences
    reach = 3.182 * np.std([1, 2, 3, 2], ddof=1) / 2
    assert difference == (
        "b",
        "a",
        10,
        4,
        2,
        approx(2 - reach, abs=0.01),
        approx(2 + reach, abs=0.01),
        None,
    )


def test_compare_takes_functions_on_any_number_of_workers_and_writes_plots_for_print():
    def lightness(outcome, design):
        return -design.mass

    entrants = {"=still": {"mutation": lambda genes, rng: genes, "crossover": "none"}, "ga": "ga"}
    options = {
        "seeds": 3,
        "drives": 200,
        "fitness": lightness,
        "length": 20,
        "population": 8,
        "time_limit": 1,
    }
    one, two = (boxcar.compare(entrants, **options, workers=n, out=str(n)) for n in (1, 2))
    assert one.readings == two.readings
    assert (one.summaries[-1].mean_score < -48, one.differences[-1].mean > 0) == (True, True)
    assert Path("1/comparison.pdf").read_bytes().startswith(b"%PDF")
    assert "fill: #ffffff" in Path("1/comparison.svg").read_text()
    assert Path("1/differences.csv").read_text().splitlines()[1].startswith("ga,'=still,")


def test_scores_reach_the_table_and_the_report_says_whose_they_are():
    run = boxcar.evolve(**SMALL, generations=2, out="run", fitness=lambda o, design: -design.mass)
    row = list(csv.DictReader(Path("run/history.csv").read_text().splitlines()))[-1]
    masses = np.array([member.car.design.mass for member in run.population])
    expected = -masses.min(), -masses.mean(), masses.std()
    assert [float(row[name]) for name in ("best_score", "mean_score", "score_spread")] == approx(
        expected
    )
    assert [member.score for member in run.population] == approx(-np.sort(masses))
    write_report(Path("run"), Path("report.html"))
    assert "custom fitness" in Path("report.html").read_text(encoding="utf-8")


def test_founders_may_be_gene_vectors():
    genes = np.array([boxcar.load(name).genome.genes for name in ("ice", "hills")])
    first = boxcar.evolve(**SMALL, generations=1, founders=genes).population
    assert all(
        any(np.array_equal(row, member.car.genome.genes) for member in first) for row in genes
    )
    with pytest.raises(boxcar.BoxCarError, match="give a list of them"):
        boxcar.evolve(**SMALL, founders=genes[0])


def test_a_score_needs_no_time_limit():
    car = boxcar.load("classic")
    assert (
        car.outcome.score()
        == car.outcome.score(car.rules.time_limit)
        == car.outcome.score(87)
        > 200
    )


def test_a_function_makes_the_tracks_of_a_run_that_resumes_and_replays():
    def bumps(rng):
        return np.column_stack([np.arange(0, 30, 2), rng.normal(0, 0.2, 15)])

    options = {"population": 6, "seed": 1, "workers": 1}
    whole = boxcar.evolve(bumps, **options, generations=4, out="whole")
    boxcar.evolve(bumps, **options, generations=2, out="halves")
    with pytest.raises(boxcar.BoxCarError, match="same custom tracks"):
        boxcar.evolve(resume="halves")
    boxcar.evolve(bumps, resume="halves", generations=4, workers=1)
    assert results("whole") == results("halves")
    assert (len({g.tracks for g in whole.history}), whole.champion.unseen.starts) == (4, 50)
    run_record = read_run(Path("whole"))
    last = whole.history[-1]
    assert boxcar.drive(run_record.car(last, last.best.genome, last.nudge)) == last.outcome
    assert film_of_run(run_record)
    write_report(Path("whole"), Path("report.html"))


def test_names_stay_text_in_a_notebook():
    track = boxcar.track(
        [(0, 0), (9, 0), (11, 0), (20, 0)], grip=[1, 1, 0.3], gaps=[1], name="<b>Pit"
    )
    assert (track.grip.tolist(), len(track.pits), repr(track)) == (
        [1, 1, 0.3],
        1,
        "<Track '<b>Pit': 20 m>",
    )
    assert "<b>" not in track._repr_html_()
