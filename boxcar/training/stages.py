"""The stages that a run has been through, each from its first generation on."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from boxcar.storage.checkpoint import StageDocument
from boxcar.storage.files import about
from boxcar.storage.run_folder import RunFolder
from boxcar.training.option_parsing import parse_settings
from boxcar.training.stage import Stage, TrackMaker


class _Entry(NamedTuple):
    first_generation: int
    stage: "Stage | _StoredStage"
    document: StageDocument | None = None  # once it has been stored

    def load(self) -> Stage:
        return self.stage if isinstance(self.stage, Stage) else self.stage.loaded


@dataclass
class _StoredStage:
    """Read only when it is wanted, since a long run has hundreds."""

    document: StageDocument
    folder: RunFolder
    has_made_tracks: bool
    make_track: TrackMaker | None

    @cached_property
    def loaded(self) -> Stage:
        tracks = self.folder.tracks_of(self.document)
        with about(self.folder.path):
            settings = parse_settings(self.document.settings)
            return Stage(settings, tracks, self.has_made_tracks, self.make_track)


class Stages:
    """One thread may begin a stage while another reads."""

    def __init__(self, entries: Sequence[_Entry]) -> None:
        self._entries = tuple(entries)

    @classmethod
    def starting_with(cls, stage: Stage) -> Self:
        return cls([_Entry(0, stage)])

    @classmethod
    def stored(
        cls,
        documents: Sequence[StageDocument],
        folder: RunFolder,
        has_made_tracks: bool,
        make_track: TrackMaker | None,
    ) -> Self:
        """Raises BoxCarError if the latest is damaged. Another does so when it is first read."""
        entries = []
        for document in documents:
            stage = _StoredStage(document, folder, has_made_tracks, make_track)
            entries.append(_Entry(document.first_generation, stage, document))
        entries[-1].load()
        return cls(entries)

    @property
    def latest(self) -> Stage:
        return self._entries[-1].load()

    def at(self, generation: int) -> Stage:
        entries = self._entries
        return entries[_position(entries, generation)].load()

    def begin(self, generation: int, stage: Stage) -> None:
        """It takes the place of one that began in the same generation."""
        earlier = [entry for entry in self._entries if entry.first_generation < generation]
        self._entries = (*earlier, _Entry(generation, stage))

    def comparable_span(self, generation: int, count: int) -> range:
        """Of `count` generations, those around this one that share its tracks and rules."""
        entries = self._entries
        first = last = _position(entries, generation)
        stage = entries[first].load()
        while first > 0 and entries[first - 1].load().comparable_with(stage):
            first -= 1
        while last + 1 < len(entries) and entries[last + 1].load().comparable_with(stage):
            last += 1
        stop = entries[last + 1].first_generation if last + 1 < len(entries) else count
        return range(entries[first].first_generation, min(stop, count))

    def store(self, folder: RunFolder) -> list[StageDocument]:
        """For a checkpoint. The folder gets a copy of each new stage's tracks."""
        entries = []
        documents = []
        for entry in self._entries:
            document = entry.document or _store(entry, folder)
            entries.append(entry._replace(document=document))
            documents.append(document)
        self._entries = tuple(entries)
        return documents


def _position(entries: Sequence[_Entry], generation: int) -> int:
    return bisect_right(entries, generation, key=lambda entry: entry.first_generation) - 1


def _store(entry: _Entry, folder: RunFolder) -> StageDocument:
    stage = entry.load()
    return StageDocument(
        first_generation=entry.first_generation,
        settings=stage.settings.as_options(),
        tracks=[folder.keep_track(track) for track in stage.tracks],
    )
