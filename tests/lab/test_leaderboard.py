"""Leaderboards of saved champions."""

from pathlib import Path

import boxcar
from boxcar.contests.leaderboard import BATCH, LARGE_BYTES, batches, boards, place


def saved(file, car, family):
    boxcar.save(boxcar.champion(car, boxcar.track(family, length=20), boxcar.Rules()), file)
    return Path(file)


def test_each_track_has_a_board_with_its_fastest_car_first_and_no_drive_twice():
    paths = [
        saved("a.json", "eggs", "ice"),
        saved("b.json", "speedway", "ice"),
        saved("copy.json", "eggs", "ice"),
        saved("c.json", "eggs", "hills"),
    ]
    hills, ice = boards(place(paths))
    assert [placing.path.name for placing in hills.placings] == ["c.json"]
    assert [placing.path.name for placing in ice.placings] == ["b.json", "a.json"]
    assert ice.placings[0].outcome == boxcar.drive("b.json")
    assert place(paths, only=hills.digest) == hills.placings


def test_large_files_are_driven_last_and_alone():
    large = Path("large.json")
    large.write_bytes(bytes(LARGE_BYTES + 1))
    small = [Path(f"{number}.json") for number in range(BATCH + 1)]
    for path in small:
        path.touch()
    assert batches([large, *small]) == [small[:BATCH], small[BATCH:], [large]]
