"""Feeds the mixer's stream to the audio device, if there is one."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pygame

from boxcar.game.sound.effects import SAMPLE_RATE
from boxcar.game.sound.mixer import Mixer
from boxcar.storage.preferences import Preferences

POLL_SECONDS = 0.004


class Speaker(Mixer):
    """It has a thread of its own, so that a slow frame leaves no gap in the sound."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.use(preferences)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._feed, daemon=True)
        try:
            with _quiet_libraries():
                pygame.mixer.init(SAMPLE_RATE, size=-16, channels=1, buffer=1024, allowedchanges=0)
        except pygame.error:
            return
        self._thread.start()

    @property
    def has_device(self) -> bool:
        return self._thread.is_alive()

    def use(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.gain = 0.0 if preferences.muted else preferences.volume**2  # as the ear hears it

    def close(self) -> None:
        if self.has_device:
            self._closing.set()
            self._thread.join()
            pygame.mixer.quit()

    def _feed(self) -> None:
        channel = pygame.mixer.Channel(0)
        while not self._closing.wait(POLL_SECONDS):
            self._top_up(channel)
        channel.fadeout(40)
        if channel.get_busy():
            pygame.time.wait(60)  # ms, for the fade to end

    def _top_up(self, channel: pygame.mixer.Channel) -> None:
        """Keep one block playing and one waiting."""
        waiting = channel.get_queue()
        if waiting is not None and not channel.get_busy():
            # pygame never starts a block that was queued just as the one before it ended.
            channel.play(waiting)
        while not self.is_silent and channel.get_queue() is None:
            samples = (32767 * self.next_block()).astype(np.int16)
            block = pygame.mixer.Sound(buffer=samples.tobytes())
            if channel.get_busy():
                channel.queue(block)
            else:
                channel.play(block)


@contextmanager
def _quiet_libraries() -> Iterator[None]:
    """ALSA prints a screenful of complaints when there is no sound card."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        original = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original, 2)
            os.close(original)
