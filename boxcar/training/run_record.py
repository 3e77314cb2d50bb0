"""A run as it is stored: for replays and reports, and as the base of a live run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Claim, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.expedition.progress import ExpeditionProgress
from boxcar.model.generation import Generation, Record
from boxcar.model.outcome import Outcome
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.storage.checkpoint import Checkpoint
from boxcar.storage.documents import validate
from boxcar.storage.files import about
from boxcar.storage.run_folder import RunFolder
from boxcar.storage.run_history import History
from boxcar.storage.version1.run import track_of_old_generation
from boxcar.training.evaluation_plan import EvaluationPlan, plan_at
from boxcar.training.expedition import ExpeditionState
from boxcar.training.option_parsing import parse_settings
from boxcar.training.shell_commands import command_for


@dataclass
class RunRecord:
    folder: RunFolder
    history: History
    eras: dict[int, EvaluationPlan]  # by first generation, in order
    founders: list[str] | None  # share codes; None once no command could repeat the run
    expedition: ExpeditionProgress | None = None
    custom: Sequence[str] = ()  # the names of a script's functions

    @classmethod
    def read(cls, path: Path) -> Self:
        """Safe while another process is training the run."""
        folder = RunFolder(path)
        return cls.of(folder, *folder.read())

    @classmethod
    def of(cls, folder: RunFolder, checkpoint: Checkpoint, history: History) -> Self:
        eras = {}
        for era in checkpoint.eras:
            rotates = bool(era.settings.get("new_track_every"))
            tracks = tuple(folder.kept_track(name, rotates) for name in era.tracks)
            with about(folder.path):
                settings, are_made = parse_settings(era.settings), "tracks" in checkpoint.custom
                eras[era.first_generation] = EvaluationPlan(settings, tracks, are_made)
        is_expedition = eras[0].settings.expedition is not None
        state = validate(ExpeditionState, checkpoint.trainer.schedule) if is_expedition else None
        progress = state.progress if state else None
        return cls(folder, history, eras, checkpoint.founders, progress, checkpoint.custom)

    def evaluation_in(self, generation: int) -> EvaluationPlan:
        eras = self.eras
        era = eras[max(first for first in eras if first <= generation)]
        return (
            plan_at(era.settings, self.expedition.level_in(generation)) if self.expedition else era
        )

    def comparable_span(self, generation: int) -> range:
        """The generations around this one that share its tracks and rules."""
        if self.expedition:
            span = self.expedition.visit_in(generation).span
            return range(span.start, min(span.stop, len(self.history)))
        evaluation, eras = self.evaluation_in(generation), self.eras
        firsts = [*eras, len(self.history)]
        others = [
            i for i, other in enumerate(eras.values()) if not other.comparable_with(evaluation)
        ]
        start = max((firsts[i + 1] for i in others if firsts[i] < generation), default=0)
        stop = min((firsts[i] for i in others if firsts[i] > generation), default=firsts[-1])
        return range(start, stop)

    def records_before(self, generation: int, including: bool = False) -> list[Record]:
        """On its track and under its rules, the earliest first. None where tracks rotate."""
        if self.evaluation_in(generation).settings.new_track_every:
            return []
        first = self.comparable_span(generation).start
        distances, times = self.best_drives(range(first, generation + including))
        merit = np.maximum.accumulate(distances + np.nan_to_num(1 / times))
        return [
            Record(distances.item(at), first + at, None if np.isnan(times[at]) else times.item(at))
            for at in np.flatnonzero(np.diff(merit, prepend=0) > 0).tolist()
        ]

    def best_drives(self, span: range, whose: str = "best") -> tuple[Floats, Floats]:
        """Distances and finish times, NaN for no finish, of the `best` cars or the `champion`."""
        part, home = slice(span.start, span.stop), self.evaluation_in(span.start).home
        distances, times = (
            self.history.column(f"{whose}_{what}")[part] for what in ("distance", "time")
        )
        finished = distances >= home.length
        if whose == "best":  # a load can be lost on the line
            finished &= self.history.column("finishers")[part] > 0
        return distances, np.where(finished, times, np.nan)

    def track_of(self, generation: Generation) -> Track:
        """The first of those that it drove on."""
        evaluation = self.evaluation_in(generation.number)
        if not generation.tracks:
            period = evaluation.settings.new_track_every
            return track_of_old_generation(evaluation.home, generation.number, period)
        label = generation.tracks[0]
        if label == evaluation.home.label:
            return evaluation.home
        return (
            generate(Recipe.parse(label))
            if ":" in label
            else self.folder.kept_track(f"{label}.json", False)
        )

    def spec(self, generation: Generation, genome: Genome, nudge: float = 0.0) -> DriveSpec:
        evaluation = self.evaluation_in(generation.number)
        return DriveSpec(genome, self.track_of(generation), evaluation.settings.rules, nudge)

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
        is_at_home = spec.track == self.evaluation_in(generation.number).home and not spec.nudge
        return (
            generation.champion_outcome
            if is_at_home and spec.genome == generation.champion
            else None
        )

    def latest(self) -> Generation:
        """Raises BoxCarError if there is no generation to read."""
        if generation := self.history.latest():
            return generation
        raise BoxCarError(f"{self.folder.path} has no generations to read yet; resume it first")

    def command(self) -> str | None:
        if self.founders is None or len(self.eras) > 1:
            return None
        return command_for(self.eras[0], self.founders, len(self.history), self.folder)
