"""The places that a scene can send the player to, so that no scene need import another."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

from boxcar.model.champion import Champion
from boxcar.model.rules import Rules
from boxcar.model.track.track import Track
from boxcar.training.option_parsing import Options


class Navigator(Protocol):
    """Each method opens a scene on top of the current one.

    `routes.py` implements them. It imports every scene, so neither the scenes nor the app can
    import it, and they know it by this protocol.
    """

    def evolve(self, options: Options, resume: Path | None = None) -> None:
        """Begin or resume a run. One runs at a time, so any that is open is left first."""

    def evolve_from(self, cars: Sequence[Champion], parts: frozenset[str] | None = None) -> None:
        """Begin a run with these cars, on the first one's track and under its rules.

        Without `parts`, it gets those that the cars have and those that the track needs.
        """

    def replay(self, cars: Sequence[Champion]) -> None: ...

    def replay_run(self, path: Path) -> None: ...

    def garage(self, car: Champion | None = None) -> None: ...

    def race(self, car: Champion | None = None, keep_as: Path | None = None) -> None:
        """A player's drive is raced as a challenge. With `keep_as`, the best finish goes there."""

    def track_editor(self, track: Track | None = None) -> None: ...

    def pick_track(
        self, track: Track, rules: Rules, then: Callable[[Track, Rules], object]
    ) -> None:
        """`then` is called back in the scene that asked, unless the player changes their mind."""

    def pick_track_and_parts(
        self,
        track: Track,
        rules: Rules,
        parts: frozenset[str],
        then: Callable[[Track, Rules, frozenset[str]], object],
        keeps_parts: bool = False,
    ) -> None:
        """As `pick_track`, with the parts that evolution may use.

        Those follow the track's needs until the player chooses. With `keeps_parts`, a new track
        only adds to them.
        """

    def breed(self) -> None: ...

    def gallery(self) -> None: ...

    def lessons(self) -> None: ...

    def open_item(self, item: Path | str) -> None:
        """A dropped file or folder, or pasted text. Raises BoxCarError if it is none of ours."""

    def preload(self) -> Iterator[None]:
        """Get the other scenes ready, a short step at a time."""
