"""The choice of parts that evolution may use besides wheels."""

from collections.abc import Callable

from boxcar.game.ui.settings_panel import Control
from boxcar.model.car.parts.catalogue import EXTRA_NAMES
from boxcar.model.track.needs import parts_needed
from boxcar.model.track.track import Track

Parts = frozenset[str]


def parts_control(parts: Parts, change: Callable[[Parts], object]) -> Control:
    return Control(
        label="Besides wheels, cars may have",
        value=parts,
        stops=EXTRA_NAMES,
        set=change,
        explanation="Evolution chooses among the blue ones. Switch one off, and every car loses it",
    )


def parts_after(parts: Parts, before: Track, after: Track, keeps_all: bool) -> Parts:
    """The parts for a new track: with what it needs, and without what only the old one did.

    Between tracks with the same needs, the choice stands. With `keeps_all`, none is taken away.
    """
    old_needs = parts_needed([before])
    new_needs = parts_needed([after])
    if new_needs == old_needs:
        return parts
    kept = parts if keeps_all else parts - old_needs
    return kept | new_needs
