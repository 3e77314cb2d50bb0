"""What mending a route's positions and mending its heights have in common."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from boxcar.arrays import Floats, Mask

LONGEST_EXCURSION = 30  # points in a row that may be wrong together


def nearby_quantile(values: Floats, quantile: float, reach: int) -> Floats:
    """For each value, the quantile of those up to `reach` places either side of it."""
    windows = sliding_window_view(np.pad(values, reach, mode="reflect"), 2 * reach + 1)
    rank = round(quantile * 2 * reach)
    return np.partition(windows, rank, axis=1)[:, rank].copy()


def excursions(suspect_steps: Mask, comes_back: Callable[[int, int], bool]) -> Mask:
    """The points between a suspect step away and another, soon after it, that comes back.

    Step n leads from point n to point n + 1. `comes_back` gets the numbers of the two steps.
    """
    inside = np.zeros(len(suspect_steps) + 1, bool)
    suspects = np.flatnonzero(suspect_steps).tolist()
    resume_at = 0
    for place, away in enumerate(suspects):
        if away < resume_at:
            continue
        for back in suspects[place + 1 : place + 1 + LONGEST_EXCURSION]:
            if back - away > LONGEST_EXCURSION:
                break
            if comes_back(away, back):
                inside[away + 1 : back + 1] = True
                resume_at = back + 1
                break
    return inside
