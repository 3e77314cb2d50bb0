"""Measures recorded sound."""

import numpy as np

from boxcar.game.sound.effects import SAMPLE_RATE


def pitch(samples):
    """The strongest frequency, in hertz."""
    spectrum = abs(np.fft.rfft(samples * np.hanning(len(samples)), SAMPLE_RATE))
    return int(spectrum.argmax())


def sharpest_bend(samples):
    """A click is a corner or a jump in the wave, which smooth sound does not have."""
    return abs(np.diff(samples, 2)).max()
