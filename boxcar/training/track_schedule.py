"""Which tracks each generation of a run drives on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from boxcar.model.champion import Check
from boxcar.model.expedition.levels import Level
from boxcar.model.expedition.progress import Winner
from boxcar.model.generation import Generation
from boxcar.model.outcome import Outcome
from boxcar.model.track.track import Track
from boxcar.training.champion_selection import Contender
from boxcar.training.evaluation_plan import EvaluationPlan, Start

DriveChampion = Callable[[Sequence[Start]], list[Outcome]]


class Arrivals(NamedTuple):
    level: Level | None  # a new one to start afresh on, if any
    entrants: list[Winner]


class TrackSchedule(ABC):
    """It is told each generation's result, and a checkpoint keeps its state."""

    def __init__(self, home_tracks: tuple[Track, ...]) -> None:
        self.tracks = home_tracks  # for the coming generation

    @property
    def level(self) -> int | None:
        """Of the coming generation, where there are levels."""
        return None

    def begin_generation(self) -> Arrivals | None:
        """Called before each generation. It may bring a new level, or cars that join in."""
        return None

    def tracks_after(self, generation: int) -> tuple[Track, ...] | None:
        """Those of the generation after this one, unless they depend on how this one ends."""
        return None

    def examine(self, champion: Contender, drive_from: DriveChampion, seed: int) -> Check | None:
        """Called after the trials, and changes nothing. The champion's check, if it has won."""
        return None

    @abstractmethod
    def tell(self, generation: Generation) -> None:
        """Move on past a generation that has ended."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """As plain JSON values."""

    @abstractmethod
    def restore(self, state: Mapping[str, Any]) -> None: ...


class FixedTracks(TrackSchedule):
    def tracks_after(self, generation: int) -> tuple[Track, ...]:
        return self.tracks

    def tell(self, generation: Generation) -> None:
        pass

    def state(self) -> dict[str, Any]:
        return {}

    def restore(self, state: Mapping[str, Any]) -> None:
        pass


class RotatingTracks(TrackSchedule):
    """Fresh tracks of the same kinds every few generations, after the home ones."""

    def __init__(self, evaluation: EvaluationPlan, generation: int) -> None:
        super().__init__(evaluation.tracks)
        self._evaluation, self._period = evaluation, evaluation.settings.new_track_every
        self.restore({"round": generation // self._period})

    def tracks_after(self, generation: int) -> tuple[Track, ...]:
        return self._tracks_in((generation + 1) // self._period)

    def tell(self, generation: Generation) -> None:
        self.restore({"round": (generation.number + 1) // self._period})

    def state(self) -> dict[str, Any]:
        return {"round": self._round}

    def restore(self, state: Mapping[str, Any]) -> None:
        self._round = int(state["round"])
        self.tracks = self._tracks_in(self._round)

    def _tracks_in(self, number: int) -> tuple[Track, ...]:
        home, sibling = self._evaluation.tracks, self._evaluation.sibling
        return tuple(sibling(track, str(number)) for track in home) if number else home
