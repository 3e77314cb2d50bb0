"""Tracks from a script."""

import os
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral

from numpy.typing import ArrayLike

from boxcar.api.notes import warn_of
from boxcar.errors import BoxCarError
from boxcar.model.text import MAX_NAME_LENGTH, one_line
from boxcar.model.track.edits import cut_out, exaggerated
from boxcar.model.track.track import Track
from boxcar.storage.files import PathLike
from boxcar.storage.lookup import find_raw_route
from boxcar.training.run_request import as_track


def track(
    source: Track | PathLike | ArrayLike = "classic",
    *,
    length: float | None = None,
    difficulty: float | None = None,
    grip: ArrayLike | None = None,
    gaps: Iterable[int] = (),
    name: str = "",
    stretch: tuple[float, float] | None = None,
    exaggerate: float | None = None,
    raw_heights: bool = False,
) -> Track:
    """A track from `family`, `family:seed`, a file, a code, or (x, y) points in metres.

    `length` in metres and `difficulty` from 0 to 2 shape generated tracks only. `grip` is one
    friction, or one for each stretch between two points, and `gaps` are the numbers of stretches
    to leave out. Then `stretch` cuts out the part between two distances, and `exaggerate`
    multiplies the heights. `raw_heights` keeps a route's heights as its file gives them.
    """
    gaps = list(gaps)
    if not all(isinstance(gap, Integral) for gap in gaps):
        raise BoxCarError("gaps are the numbers of stretches between points, such as [2, 5]")
    if raw_heights:
        source = find_raw_route(source)
    if isinstance(source, Track | str | os.PathLike):
        made = as_track(source, length, difficulty)
        warn_of(made.notes)
        if grip is not None or gaps:
            grip = made.grip if grip is None else grip
            gaps = [*made.gaps, *gaps]
            made = Track.of(
                f"edited {made.name}", made.points, grip, gaps, made.roofs, made.obstacles
            )
    else:
        drawn = Track.of("points", source, 1.0 if grip is None else grip, gaps)
        made = as_track(drawn, length, difficulty)
    if stretch is not None:
        made = cut_out(made, *stretch)
    if exaggerate is not None:
        made = exaggerated(made, exaggerate)
    return replace(made, name=one_line(name)[:MAX_NAME_LENGTH]) if name else made
