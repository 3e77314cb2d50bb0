"""An expedition's word and folder, on bad days."""

import datetime
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

import boxcar
from boxcar.expedition import levels, words
from boxcar.runs.opening import create_run
from boxcar.runs.requests import request_for
from boxcar.storage import files
from boxcar.storage.saves_folder import keep
from tests.support.cars import driven_buggy

SMALL = {"population": 12, "seed": 1, "workers": 1}
WINNER = Path("run/levels/level-001.json")


@pytest.fixture(scope="module")
def with_a_winner(tmp_path_factory):
    folder = tmp_path_factory.mktemp("expedition")
    boxcar.evolve(**SMALL, expedition="a", out=folder, on_generation=lambda g: bool(g.cleared))
    return folder


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("{ cut")])
def test_a_lost_winner_file_is_made_again(with_a_winner, harm):
    shutil.copytree(with_a_winner, "run")
    whole = WINNER.read_text()
    harm(WINNER)
    boxcar.evolve(resume="run", generations=1, workers=1)
    assert WINNER.read_text() == whole
    assert boxcar.load(WINNER).nudged.starts == 40


def test_what_a_kill_left_half_written_is_cleared_from_every_folder(with_a_winner):
    shutil.copytree(with_a_winner, "run")
    for folder in ("levels", "tracks"):
        Path("run", folder, ".0123.partial.json").touch()
    boxcar.evolve(resume="run", generations=1, workers=1)
    assert list(Path("run").rglob("*partial*")) == []


def test_todays_expedition_can_be_resumed_after_midnight(monkeypatch):
    class Tomorrow(datetime.date):
        @classmethod
        def today(cls):
            return datetime.date.today() + datetime.timedelta(days=1)

    boxcar.evolve(**SMALL, expedition="today", generations=1, out="run")
    monkeypatch.setattr(words, "date", Tomorrow)
    assert (
        len(boxcar.evolve(expedition="Today", resume="run", generations=2, workers=1).history) == 2
    )
    with pytest.raises(boxcar.BoxCarError, match="leave out --expedition"):
        boxcar.evolve(expedition="other", resume="run", workers=1)


def test_words_and_names_may_hold_joiners():
    word = "\u0645\u06cc\u200c\u0631\u0648\u0645"
    assert words.parse_word(f"\u200f{word}") == word
    assert levels.new_level(word, 1).track.length == 40
    assert boxcar.track(f"hills:{word}").name == f"hills:{word}"
    assert boxcar.load(boxcar.share_code(driven_buggy(word))).name == word


@pytest.mark.parametrize(
    ("word", "cause"), [("a,b", "without commas"), ("a" * 41, "not 41"), ("a\x1bb", "U.001B")]
)
def test_a_word_is_refused_for_its_true_cause(word, cause):
    with pytest.raises(boxcar.BoxCarError, match=cause):
        words.parse_word(word)


@pytest.mark.parametrize("what", ["runs", "saved"])
def test_two_that_pick_a_name_in_the_same_instant_each_get_their_own(what, monkeypatch):
    both_have_looked, is_present = Barrier(2), files.is_present

    looks = []

    def looked_at_together(path):
        answer = is_present(path)
        if Path(path).stem in ("classic-1", "buggy") and len(looks) < 2:
            looks.append(path)
            both_have_looked.wait(20)
        return answer

    car = driven_buggy()
    monkeypatch.setattr(files, "is_present", looked_at_together)
    with ThreadPoolExecutor(2) as pool:
        if what == "runs":
            made = [pool.submit(create_run, request_for({"seed": 1})) for _ in range(2)]
        else:
            made = [pool.submit(keep, car) for _ in range(2)]
        assert all(each.result() for each in made)
    assert len(list(Path("replays", what).iterdir())) == 2
