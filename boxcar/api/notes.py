"""Passes notes on to a script as warnings."""

import warnings
from collections.abc import Sequence
from itertools import chain


def warn_of(*notes: Sequence[str]) -> None:
    for note in chain(*notes):
        warnings.warn(note, stacklevel=3)
