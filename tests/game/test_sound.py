from itertools import pairwise
from unittest.mock import Mock

import numpy as np
import pygame
import pytest
from pytest import approx

import boxcar
from boxcar.game.sound.drive_sounds import sound_drive
from boxcar.game.sound.effects import EFFECTS, effect
from boxcar.game.sound.mixer import Mixer, motor_hertz
from boxcar.game.sound.speaker import Speaker
from boxcar.model.champion import Champion
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.generation import Record
from boxcar.model.rules import Rules
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water, Wind
from boxcar.physics.replays import recorded
from boxcar.render.shown_drive import ShownDrive
from boxcar.storage.preferences import Preferences
from tests.support.cars import BUGGY, FLAT, driven_buggy
from tests.support.commands import wait_for
from tests.support.listening import pitch, sharpest_bend
from tests.support.machines import RAFT, buggy_with
from tests.support.ordeals import hostile_tracks
from tests.support.player import Player


def blocks(mixer, count, speed=None):
    def block():
        if speed is not None:
            mixer.run_motor(speed)
        return mixer.next_block()

    return np.concatenate([block() for _ in range(count)])


def test_the_motor_follows_the_speed_and_starts_stops_and_mutes_without_a_click():
    mixer, speeds = Mixer(), (0, 20, 5)
    mixer.gain = 1
    stretches = [blocks(mixer, 30, speed) for speed in speeds]
    assert [pitch(each[-20_000:]) for each in stretches] == approx(
        list(map(motor_hertz, speeds)), abs=1
    )
    stretches += [blocks(mixer, 12), blocks(mixer, 12, 9)]
    mixer.gain = 0
    stretches += [blocks(mixer, 1, 9), muted := blocks(mixer, 5, 9)]
    assert sharpest_bend(np.concatenate([[0, 0], *stretches])) < 0.006
    assert (muted.any(), mixer.is_silent) == (False, True)


def test_effects_begin_and_end_in_silence_and_all_at_once_do_not_clip():
    mixer = Mixer()
    mixer.gain = 1
    for name in EFFECTS:
        assert abs(effect(name)[[0, 1, -2, -1]]).max() < 0.01
        mixer.play(name)
    assert 0.7 < abs(blocks(mixer, 30, 30)).max() < 1


@pytest.mark.parametrize(
    ("car", "record", "expected"),
    [
        (lambda: boxcar.load("jumps"), None, {"landing", "finish"}),
        (driven_buggy, Record(30, 0, 99), {"fanfare"}),
        (lambda: driven_buggy(track=boxcar.track("stairs"), cargo="eggs"), None, {"eggs"}),
        (
            lambda: driven_buggy(track=hostile_tracks()[0], breakable=True),
            None,
            {"breakage", "failure"},
        ),
    ],
)
def test_what_happens_in_a_drive_is_heard(car, record, expected):
    mixer, heard, drive = Mixer(), set(), ShownDrive.of(car())
    mixer.play = lambda name, loudness=1: heard.add(name)
    sound_drive(mixer, drive, 0, drive.trace.duration, record)
    assert not heard  # that was a jump along the timeline
    for before, now in pairwise(np.arange(0, drive.trace.duration, 1 / 60)):
        sound_drive(mixer, drive, before, now, record)
    assert heard | {"landing"} == expected | {"landing"}
    assert expected <= heard


def heard_in(genome, track, seconds=6):
    """The names of the effects, and of the mixer's methods that run its drones."""
    car = recorded(Champion("", DriveSpec(genome, track, Rules(time_limit=seconds))))
    drive = ShownDrive.of(car)
    mixer = Mock(Mixer)
    for before, now in pairwise(np.arange(0, drive.trace.duration, 1 / 30)):
        sound_drive(mixer, drive, before, now, None)
    return {args[0] if name == "play" else name for name, args, _ in mixer.mock_calls}


def test_a_machine_sounds_of_the_parts_that_it_has_and_the_zones_that_it_meets():
    quay = Track.of("quay", [(0, 0), (6, 0), (6.5, -5), (60, -5)], zones=[Water(2, 60, -1)])
    low_roof = Track.of("roof", [(0, 0), (60, 0)], roofs=[[(-1, 9), (2, 2.5), (20, 2.5)]])
    windy = FLAT.with_zones([Wind(1, 100, -5)])
    drones = {"run_motor", "run_propeller", "blow"}
    assert heard_in(BUGGY, quay) >= {"splash", "bubbles"}
    assert "pop" in heard_in(buggy_with("balloon"), low_roof)
    assert heard_in(BUGGY, windy, seconds=3) & drones == {"run_motor", "blow"}
    assert heard_in(RAFT, FLAT, seconds=1) & drones == {"run_propeller"}


def test_a_propeller_rises_with_its_speed_and_wind_swells_with_its_own_without_a_click():
    def stretch(run, setting):
        samples = []
        for _ in range(30):
            run(setting)
            samples.append(mixer.next_block())
        return np.concatenate(samples)

    mixer = Mixer()
    mixer.gain = 1
    slow = stretch(mixer.run_propeller, 0.4)
    fast = stretch(mixer.run_propeller, 1)
    rest = blocks(mixer, 12)
    breeze = stretch(mixer.blow, 4)
    gale = stretch(mixer.blow, -18)
    assert pitch(fast[-20_000:]) > 1.5 * pitch(slow[-20_000:])
    assert gale.std() > 3 * breeze.std() > 0
    whole = np.concatenate([[0, 0], slow, fast, rest, breeze, gale, blocks(mixer, 12)])
    assert sharpest_bend(whole) < 0.01
    assert mixer.is_silent


def test_volume_and_mute_are_remembered_and_no_device_does_no_harm(monkeypatch):
    first = Player()
    assert (first.app.speaker.has_device, first.app.speaker.gain) == (True, 0.25)
    first.click("Sound")
    first.click("Volume", across=0.78)
    first.click("Mute")
    first.app.close()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    second = Player()
    try:
        speaker = second.app.speaker
        assert (speaker.has_device, speaker.preferences.volume, speaker.gain) == (False, 0.8, 0)
        second.key("ctrl+m")
        second.app.go.replay([boxcar.load("jumps")])
        second.frames(100, 0.2)
        assert speaker.gain == approx(0.64)
    finally:
        second.app.close()


class LateChannel:
    """A channel on which every block ends just as the next one is queued.

    pygame then keeps that one in the queue, and never starts it.
    """

    def __init__(self):
        self.played, self.queued = [], []
        self.waiting, self.is_busy = None, False

    def play(self, block):
        self.played.append(block)
        self.waiting, self.is_busy = None, True

    def queue(self, block):
        self.queued.append(block)
        self.waiting, self.is_busy = block, False

    def get_queue(self):
        return self.waiting

    def get_busy(self):
        return self.is_busy

    def fadeout(self, _milliseconds):
        self.is_busy = False


def test_blocks_that_are_queued_too_late_are_still_played_in_order(monkeypatch):
    channel = LateChannel()
    monkeypatch.setattr(pygame.mixer, "Channel", lambda _number: channel)
    speaker = Speaker(Preferences())
    try:
        speaker.play("fanfare")
        wait_for(lambda: speaker.is_silent and channel.waiting is None)
    finally:
        speaker.close()
    assert len(channel.queued) > 5
    assert channel.played[1:] == channel.queued
