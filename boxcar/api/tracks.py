"""Tracks from a script."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

from numpy.typing import ArrayLike

from boxcar.api.notes import warn_of
from boxcar.errors import BoxCarError
from boxcar.model.text import MAX_NAME_LENGTH, one_line
from boxcar.model.track.edits import cut_out, exaggerated
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Zone
from boxcar.storage.files import PathLike
from boxcar.storage.lookup import find_raw_route
from boxcar.storage.zone_fields import parse_zones
from boxcar.training.run_request import as_track


def track(
    source: Track | PathLike | ArrayLike = "classic",
    *,
    length: float | None = None,
    difficulty: float | None = None,
    grip: ArrayLike | None = None,
    gaps: Iterable[int] = (),
    zones: Iterable[Mapping[str, Any]] | None = None,
    name: str = "",
    stretch: tuple[float, float] | None = None,
    exaggerate: float | None = None,
    raw_heights: bool = False,
) -> Track:
    """A track from `family`, `family:seed`, a file, a code, or (x, y) points in metres.

    `length` in metres and `difficulty` from 0 to 2 shape generated tracks only. `grip` is one
    friction, or one for each stretch between two points, and `gaps` are the numbers of stretches
    to leave out. `zones` are water and wind as in a track's JSON, in place of any that it has.
    Then `stretch` cuts out the part between two distances, and `exaggerate` multiplies the
    heights. `raw_heights` keeps a route's heights as its file gives them.
    """
    gaps = list(gaps)
    if not all(isinstance(gap, Integral) for gap in gaps):
        raise BoxCarError("gaps are the numbers of stretches between points, such as [2, 5]")
    new_zones = None if zones is None else _parsed(zones)
    if raw_heights:
        source = find_raw_route(source)
    if isinstance(source, Track | str | os.PathLike):
        made = as_track(source, length, difficulty)
        warn_of(made.notes)
        if grip is not None or gaps or new_zones is not None:
            grip = made.grip if grip is None else grip
            gaps = [*made.gaps, *gaps]
            made = Track.of(
                f"edited {made.name}",
                made.points,
                grip,
                gaps,
                made.roofs,
                made.obstacles,
                made.zones if new_zones is None else new_zones,
            )
    else:
        grip = 1.0 if grip is None else grip
        drawn = Track.of("points", source, grip, gaps, zones=new_zones or ())
        made = as_track(drawn, length, difficulty)
    if stretch is not None:
        made = cut_out(made, *stretch)
    if exaggerate is not None:
        made = exaggerated(made, exaggerate)
    return replace(made, name=one_line(name)[:MAX_NAME_LENGTH]) if name else made


def _parsed(zones: object) -> list[Zone]:
    if isinstance(zones, str | Mapping) or not isinstance(zones, Iterable):
        raise BoxCarError(
            'zones are a list, such as [{"kind": "wind", "from": 0, "to": 50, "speed": -5}]'
        )
    return parse_zones(list(zones))
