"""Which tracks each generation of a run drives on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from boxcar.model.generation import Generation
from boxcar.model.track.generator import sibling
from boxcar.model.track.track import Track
from boxcar.training.evaluation_plan import EvaluationPlan


class TrackSchedule(ABC):
    """It is told each generation's result, and a checkpoint keeps its state."""

    def __init__(self, home_tracks: tuple[Track, ...]) -> None:
        self.tracks = home_tracks  # for the coming generation

    @abstractmethod
    def tell(self, generation: Generation) -> None:
        """Move on past a generation that has ended."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """As plain JSON values."""

    @abstractmethod
    def restore(self, state: Mapping[str, Any]) -> None: ...


class FixedTracks(TrackSchedule):
    def tell(self, generation: Generation) -> None:
        pass

    def state(self) -> dict[str, Any]:
        return {}

    def restore(self, state: Mapping[str, Any]) -> None:
        pass


class RotatingTracks(TrackSchedule):
    """Fresh tracks of the same families every `period` generations, after the home ones."""

    def __init__(self, home_tracks: tuple[Track, ...], period: int, generation: int) -> None:
        super().__init__(home_tracks)
        self._home_tracks, self._period = home_tracks, period
        self.restore({"round": generation // period})

    def tell(self, generation: Generation) -> None:
        self.restore({"round": (generation.number + 1) // self._period})

    def state(self) -> dict[str, Any]:
        return {"round": self._round}

    def restore(self, state: Mapping[str, Any]) -> None:
        self._round = number = int(state["round"])
        home = self._home_tracks
        self.tracks = tuple(sibling(track, str(number)) for track in home) if number else home


def schedule_for(evaluation: EvaluationPlan, generation: int) -> TrackSchedule:
    """One that begins at this generation."""
    period = evaluation.settings.new_track_every
    if period:
        return RotatingTracks(evaluation.tracks, period, generation)
    return FixedTracks(evaluation.tracks)
