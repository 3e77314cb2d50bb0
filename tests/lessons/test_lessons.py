from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from boxcar.lessons.faces import GENES, face_picture
from boxcar.lessons.landscape import Landscape, traits
from boxcar.lessons.phrase import Phrase
from boxcar.lessons.picture import Picture
from boxcar.search.options import SEARCHES
from tests.support.commands import as_json, succeed


def stepped(lesson, generations):
    while lesson.generation < generations and not lesson.solved:
        lesson.step()
    return lesson


def test_the_default_phrase_is_reached_on_a_hundred_seeds():
    assert {stepped(Phrase(seed), 2000).status() for seed in range(100)} == {"Hello, world"}


@pytest.mark.parametrize("text", ["Crème brûlée, ¿señor? 🚗", "[bold]x"])
def test_any_phrase_from_the_command_line(text):
    assert (
        as_json("lesson", "phrase", "--text", text, "--seed", 1, "--selection", "rank")["best"]
        == text
    )


def test_a_phrase_scores_by_squared_distance():
    lesson = Phrase(0, "ac")
    genes = (np.array([[lesson.alphabet.index(char) for char in "ba"]]) + 0.5) / len(
        lesson.alphabet
    )
    assert lesson.score(genes).tolist() == [-(1 + 4)]


@pytest.mark.parametrize("search", SEARCHES)
def test_lessons_take_any_search_midway(search):
    lesson = stepped(Phrase(1), 2)
    lesson.change({"search": search})
    assert stepped(lesson, 6).options.search == search
    assert len(lesson.history["best"]) == 6


def test_a_thousand_dots_climb_the_peak():
    genes = stepped(Landscape(1), 60).genes
    assert genes.shape == (1000, 2)
    assert traits(genes).mean(axis=0) == pytest.approx((3, 2), abs=0.5)


def test_the_population_follows_a_moving_peak():
    lesson = Landscape(1, "moving")
    assert traits(stepped(lesson, 30).genes)[:, 1].mean() > 3
    assert traits(stepped(lesson, 90).genes)[:, 1].mean() < -3


def test_crowding_keeps_the_population_spread_out():
    crowded, free = (
        stepped(Landscape(1, kind), 100).genes.std(axis=0).mean() for kind in ("crowding", "peaks")
    )
    assert crowded > 2 * free


def test_the_picture_only_ever_gets_more_alike_and_has_one_parent():
    Image.linear_gradient("L").save("fade.png")
    lesson = stepped(Picture(1, Path("fade.png")), 150)
    best = np.array(lesson.history["best"])
    assert (np.diff(best) >= 0).all()
    assert best[-1] > best[0] + 0.05
    assert len(set(lesson.search.ask(np.random.default_rng(0)).parents.flat) - {-1}) == 1
    succeed("lesson", "picture", "--generations", 2, "--out", "copy.png")
    assert Image.open("copy.png").size == (512, 512)


def test_every_face_gene_shows():
    faces = [
        tuple(1.0 if at == gene else 0.3 for at in range(len(GENES)))
        for gene in range(-1, len(GENES))
    ]
    assert len({pygame.image.tobytes(face_picture(face, 80), "RGBA") for face in faces}) == len(
        faces
    )
