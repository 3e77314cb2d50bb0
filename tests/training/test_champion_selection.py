"""Who is given trials, and who holds the title."""

import pytest

from boxcar.model.outcome import Ending, Outcome
from boxcar.training.champion_selection import ChampionSelection, Contender

FINISHED = Outcome(Ending.FINISHED, 100, 9)
STALLED = Outcome(Ending.STALLED, 50, 9)


def tried(who, score, trials, standard=FINISHED):
    return Contender(who, [score] * trials, standard)


def ranked(*roster, **options):
    """Their ids after a decision. The first of them held the title before it."""
    selection = ChampionSelection(list(roster), **options)
    selection.decide()
    return [contender.id for contender in selection.roster]


def trials_of(selection, budget, tracks=1):
    numbers = {}
    for contender, number in selection.next_trials(budget, tracks):
        numbers.setdefault(contender.id, []).append(number)
    return numbers


def test_without_trials_the_best_single_drive_holds_the_title():
    selection = ChampionSelection()
    holders = []
    for who, score in enumerate([-5, 7, 7, 6, 8]):
        selection.offer(who, STALLED, score)
        holders.append(selection.champion.id)
    assert holders == [0, 1, 1, 1, 4]


def test_a_car_is_nominated_once_and_only_if_its_score_could_win():
    selection = ChampionSelection([tried("holder", 100, 9)])
    for who, score in [("weak", 90), ("strong", 91), ("strong", 95), ("unscored", None)]:
        selection.nominate(who, score)
    assert [contender.id for contender in selection.roster] == ["holder", "strong", "unscored"]


@pytest.mark.parametrize(("trials", "winner"), [(4, "holder"), (5, "challenger")])
def test_a_steady_champion_gives_way_only_after_five_trials(trials, winner):
    assert ranked(tried("holder", 100, 20), tried("challenger", 200, trials))[0] == winner


@pytest.mark.parametrize(("finish_first", "winner"), [(True, "finisher"), (False, "scorer")])
def test_finishing_outranks_a_score_except_under_a_custom_fitness(finish_first, winner):
    roster = tried("finisher", 100, 9), tried("scorer", 200, 9, STALLED)
    assert ranked(*roster, finish_first=finish_first)[0] == winner


def test_the_runner_up_and_the_hopeful_stay_and_the_rest_go():
    roster = [
        tried("holder", 100, 40),
        tried("third", 98, 40),
        tried("second", 99, 40),
        tried("hopeful", 101, 3),
        tried("hopeless", 99, 3),
    ]
    assert ranked(*roster) == ["holder", "second", "hopeful"]


def test_a_newcomer_is_tried_on_every_track_and_spare_trials_go_on_where_they_stopped():
    selection = ChampionSelection([tried("holder", 100, 10), Contender("new")])
    assert trials_of(selection, 8) == {"new": [0, 1, 2], "holder": [10, 11, 12, 13, 14]}
    assert trials_of(selection, 8, tracks=7)["new"] == list(range(7))


def test_nobody_has_more_than_48_trials():
    selection = ChampionSelection([tried("holder", 100, 46), tried("beaten", 90, 10)])
    assert trials_of(selection, 100) == {"holder": [46, 47]}


def test_with_very_many_tracks_a_champion_is_tried_twice_on_each():
    selection = ChampionSelection([tried("holder", 100, 58)])
    assert trials_of(selection, 100, tracks=30) == {"holder": [58, 59]}
