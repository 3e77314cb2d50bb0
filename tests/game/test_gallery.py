from pathlib import Path

import pygame
from PIL import Image
from pytest import approx

import boxcar
from boxcar.contests.leaderboard import boards, place
from boxcar.game.export_queue import Export
from boxcar.model.track.track import Track
from boxcar.storage import saves_folder
from tests.support.cars import driven_buggy
from tests.support.commands import results
from tests.support.player import Player


def open_gallery(player):
    player.click("Gallery")
    player.until_idle()
    return player.scene


def test_replay_with_pause_scrub_and_speed(player):
    open_gallery(player)
    player.click("Card classic")
    player.click("Replay")
    playback = player.until_in("Replay").replay_view.playback
    player.click("Pause")
    player.click("Timeline", across=0.5)
    player.frames(5, 0.1)
    assert playback.time == approx(playback.duration / 2, abs=0.2)
    player.key("up")
    player.key("space")
    before = playback.time
    player.frames(10, 0.1)
    assert playback.time - before == approx(2)
    player.click("Help")
    player.key("escape")
    assert (player.app.dialog, player.scene.name) == (None, "Replay")


def test_several_champions_race_on_the_first_ones_track(player):
    open_gallery(player)
    player.click("Card cliff")
    player.click("Card classic")
    player.click("Race these")
    player.until_idle()
    outcomes = [drive.outcome for drive in player.scene.replay_view.drives]
    assert outcomes[1] == boxcar.drive("classic", "cliff")


def test_rename_delete_and_damage(player):
    path = saves_folder.keep(driven_buggy())
    (path.parent / "cut.json").write_text(path.read_text()[:500])
    gallery = open_gallery(player)
    assert {p.name for p, preview in gallery.previews.items() if preview.damaged} == {"cut.json"}
    player.click("Card buggy")
    player.click("Rename")
    player.type("Dune")
    player.click("OK")
    assert boxcar.load(path).name == "Dune"
    player.until_idle()
    player.click("Card cut")
    for answer, left in (("Cancel", 2), ("Delete", 1)):
        player.key("delete")
        player.click(answer)
        assert len(saves_folder.saved()) == left
    player.until_idle()
    player.click("Card classic")
    player.key("delete")
    assert player.app.dialog is None


def test_a_run_is_replayed_generation_by_generation_and_resumed(player):
    history = boxcar.evolve(
        length=20, population=4, generations=3, workers=1, out=saves_folder.RUNS / "old"
    ).history
    open_gallery(player)
    for action in ("Replay", "Resume"):
        player.click("Runs")
        player.until_idle()
        player.click("Card old")
        player.click(action)
        if action == "Replay":
            scene = player.until_in("RunReplay")
            player.until(lambda: scene.viewer.shown == history[2], 1)  # noqa: B023
            player.click("Back")
    evolution = player.until_in("Evolution")
    player.until(lambda: len(evolution.run_record.history) > 3)
    assert evolution.run_record.history[2] == history[2]


def test_leaderboards_never_mix_tracks_or_rules(player):
    for gravity in (9.81, 5):
        saves_folder.keep(driven_buggy(track=boxcar.track(), gravity=gravity))
    open_gallery(player)
    player.click("Rankings")
    player.until(
        lambda: (
            sum(len(b.placings) for b in player.scene.boards)
            == len(saves_folder.all_champion_files())
        )
    )
    earth, other = (board for board in player.scene.boards if board.track == "classic:1")
    assert (earth.placings[-1].name, len(other.placings)) == ("Buggy", 1)
    assert earth.placings[0].outcome.finished
    first = player.scene.board.placings[0]
    player.click("Rank 1")
    assert player.until_in("Replay").cars[0].genome == first.genome


def test_dropped_files_open_and_a_bad_one_stops_nothing(player):
    Path("hill.csv").write_text("x;y\n0;0\n30;2,5\n")
    Path("junk.txt").write_text("hello")
    player.drop("junk.txt")
    player.until(lambda: "junk.txt" in player.app.notices.text)
    player.drop("hill.csv")
    assert player.until_in("TrackEditor").track.value.length == 30
    player.drop(saves_folder.shipped()["ice"])
    assert player.until_in("Replay").cars[0].track.family == "ice"


def test_copy_paste_and_export(player):
    car = driven_buggy(time_limit=2)
    player.drop(saves_folder.keep(car))
    player.until_in("Replay")
    player.click("Copy code")
    assert boxcar.load(pygame.scrap.get_text()).genome == car.genome
    player.key("ctrl+v")
    player.until_idle()
    assert (len(player.app.scenes), player.scene.cars[0].outcome) == (3, car.outcome)
    player.click("Export")
    player.click("GIF")
    player.until(lambda: "GIF is ready" in player.app.notices.text)
    with Image.open(next(saves_folder.EXPORTS.iterdir())) as gif:
        assert gif.n_frames == 110


def test_a_deleted_run_waits_in_the_trash_and_can_be_taken_back(player):
    folder = saves_folder.RUNS / "precious"
    boxcar.evolve(length=20, population=4, generations=1, workers=1, out=folder)
    before = results(folder)
    open_gallery(player)
    player.click("Runs")
    player.click("Card precious")
    player.key("delete")
    player.click("Delete")
    assert (saves_folder.runs(), results("replays/trash/runs/precious")) == ([], before)
    player.key("ctrl+z")
    assert (player.scene.paths, results(folder)) == ([folder], before)


def test_champions_include_those_of_runs_and_a_double_click_opens_one(player):
    run = boxcar.evolve(
        length=20, population=4, generations=1, workers=1, out=saves_folder.RUNS / "old"
    )
    open_gallery(player)
    player.click("Card old")
    player.key("delete")
    assert player.app.dialog is None
    player.double_click("Card old")
    assert player.until_in("Replay").cars[0].genome == run.champion.genome


def test_two_tracks_of_one_name_get_boards_that_differ():
    for length in (20, 30):
        saves_folder.keep(driven_buggy(track=Track.of("My track", [(0, 0), (length, 0)])))
    assert [board.track for board in boards(place(saves_folder.saved()))] == [
        "My track",
        "My track 2",
    ]


def test_a_second_export_waits_its_turn_and_quitting_asks_first(player):
    player.app.go.replay([driven_buggy(time_limit=1)])
    player.frames()
    for kind in ("GIF", "PNG"):
        player.click("Export")
        player.click(kind)
    assert player.app.exports.status.endswith("%, with 1 more to come")
    player.post(pygame.QUIT)
    assert player.app.running
    player.click("When it is done")
    player.until(lambda: not player.app.running)
    assert sorted(path.name for path in saves_folder.EXPORTS.iterdir()) == [
        "buggy.gif",
        "buggy.png",
    ]


def test_quitting_now_stops_an_export_and_leaves_no_part_of_it():
    player = Player()
    player.app.exports.add(Export([boxcar.load("stairs")], "long", ".mp4"))
    player.until(lambda: not player.app.exports.status.endswith(" 0%"))
    player.post(pygame.QUIT)
    player.click("Quit now")
    player.app.close()
    assert list(saves_folder.EXPORTS.iterdir()) == []
