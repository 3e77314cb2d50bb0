"""Breed, the garage, the track picker and the track editor."""

from pathlib import Path

import pygame
from pytest import approx

import boxcar
from boxcar.model.trace import BodyKind
from boxcar.model.track.obstacles import Obstacle
from boxcar.model.track.track import Track
from boxcar.storage import saves_folder


def test_breeding_by_hand_with_undo_then_handing_over(player):
    player.click("Breed")
    scene = player.scene
    player.until_idle()
    assert all(scene.drives.values())
    for vote in ("Vote up 2", "Vote up 2", "Vote down 7"):
        player.click(vote)
    before = scene.ballot.value
    player.click("Candidate 4")
    child = scene.ballot.value.candidates[7]
    assert (child.born, child.votes, child.score > 1) == (1, 0, True)
    assert scene.ballot.value.favourites[:3] == [2, 4, 7]
    player.key("ctrl+z")
    assert scene.ballot.value is before
    player.click("Evolve")
    evolution = player.until_in("Evolution")
    player.until(lambda: evolution.training.fields.get(0))
    favourite = before.candidates[2].body
    assert favourite in [entry.car.genome for entry in evolution.training.fields[0]]
    player.click("Back")
    assert (player.scene, scene.ballot.value) == (scene, before)
    player.click("Back")
    assert boxcar.load(saves_folder.saved()[0]).genome == favourite


def test_designing_a_car(player):
    player.click("Garage")
    scene, place = player.scene, player.scene.car_editor.place
    player.drag("Spoke 2", place((0.1, 1.0)), place((0.2, 1.2)))
    assert scene.car.design.vertices[2] == approx((0.2, 1.2), abs=0.02)
    x, y = scene.car.design.wheels[0].centre
    player.drag("Size 0", place((x, y - 0.7)))
    assert scene.car.design.wheels[0].radius == approx(0.7, abs=0.02)
    player.drag("Turn 0", place((2.2, 0)))
    assert scene.car.design.wheels[0].axle == approx(0, abs=0.03)
    x, y = scene.car.design.wheels[1].centre
    player.drag(place((x - 0.3, y)), place((0.2, 1.6)))
    assert scene.car.design.wheels[1].vertex == 2
    player.click("Colour 0")
    assert scene.car.genome.colours[9] == (255, 71, 71)
    player.drag("Gearing", player.spot("Gearing", 0.95))
    assert scene.car.design.gearing > 30
    player.click("Add a wheel")
    assert len(scene.car.design.wheels) == 3
    player.key("delete")
    player.until_idle()
    assert scene.replay_view.followed.outcome == boxcar.drive(scene.car)
    for _ in range(8):
        player.key("ctrl+z")
    assert not scene.genome.can_undo


def test_a_design_is_saved_by_name_and_never_lost(player):
    player.click("Garage")
    player.key("s")
    player.type("<b>Rover")
    player.key("g")
    player.key("return")
    assert [boxcar.load(path).name for path in saves_folder.saved()] == ["<b>Rover"]
    player.click("Colour 5")
    genome = player.scene.car.genome
    player.post(pygame.QUIT)
    assert genome in [boxcar.load(path).genome for path in saves_folder.saved()]


def test_work_that_cannot_be_saved_holds_the_scene_once(player):
    Path("replays").touch()
    player.click("Garage")
    player.click("Colour 5")
    player.click("Back")
    assert (len(player.app.scenes), "cannot write" in player.app.notices.text) == (2, True)
    player.click("Back")
    assert len(player.app.scenes) == 1


def test_drawing_a_track_and_evolving_on_it(player):
    player.click("Track editor")
    scene, place = player.scene, player.scene.place
    player.drag(place((10, 0)), place((20, 4)), place((43, 2)))
    assert scene.track.value.length == approx(43, abs=0.1)
    player.click("Gap")
    player.drag(place((30.2, 3)), place((31.5, 3)))
    assert len(scene.track.value.pits) == 1
    player.click("Move")
    player.drag(place((4, 0)), place((5, -2)))
    assert scene.track.value.points[1] == approx((5, -2), abs=0.1)
    player.click("Erase")
    player.click(place((5, -2)))
    assert scene.track.value.points[1].tolist() == [8, 0]
    player.click("Undo")
    track = scene.track.value
    assert track.points[1, 1] < -1
    player.click("Evolve on it")
    assert player.until_in("Evolution").steering.stage.home == track
    assert boxcar.track(saves_folder.saved_tracks()[0]) == track
    player.click("Back")
    assert (player.scene, scene.track.value) == (scene, track)


def test_a_test_drive_in_the_editor(player):
    player.click("Track editor")
    scene = player.scene
    player.click("Test drive")
    player.until_idle()
    assert scene.test_drive.followed.outcome[:2] == ("finished", scene.track.value.length)
    player.key("escape")
    assert (player.scene, scene.test_drive) == (scene, None)


def test_paint_alone_leaves_a_car_evolved(player):
    player.app.go.garage(boxcar.load("ice"))
    player.frames()
    player.click("Colour 2")
    assert player.scene.car.origin.by == "evolution"
    player.click("Springs", across=0.9)
    assert player.scene.car.origin.by == "design"


def test_the_picker_takes_a_typed_seed_a_pasted_code_and_ones_own_tracks(player):
    own = Track.of("Mine", [(0, 0), (50, 2)])
    saves_folder.keep_track(own)
    player.click("Garage")
    garage = player.scene
    player.click("Track")
    player.frames(15)
    player.click("Hills")
    player.click("Seed", across=0.9)
    player.type("x")
    player.click("Difficulty", across=0.73)
    player.click("Use this track")
    assert garage.track == boxcar.track("hills:1x", difficulty=1.5)
    pygame.scrap.put_text(f"try {boxcar.share_code(boxcar.load('eggs'))} tonight")
    player.pick_track("Paste")
    assert (garage.track, garage.rules.cargo) == (boxcar.load("eggs").track, "eggs")
    player.click("Track")
    player.click("Your tracks")
    player.until_idle()
    player.double_click("Mine")
    assert (player.scene, garage.track) == (garage, own)


def test_placing_moving_and_removing_obstacles(player):
    player.click("Track editor")
    scene, place = player.scene, player.scene.place
    player.choose("Obstacle", "bridge")
    player.drag(place((13, 0)), place((19, 0)))
    player.choose("Obstacle", "log")
    player.drag(place((25, 0)), place((25, 1)))
    assert scene.track.value.obstacles == (Obstacle("bridge", 16, 0.8), Obstacle("log", 25, 2))
    player.click("Move")
    player.drag(place((25, 1)), place((30, 1)))
    player.click("Erase")
    player.click(place((16, -0.9)))
    assert scene.track.value.obstacles == (Obstacle("log", 30, 2),)
    track = scene.track.value
    player.click("Back")
    assert boxcar.track(saves_folder.saved_tracks()[0]) == track


def test_cargo_in_the_garage_the_race_and_breeding(player):
    def carries(drive):
        return bool(drive.trace.positions(BodyKind.LOAD))

    player.click("Garage")
    player.pick_track(Cargo="barrel")
    player.until(
        lambda: player.scene.replay_view.followed and carries(player.scene.replay_view.followed)
    )
    player.click("Drive it")
    player.pick_track(Cargo="eggs")
    player.key("right", up=False)
    player.until(lambda: player.scene.drive and player.scene.drive.outcome, 0.1)
    player.frames(30, 0.1)
    result = player.scene.drive.result()
    assert (result.outcome.ending, result.rules.cargo) == ("dropped", "eggs")
    assert boxcar.drive(result) == result.outcome
    player.app.back_to_title()
    player.frames()
    player.click("Breed")
    player.pick_track(Cargo="crate")
    player.until_idle()
    assert all(carries(drive) for drive, *_ in player.scene.drives.values())
