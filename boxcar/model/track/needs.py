"""Which parts a run gets on a track, unless it is told otherwise."""

from collections.abc import Iterable

from boxcar.model.car.parts.catalogue import part_names
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water


def parts_needed(tracks: Iterable[Track]) -> frozenset[str]:
    """A family says what it needs. Any other track needs what a lake does, if it has water."""
    needed: set[str] = set()
    for track in tracks:
        if track.family:
            needed |= part_names(FAMILIES[track.family].needs)
        elif any(isinstance(zone, Water) for zone in track.zones):
            needed |= part_names(FAMILIES["lake"].needs)
    return frozenset(needed)
