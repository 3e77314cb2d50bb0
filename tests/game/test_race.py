import ctypes
from contextlib import chdir
from pathlib import Path

import pygame
import pytest
from pytest import approx

import boxcar
from boxcar.game.scenes.race.results import summary
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.pedals import Pedal, pedal_for
from boxcar.physics.replays import recorded
from boxcar.storage import saves_folder
from tests.support.cars import driven_buggy, with_measured, with_spec
from tests.support.sdl import sdl_library

SHORT = [(0, 0), (30, 0)]


def racing(player, points=SHORT):
    player.app.go.race(driven_buggy(track=boxcar.track(points)))
    player.until_idle()
    player.click("Start")
    player.frames(20, 0.1)
    assert player.scene.drive.simulation.frame == 0
    player.frames(2, 0.1)
    return player.scene


def hold(player, pedal, frames):
    player.press(pedal)
    player.frames(frames, 0.1)
    player.release(pedal)
    return player.scene.drive.simulation.car.chassis.velocity.x


def drive_to_the_results(player):
    player.key("right", up=False)
    player.until(lambda: "Race again" in player.offered, 0.1)
    player.post(pygame.KEYUP, key=pygame.K_RIGHT, mod=0)
    return player.scene.drive.outcome


def test_racing_with_throttle_brake_and_reverse(player):
    scene = racing(player)
    assert len(scene.ghosts) == 2
    assert hold(player, "Throttle →", 12) > 4
    player.key("s")
    assert (scene.drive.outcome, "Save result" in player.offered) == (None, False)
    assert hold(player, "↓ Brake", 40) == approx(0, abs=0.1)
    assert hold(player, "← Reverse", 5) < -1
    outcome = drive_to_the_results(player)
    player.click("Back")
    saved = boxcar.load(saves_folder.saved()[0])
    assert outcome.finished
    assert (saved.origin.by, saved.outcome) == ("player", outcome)
    assert boxcar.drive(saved) == outcome


def test_a_stuck_player_is_offered_a_way_out(player):
    racing(player, [(0, 0), (8, 0), (8, 5), (30, 5)])
    hold(player, "Throttle →", 15)
    assert "Give up" not in player.offered
    player.key("right", up=False)
    player.until(lambda: "Give up" in player.offered, 0.1)
    player.click("Give up")
    outcome = drive_to_the_results(player)
    assert outcome.ending == "stopped"
    assert boxcar.drive(player.scene.drive.result()) == outcome
    player.click("Race again")
    assert 0 < player.scene.countdown < 3


def test_a_slower_finish_of_a_level_can_be_saved_and_leaves_the_best_one(player):
    level_file = Path("level-001-player.json")
    player.app.go.race(driven_buggy(track=boxcar.track(SHORT)), keep_as=level_file)
    player.until_idle()
    fast = drive_to_the_results(player)
    assert "A star" in player.app.notices.text
    player.app.say("")
    player.click("Race again")
    player.frames(35, 0.1)
    slow = drive_to_the_results(player)
    assert (slow.time > fast.time, player.app.notices.text) == (True, "")
    player.click("Save result")
    player.click("Back")
    assert [boxcar.load(path).outcome for path in saves_folder.saved()] == [slow]
    assert boxcar.load(level_file).outcome == fast


def test_the_race_offers_other_cars_and_tracks(player):
    player.click("Race")
    player.pick_track("Ice")
    player.choose("Car", "crate champion")
    player.until_idle()
    assert player.scene.car.genome == boxcar.load("crate").genome
    assert player.scene.ghosts[0].outcome.distance == 250


def test_in_the_cargo_race_full_throttle_loses_and_care_wins(player):
    player.click("Race")
    player.click("Cargo race")
    player.until_idle()
    car, ghost = player.scene.car, player.scene.ghosts[0].outcome
    careful = boxcar.drive(with_spec(car, driver=bytes([pedal_for(0.7)] * 2000)))
    assert boxcar.drive(car).ending == "dropped"
    assert (ghost.finished, player.scene.ghosts[1].outcome.ending) == (True, "dropped")
    assert careful.rank < ghost.rank


def test_a_tie_is_a_dead_heat():
    mine = Outcome(Ending.FINISHED, 200, 42.411)
    headlines = [
        summary(mine, {"Otter": mine._replace(time=time)}) for time in (42.409, 42.5, 42.3)
    ]
    assert headlines == [
        ("A dead heat", "You and Otter cannot be told apart."),
        ("You win!", "You beat Otter by 0.09 s."),
        ("2nd place", "Otter beat you by 0.11 s."),
    ]


@pytest.mark.parametrize("way", ["Copy it", "As a file"])
def test_a_challenge_is_raced_in_another_folder(player, way, tmp_path_factory):
    racing(player)
    hold(player, "Throttle →", 8)
    hold(player, "↓ Brake", 3)
    outcome = drive_to_the_results(player)
    player.click("Challenge a friend")
    player.click(way)
    player.click("Back")
    file = (saves_folder.EXPORTS / "challenge.txt").absolute()
    with chdir(tmp_path_factory.mktemp("friend")):
        if way == "Copy it":
            pygame.scrap.put_text(f"[12:01] Sam: {pygame.scrap.get_text()}\nGood luck with that :)")
            player.key("ctrl+v")
        else:
            player.drop(file)
        scene = player.until_in("Race")
        player.until_idle()
        [ghost] = scene.ghosts
        assert (scene.is_challenge, ghost.outcome, list(Path().iterdir())) == (True, outcome, [])
        assert ghost.trace.at(outcome.time)[0, 0] == approx(30, abs=0.1)


def test_a_challenge_that_does_not_repeat_here_is_against_its_time(player):
    drive = recorded(with_spec(driven_buggy(), driver=bytes(500)))
    claimed = drive.outcome._replace(time=3.21)
    player.app.go.open_item(boxcar.share_code(with_measured(drive, outcome=claimed)))
    player.until_idle()
    assert (player.scene.ghosts, player.scene.rivals["Challenger"].time) == ([], 3.21)


@pytest.mark.parametrize("covered_by", [None, "Help", "Track"])
def test_a_gamepad_works_the_pedals_whenever_it_is_plugged_in(player, covered_by):
    player.click("Race")
    if covered_by:
        player.click(covered_by)
    sdl = sdl_library()
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # the dummy window has no focus
    game_controller, axes, buttons = 1, 6, 15
    index = sdl.SDL_JoystickAttachVirtual(game_controller, axes, buttons, 0)
    player.frames()
    if covered_by:
        player.key("escape")
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    pad, pedals = ctypes.c_void_p(sdl.SDL_JoystickOpen(index)), []
    sdl.SDL_JoystickSetVirtualAxis(pad, pygame.CONTROLLER_AXIS_TRIGGERLEFT, -32768)
    for trigger, brake in ((-32768, 0), (0, 0), (32767, 0), (32767, 1)):
        sdl.SDL_JoystickSetVirtualAxis(pad, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, trigger)
        sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_B, brake)
        player.frames(3)
        pedals.append(player.scene.controls.pedal)
    sdl.SDL_JoystickDetachVirtual(index)
    player.frames()
    pedals.append(player.scene.controls.pedal)
    assert pedals == [Pedal.COAST, pedal_for(0.5), Pedal.THROTTLE, Pedal.BRAKE, Pedal.COAST]
