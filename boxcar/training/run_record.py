"""A run as it is stored: for replays and reports, and as the base of a live run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Claim, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.generation import Generation, Record
from boxcar.model.outcome import Outcome
from boxcar.model.track.generator import generate
from boxcar.model.track.needs import parts_needed
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.storage.run_folder import RunFolder
from boxcar.storage.run_history import History
from boxcar.training.repeat_command import repeat_command, track_words
from boxcar.training.stage import Stage
from boxcar.training.stages import Stages


@dataclass
class RunRecord:
    folder: RunFolder
    history: History
    stages: Stages
    founders: list[str]  # share codes of the cars that it began with
    is_repeatable: bool  # by one command, which it is not once anybody has stepped in
    custom: Sequence[str]  # the names of a script's functions

    def stage_in(self, generation: int) -> Stage:
        return self.stages.at(generation)

    def comparable_span(self, generation: int) -> range:
        """The generations around this one that share its tracks and rules."""
        return self.stages.comparable_span(generation, len(self.history))

    def records_before(self, generation: int, including: bool = False) -> list[Record]:
        """On its track and under its rules, the earliest first. None where tracks rotate."""
        if self.stage_in(generation).settings.new_track_every:
            return []
        first = self.comparable_span(generation).start
        stop = generation + 1 if including else generation
        distances, times = self.best_drives(range(first, stop))
        # Finishers all have the same distance, so among them the shorter time has more merit.
        merit = np.maximum.accumulate(distances + np.nan_to_num(1 / times))
        records = []
        for at in np.flatnonzero(np.diff(merit, prepend=0) > 0).tolist():
            time = None if np.isnan(times[at]) else times.item(at)
            records.append(Record(distances.item(at), first + at, time))
        return records

    def best_drives(self, span: range, whose: str = "best") -> tuple[Floats, Floats]:
        """Distances and finish times, NaN for no finish, of the `best` cars or the `champion`."""
        part = slice(span.start, span.stop)
        distances = self.history.column(f"{whose}_distance")[part]
        times = self.history.column(f"{whose}_time")[part]
        finished = distances >= self.stage_in(span.start).home.length
        if whose == "best":  # a load can be lost on the line
            finished &= self.history.column("finishers")[part] > 0
        return distances, np.where(finished, times, np.nan)

    def track_of(self, generation: Generation) -> Track:
        """The first of those that it drove on."""
        home = self.stage_in(generation.number).home
        label = generation.tracks[0]
        if label == home.label:
            return home
        if ":" in label:
            return generate(Recipe.parse(label))
        return self.folder.kept_track(f"{label}.json")

    def spec(self, generation: Generation, genome: Genome, nudge: float = 0.0) -> DriveSpec:
        stage = self.stage_in(generation.number)
        return DriveSpec(genome, self.track_of(generation), stage.settings.rules, nudge)

    def car(self, generation: Generation, genome: Genome, nudge: float = 0.0) -> Champion:
        """A car of that generation, ready to be driven and saved."""
        spec = self.spec(generation, genome, nudge)
        logged = self.logged_outcome(generation, spec)
        claim = Claim(logged, generation.rules_version) if logged else None
        origin = Origin("evolution", generation=generation.number)
        return Champion(nickname(genome), spec, origin, claim=claim)

    def logged_outcome(self, generation: Generation, spec: DriveSpec) -> Outcome | None:
        """How that very drive ended when the run made it, if the log says."""
        if (spec.genome, spec.nudge) == (generation.best.genome, generation.nudge):
            return generation.outcome
        is_at_home = spec.track == self.stage_in(generation.number).home and not spec.nudge
        if is_at_home and spec.genome == generation.champion:
            return generation.champion_outcome
        return None

    def latest(self) -> Generation:
        """Raises BoxCarError if there is no generation to read."""
        if generation := self.history.latest():
            return generation
        raise BoxCarError(f"{self.folder.path} has no generations to read yet; resume it first")

    def command(self) -> str | None:
        if not self.is_repeatable:
            return None
        first = self.stage_in(0)
        place = track_words(first.tracks, self.folder)
        if parts_needed(first.tracks) and not first.settings.part_names:
            place += ["--parts", "none"]
        return repeat_command(first.settings, place, self.founders, len(self.history))
