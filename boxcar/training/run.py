"""A live run: a trainer whose progress is kept in a folder."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, NamedTuple, Self

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Outcome
from boxcar.parallel.evaluator import Evaluator, OnProgress, ignore_progress
from boxcar.physics.engine import THIS_ENGINE
from boxcar.physics.replays import recorded
from boxcar.storage.checkpoint import Checkpoint
from boxcar.storage.files import FileInUseError
from boxcar.storage.run_champion import RunChampion
from boxcar.storage.share_code import decode_car
from boxcar.training.champion_checks import checked
from boxcar.training.run_progress import RunProgress, limits_to_use
from boxcar.training.run_record import RunRecord
from boxcar.training.run_request import Request
from boxcar.training.settings import Limits
from boxcar.training.stage import Stage
from boxcar.training.trainer import Trainer
from boxcar.training.trainer_state import restore, snapshot

CHECKPOINT_SECONDS = 2.0


class StoppedError(Exception):
    """Raised from a progress callback to abandon the drives under way."""


class Result(NamedTuple):
    """A run's champion and totals, which include the drives that checked the champion."""

    champion: Champion
    generations: int
    drives: int
    simulated_seconds: float
    faults: int


class Run:
    """Leaving its `with` block saves it and frees the folder."""

    def __init__(self, run_record: RunRecord, trainer: Trainer, limits: Limits) -> None:
        self.run_record = run_record
        self.trainer = trainer
        self.limits = limits
        self.path = run_record.folder.path
        self.warnings = run_record.folder.warnings
        self.stop = threading.Event()
        self._saved_at = time.monotonic()
        self._champion_file = RunChampion(run_record.folder, self._was_champion)
        self._written: Champion | None = None

    def take_up(self, checkpoint: Checkpoint) -> None:
        """Go on from where it was stored. Raises NewerFormatError for a newer champion file."""
        restore(self.trainer, checkpoint.trainer)
        self._champion_file.inspect()
        self.run_record.history.mend()
        if differences := checkpoint.engine.differences(THIS_ENGINE):
            self._judge_afresh(f"the run began with {'; '.join(differences)}")
        elif not self.trainer.has_the_same_fitness():
            self._judge_afresh("the fitness function may not be the one that the run began with")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if kind is None:
                self.save()
            elif issubclass(kind, BoxCarError):
                with suppress(BoxCarError):  # the first complaint is the one to show
                    self.save()
            # Anything else, such as a notebook's interrupt, may have cut a generation in half,
            # and then the last checkpoint stands.
        finally:
            self.run_record.folder.unlock()

    def apply(self, request: Request) -> None:
        """Take up a request's changes, from the next generation on."""
        self.change(request.stage)
        # The command that began a run may be repeated with --resume, and must not add them twice.
        present = [decode_car(code).genome for code in self.run_record.founders]
        for genome in request.founders:
            if genome not in present:
                self.admit(genome)
        self.limits = limits_to_use(self.trainer, request.limits, self.limits)

    def change(self, stage: Stage) -> None:
        """Other settings or tracks, from the next generation on."""
        former = self.trainer.stage
        if stage == former:
            return
        before, after = former.settings, stage.settings
        if (before.car, before.wheels, before.seed) != (after.car, after.wheels, after.seed):
            raise BoxCarError("a run keeps its seed, car and wheels; start a new one with --from")
        rejudge = not stage.comparable_with(former)
        if rejudge:
            self._keep_former_champion()
        self.trainer.begin_stage(stage, rejudge)
        if self.trainer.generation:
            self.run_record.is_repeatable = False

    def admit(self, genome: Genome) -> None:
        self.trainer.admit(genome)
        self.run_record.is_repeatable = False

    def favour(self, car: Individual) -> None:
        self.trainer.favour(car)
        self.run_record.is_repeatable = False

    def step(self, evaluator: Evaluator, on_progress: OnProgress = ignore_progress) -> Generation:
        """One generation, with checkpoints on the way. Raises StoppedError once `stop` is set."""

        def check_and_save() -> None:
            if self.stop.is_set():
                raise StoppedError
            if time.monotonic() - self._saved_at >= CHECKPOINT_SECONDS:
                self.save_in_passing()  # here, where workers have drives to be getting on with
            on_progress()

        if self.trainer.custom.tracks:
            track = self.trainer.tracks[0]
            if not track.recipe:  # kept for replays, which cannot call the function
                self.run_record.folder.keep_track(track)
        generation = self._drive_generation(evaluator, check_and_save)
        self.run_record.history.append(generation)
        return generation

    def generations(
        self, evaluator: Evaluator, on_progress: OnProgress = ignore_progress
    ) -> Iterator[Generation]:
        """Step until a limit is met or `stop` is set."""
        progress = RunProgress(self.trainer, self.limits)
        with suppress(StoppedError):
            while not self.stop.is_set():
                if progress.share >= 1 and self.trainer.selection.champion:
                    return
                yield self.step(evaluator, on_progress)

    def finish(self, evaluator: Evaluator, deadline: float = math.inf) -> Result | None:
        """Check the champion on fresh starts, unless that would pass the deadline, and save."""

        def on_progress() -> None:
            if time.monotonic() > deadline or (deadline == math.inf and self.stop.is_set()):
                raise StoppedError

        self.save()
        trainer = self.trainer
        champion = self._written
        if champion is None or trainer.selection.champion is None:
            return None
        checks: list[Outcome] = []
        with suppress(StoppedError):
            champion, checks = checked(
                champion, trainer.stage, evaluator.for_champions, on_progress
            )
        origin = replace(champion.origin, command=self.run_record.command())
        self._written = self._champion_file.write(replace(champion, origin=origin))
        checked_seconds = math.fsum(outcome.time for outcome in checks)
        return Result(
            champion=self._written,
            generations=trainer.generation,
            drives=trainer.drives + len(checks),
            simulated_seconds=trainer.simulated_seconds + checked_seconds,
            faults=trainer.faults,
        )

    def save(self) -> None:
        run_record = self.run_record
        self._saved_at = time.monotonic()
        checkpoint = Checkpoint(
            engine=THIS_ENGINE,
            stages=run_record.stages.store(run_record.folder),
            limits=asdict(self.limits),
            founders=run_record.founders,
            is_repeatable=run_record.is_repeatable,
            custom=self.trainer.custom.names,
            log=run_record.history.flush(),
            trainer=snapshot(self.trainer),
            game=self._game_state(),
        )
        run_record.folder.write(checkpoint)
        run_record.folder.write_table(run_record.history)
        self._write_champion()

    def save_in_passing(self) -> None:
        """A file that another program holds for the moment is no reason to stop training."""
        try:
            self.save()
        except FileInUseError as error:
            self.run_record.folder.warn(f"{error}, or the run cannot be saved")
            self._saved_at = time.monotonic()

    def _drive_generation(self, evaluator: Evaluator, on_progress: OnProgress) -> Generation:
        """A run that is a game begins its own stages here."""
        return self.trainer.step(evaluator, on_progress)

    def _game_state(self) -> dict[str, Any] | None:
        """What such a run adds to its checkpoint, as plain JSON values."""
        return None

    def _write_champion(self) -> None:
        holder = self.trainer.selection.champion
        if holder is None:
            return
        stage = self.trainer.stage
        car = self.trainer.pedigree.cars[holder.id]
        spec = DriveSpec(car.genome, stage.home, stage.settings.rules)
        if self._written is None or self._written.spec != spec:
            origin = Origin("evolution", self.run_record.command(), car.born)
            champion = recorded(Champion(nickname(car.genome), spec, origin))
            self._written = self._champion_file.write(champion)

    def _was_champion(self, genome: Genome) -> bool:
        history = self.run_record.history
        newest_first = history.kept(reversed(range(len(history))))
        return any(history[number].champion == genome for number in newest_first)

    def _judge_afresh(self, reason: str) -> None:
        self.run_record.folder.warn(f"{reason}, so it is judged anew")
        self.run_record.is_repeatable = False
        self._keep_former_champion()
        self.trainer.begin_stage(self.trainer.stage, rejudge=True)
        self.trainer.samples = []

    def _keep_former_champion(self) -> None:
        """Its scores are about to stop counting, but it is still the best of its own time."""
        if holder := self.trainer.selection.champion:
            if not self._champion_file.has_record_of(self.trainer.genome(holder)):
                self._written = None
                self._write_champion()
            self._champion_file.keep_as_former(self.trainer.generation)
