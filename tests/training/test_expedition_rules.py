"""The rules of an expedition, with each test deciding which cars finish."""

from pathlib import Path

import pytest

import boxcar
from boxcar.expedition.choices import Action
from boxcar.expedition.files import stars_of
from boxcar.model.outcome import Ending, Outcome
from boxcar.parallel.evaluator import Evaluator
from boxcar.runs.opening import create_run, resume_run
from boxcar.runs.requests import request_for

FOLDER = Path("run")
CHECK_STARTS = 40
NAMES = ["classic", "tunnel", "stairs", "crate", "jumps", "hills"]
CARS = {name: boxcar.load(name).genome for name in NAMES}


class Referee(Evaluator):
    """Only `finisher` finishes. Other named cars do worst, so they soon leave the population."""

    finisher = None
    time = 10.0
    misses = 0  # in the check that gives the second star
    checks = 0

    def drive(self, specs, on_progress=None, done=None):
        outcomes = [self._outcome(spec.genome, spec.track) for spec in specs]
        if len(specs) == CHECK_STARTS:
            self.checks += 1
            outcomes[: self.misses] = [Outcome(Ending.STALLED, 1, 1)] * self.misses
        return outcomes

    def _outcome(self, genome, track):
        if genome == self.finisher:
            return Outcome(Ending.FINISHED, track.length, self.time)
        return Outcome(Ending.STALLED, 1 if genome in CARS.values() else 5, 1)


class Game:
    """All that these tests know of how an expedition is run."""

    def __init__(self, run):
        self._run = run
        self.referee = Referee()

    def step(self):
        return self._run.step(self.referee)

    def named_cars(self):
        """Those that drove in the latest generation."""
        driven = [entry.car.genome for entry in self._run.trainer.latest_cars]
        return sorted(name for name, genome in CARS.items() for car in driven if car == genome)

    def win(self, name, time=10.0, misses=0):
        """Send in a car that finishes, for one generation."""
        self.referee.finisher = CARS[name]
        self.referee.time = time
        self.referee.misses = misses
        self._run.admit(CARS[name])
        assert self.step().cleared
        self.referee.finisher = None

    def go_to(self, level):
        self._run.choose(Action.RETURN, level)

    def choose(self, level, enters):
        self._run.choose(Action.ENTER if enters else Action.REST, level)

    def stars(self, level):
        return stars_of(FOLDER, self._run.run_record.expedition.progress, level)

    def story(self, level):
        progress = self._run.run_record.expedition.progress
        return progress.what_changed(progress.winners[level])

    def reopen(self):
        self.close()
        self._run = resume_run(FOLDER)

    def close(self):
        self._run.__exit__(None)


@pytest.fixture
def game():
    request = request_for({"expedition": "test", "seed": 1, "population": 8})
    game = Game(create_run(request, FOLDER))
    yield game
    game.close()


def saved_winner(level):
    return boxcar.load(FOLDER / f"levels/level-{level:03}.json")


@pytest.mark.parametrize(("misses", "is_dependable"), [(2, True), (3, False)])
def test_the_second_star_takes_38_finishes_in_40(game, misses, is_dependable):
    assert game.stars(1) == (False, False, False)
    game.win("classic", misses=misses)
    assert game.stars(1) == (True, is_dependable, False)
    assert game.stars(2) == (False, False, False)


def test_the_third_star_is_for_the_level_that_the_player_finished(game):
    (FOLDER / "levels/level-002-player.json").touch()
    assert (game.stars(1), game.stars(2)) == ((False, False, False), (False, False, True))


@pytest.mark.parametrize(
    ("first", "second", "is_better"),
    [
        ({"time": 10}, {"time": 9}, True),
        ({"time": 10}, {"time": 10}, False),
        ({"time": 10}, {"time": 11}, False),
        ({"time": 10}, {"time": 9, "misses": 3}, False),
        ({"time": 10, "misses": 3}, {"time": 11}, True),
    ],
    ids=str,
)
def test_a_winner_gives_way_only_to_a_more_dependable_or_faster_one(game, first, second, is_better):
    game.win("classic", **first)
    game.go_to(1)
    game.win("stairs", **second)
    assert saved_winner(1).genome == CARS["stairs" if is_better else "classic"]
    assert game.step().level == (2 if is_better else 1)


def test_a_champion_is_examined_once_however_long_it_stays(game):
    game.win("classic")
    game.go_to(1)
    game.referee.finisher = CARS["classic"]
    for _ in range(3):
        assert game.step().champion == CARS["classic"]
        game.reopen()
    assert game.referee.checks == 2


@pytest.mark.parametrize("is_rested", [False, True])
def test_winners_of_like_levels_come_to_help_once_after_five_generations(game, is_rested):
    game.win("classic")  # Levels 1 and 3 both need a climber.
    game.win("tunnel")
    if is_rested:
        game.choose(1, False)
    came = {}
    for generation in range(9):
        assert game.step().level == 3
        if generation and game.named_cars():
            came[generation] = game.named_cars()
    assert came == ({} if is_rested else {5: ["classic"]})


def test_the_four_latest_winners_enter_a_level_and_its_own_winner_too(game):
    for name in NAMES:
        game.win(name)
    game.step()
    assert game.named_cars() == ["crate", "hills", "jumps", "stairs"]
    game.choose(2, True)
    game.choose(5, False)
    game.go_to(1)
    game.reopen()
    game.step()
    assert game.named_cars() == ["classic", "crate", "hills", "stairs", "tunnel"]


def test_each_winner_is_described_by_how_it_differs_from_the_one_before(game):
    for name in ("tunnel", "stairs", "stairs"):
        game.win(name)
    assert game.story(1) == "It began as a random car."
    assert game.story(2).startswith("Now with ")
    assert "a lower body" not in game.story(2)
    assert "bigger wheels" in game.story(2)
    assert game.story(3) == "The same car wins again."


def test_a_level_is_left_behind_after_25_generations(game):
    assert [game.step().level for _ in range(26)] == [1] * 25 + [2]
    assert game.stars(1) == (False, False, False)


def test_a_winners_file_that_was_edited_is_kept_beside_the_new_one(game):
    game.win("classic")
    path = FOLDER / "levels/level-001.json"
    edited = path.read_text().replace(saved_winner(1).name, "Mine")
    path.write_text(edited)
    for name, time in (("stairs", 9), ("hills", 8)):
        game.go_to(1)
        game.win(name, time)
    assert saved_winner(1).genome == CARS["hills"]
    [kept] = set(path.parent.iterdir()) - {path}
    assert (kept.name, kept.read_text()) == ("level-001-as-found.json", edited)


def test_after_a_return_the_furthest_level_is_taken_up_again_unless_it_had_25_generations(game):
    game.win("classic")
    assert [game.step().level for _ in range(24)] == [2] * 24
    game.go_to(1)
    game.win("stairs", time=9)
    assert game.step().level == 2
    game.go_to(1)
    game.win("hills", time=8)
    assert game.step().level == 3
