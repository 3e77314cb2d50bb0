"""Breed, garage, race and the track editor."""

from pathlib import Path

import pygame
from pytest import approx

import boxcar
from boxcar.model.trace import BodyKind
from boxcar.model.track.obstacles import Obstacle
from boxcar.storage import saves_folder
from tests.support.cars import driven_buggy


def test_breeding_by_hand_with_undo_then_handing_over(player):
    player.click("Breed")
    scene = player.scene
    player.until_idle()
    assert all(scene.drives.values())
    for vote in ("Vote up 2", "Vote up 2", "Vote down 7"):
        player.click(vote)
    before = scene.ballot.value
    player.click("Candidate 4")
    assert scene.ballot.value.candidates[7].born == 1
    player.key("ctrl+z")
    assert scene.ballot.value is before
    player.click("Evolve")
    evolution = player.until_in("Evolution")
    player.until(lambda: evolution.training.fields.get(0))
    favourite = before.candidates[2].body
    assert favourite in [entry.car.genome for entry in evolution.training.fields[0]]
    assert boxcar.load(saves_folder.saved()[0]).genome == favourite


def test_designing_a_car(player):
    player.click("Garage")
    scene, place = player.scene, player.scene.car_editor.place
    player.drag("Spoke 2", place((0.1, 1.0)), place((0.2, 1.2)))
    assert scene.car.design.vertices[2] == approx((0.2, 1.2), abs=0.02)
    x, y = scene.car.design.wheels[0].centre
    player.drag("Size 0", place((x, y - 0.7)))
    assert scene.car.design.wheels[0].radius == approx(0.7, abs=0.02)
    player.drag("Axle 0", place((2.2, 0)))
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
    assert (len(player.app.scenes), "cannot write" in player.app.notice) == (2, True)
    player.click("Back")
    assert len(player.app.scenes) == 1


def test_racing_with_throttle_brake_and_reverse(player):
    player.app.go.race(driven_buggy(track=boxcar.track([(0, 0), (30, 0)])))
    scene = player.scene
    player.until_idle()
    assert (len(scene.ghosts), scene.simulation.frame) == (2, 0)

    def hold(pedal, frames):
        player.press(pedal)
        player.frames(frames, 0.1)
        player.release(pedal)
        return scene.simulation.car.chassis.velocity.x

    assert hold("Throttle →", 12) > 4
    assert hold("↓ Brake", 40) == approx(0, abs=0.1)
    assert hold("← Reverse", 5) < -1
    player.key("right", up=False)
    player.until(lambda: scene.simulation.outcome, 0.1)
    outcome = scene.simulation.outcome
    player.click("Back")
    saved = boxcar.load(saves_folder.saved()[0])
    assert outcome.finished
    assert (saved.origin.by, saved.outcome) == ("player", outcome)
    assert boxcar.drive(saved) == outcome


def test_the_race_offers_other_cars_and_tracks(player):
    player.click("Race")
    player.choose("Track", "ice")
    player.choose("Car", "hills champion")
    player.until_idle()
    assert player.scene.car.genome == boxcar.load("hills").genome
    assert player.scene.ghosts[0].outcome.distance == 250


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
    assert player.until_in("Evolution").evaluation.home == track
    assert boxcar.track(saves_folder.saved_tracks()[0]) == track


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
    player.choose("Cargo", "barrel")
    player.until(
        lambda: player.scene.replay_view.followed and carries(player.scene.replay_view.followed)
    )
    player.click("Drive it")
    player.choose("Cargo", "eggs")
    player.key("right", up=False)
    player.until(lambda: player.scene.simulation.outcome, 0.1)
    player.frames(30, 0.1)
    result = player.scene.result()
    assert (result.outcome.ending, result.rules.cargo) == ("dropped", "eggs")
    assert boxcar.drive(result) == result.outcome
    player.app.back_to_title()
    player.frames()
    player.click("Breed")
    player.click("Settings")
    player.choose("Cargo", "crate")
    player.until_idle()
    assert all(carries(drive) for drive, *_ in player.scene.drives.values())
