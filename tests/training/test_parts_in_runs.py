"""Which parts a run may use, and changing that on the way."""

import shlex
from pathlib import Path

import pytest

import boxcar
from boxcar.model.car.parts.catalogue import parse_parts
from boxcar.model.track.zones import Water, Wind
from boxcar.runs.requests import request_for
from tests.support.commands import results, succeed

SMALL = {"population": 8, "seed": 1, "workers": 1, "time_limit": 4}


def kinds_in(evolution):
    return {kind for member in evolution.population for kind in member.car.genome.extra_kinds}


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("Wings, Floats", "float,wing"),
        ("balloon and propeller", "propeller,balloon"),
        (["wing", "wing", "wheels"], "wing"),
        ("ALL", "float,propeller,wing,balloon"),
        ("none", "none"),
        ([], "none"),
    ],
)
def test_parts_as_people_type_them(typed, parts):
    assert parse_parts(typed) == parts


@pytest.mark.parametrize("typed", ["rocket", "none,wing", 3])
def test_other_parts_are_refused(typed):
    with pytest.raises(boxcar.BoxCarError, match="any of float, propeller, wing, balloon"):
        parse_parts(typed)


def test_a_run_gets_what_its_tracks_and_founders_need_unless_it_is_told():
    def parts(**options):
        return request_for(options).stage.settings.parts

    road = boxcar.track([(0, 0), (30, 0)])
    assert parts() == parts(track=road.with_zones([Wind(0, 9, 5)])) == "none"
    assert (
        parts(track=road.with_zones([Water(5, 9, 1)])) == parts(track="lake") == "float,propeller"
    )
    assert parts(track=["chasm", "cliff"]) == "propeller,wing,balloon"
    assert parts(**{"from": "cliff"}) == "propeller,balloon"
    assert parts(track="lake", parts="none") == parts(track="lake", car="classic") == "none"
    with pytest.raises(boxcar.BoxCarError, match="needs --parts propeller,wing,balloon"):
        parts(parts="wing", **{"from": "cliff"})


@pytest.mark.parametrize("search", ["dependable", "classic", "cma", "map-elites"])
def test_a_run_gains_and_loses_parts_and_keeps_its_cars(search):
    def go_on(generations, **options):
        return boxcar.evolve(resume="run", generations=generations, workers=1, **options)

    wheeled = boxcar.evolve(**SMALL, search=search, generations=2, out="run")
    gained = go_on(3, parts="wing,balloon")
    designs = [member.car.design for member in gained.population]
    assert any(_same_car(wheeled.population[0].car.design, design) for design in designs)
    assert kinds_in(go_on(6)) <= {"wing", "balloon"}

    boxcar.evolve(resume="run", generations=7, workers=1, founders=["chasm"])
    lost = go_on(8, parts="propeller")
    assert kinds_in(lost) | lost.champion.genome.extra_kinds <= {"propeller"}
    assert boxcar.family_line("run")[0].born < 7
    assert len(go_on(9, parts="none").champion.genome.genes) == boxcar.GENES


def _same_car(one, other):
    def shape(design):
        return design.vertices, design.gearing, [(w.centre, w.size) for w in design.wheels]

    return shape(one) == shape(other)


def test_a_run_with_parts_repeats_across_workers_resumes_and_its_command():
    options = SMALL | {"track": "triathlon", "time_limit": 8}
    whole = boxcar.evolve(**options, generations=5, out="whole")
    assert len(kinds_in(whole)) > 1
    boxcar.evolve(**options, generations=2, out="halves")
    boxcar.evolve(resume="halves", generations=5, workers=2)
    succeed(*shlex.split(whole.champion.origin.command)[1:], "--workers", 1, "--out", "again")
    assert results("whole") == results("halves") == results(Path("again"))


def test_the_command_of_a_run_that_refused_its_tracks_parts_refuses_them_too():
    run = boxcar.evolve("lake", **SMALL, parts="none", generations=1)
    assert "--parts none" in run.champion.origin.command
