"""A live run: a trainer whose progress is kept in a folder."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple, Self

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Outcome
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.parallel.evaluator import Evaluator, OnProgress, ignore_progress
from boxcar.physics.engine import THIS_ENGINE
from boxcar.physics.replays import recorded
from boxcar.storage.checkpoint import Checkpoint, EraDocument
from boxcar.storage.files import FileInUseError, new_folder
from boxcar.storage.level_files import WinnerFiles
from boxcar.storage.run_champion import RunChampion
from boxcar.storage.run_folder import RunFolder
from boxcar.storage.run_history import History
from boxcar.storage.saves_folder import RUNS
from boxcar.storage.share_code import decode_car, encode_spec
from boxcar.training.champion_checks import checked
from boxcar.training.custom import Custom
from boxcar.training.evaluation_plan import EvaluationPlan
from boxcar.training.expedition import Expedition
from boxcar.training.run_progress import RunProgress, limits_to_use
from boxcar.training.run_record import RunRecord
from boxcar.training.run_request import Request
from boxcar.training.settings import Limits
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
        self.run_record, self.trainer, self.limits = run_record, trainer, limits
        self.path, self.warnings = run_record.folder.path, run_record.folder.warnings
        self.stop = threading.Event()
        self._saved_at = time.monotonic()
        self._champion_file = RunChampion(run_record.folder, self._was_champion)
        self._written: Champion | None = None
        self._winner_files = WinnerFiles(self.path)
        self._share_expedition()

    @classmethod
    def create(
        cls, request: Request, out: Path | None = None, custom: Custom | None = None
    ) -> Self:
        """Raises BoxCarError if the folder holds a run, is in use or cannot be written."""
        evaluation, trainer = request.evaluation, Trainer(request.evaluation, custom)
        for genome in request.founders:
            trainer.admit(genome)
        home = evaluation.home
        name = f"{home.family or Path(home.name).stem}-{evaluation.settings.seed}"
        name = f"expedition {word}" if (word := evaluation.settings.expedition) else name
        folder = RunFolder(out or new_folder(RUNS, name))
        folder.create()
        founders = None if trainer.custom.names else list(map(_code, request.founders))
        run_record = RunRecord(
            folder, History(folder.path), {0: evaluation}, founders, custom=trainer.custom.names
        )
        run = cls(run_record, trainer, limits_to_use(trainer, request.limits))
        try:
            run.save()
        except BaseException:
            folder.unlock()
            raise
        return run

    @classmethod
    def resume(cls, path: Path, custom: Custom | None = None) -> Self:
        """Raises BoxCarError if there is no run, or it is in use or from a newer BoxCar."""
        folder = RunFolder(path)
        folder.require_run()
        folder.lock()
        try:
            checkpoint, history = folder.read()
            run_record = RunRecord.of(folder, checkpoint, history)
            custom = custom or Custom()
            if custom.names != checkpoint.custom:
                used = ", ".join(checkpoint.custom) or "functions: none"
                raise BoxCarError(f"{path} needs the same custom {used}; resume it as it was begun")
            evaluation = replace(run_record.evaluation_in(len(history)), make_track=custom.tracks)
            trainer = Trainer(evaluation, custom)
            restore(trainer, checkpoint.trainer)
            run = cls(run_record, trainer, Limits(**checkpoint.limits))  # type: ignore[arg-type]
            run._champion_file.inspect()
            history.mend()
            if differences := checkpoint.engine.differences(THIS_ENGINE):
                run._judge_afresh(f"the run began with {'; '.join(differences)}")
            elif not trainer.has_the_same_fitness():
                run._judge_afresh("the fitness function may not be the one that the run began with")
        except BaseException:
            folder.unlock()
            raise
        return run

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
        self.change(request.evaluation)
        # The command that began a run may be repeated with --resume, and must not add them twice.
        present = [decode_car(code).genome for code in self.run_record.founders or []]
        for genome in request.founders:
            if genome not in present:
                self.admit(genome)
        self.limits = limits_to_use(self.trainer, request.limits, self.limits)

    def change(self, evaluation: EvaluationPlan) -> None:
        former = self.trainer.evaluation
        if evaluation.settings.expedition != former.settings.expedition:
            raise BoxCarError(
                "a run cannot change its expedition; leave out --expedition to go on with it, "
                "or --resume to begin another"
            )
        if self.trainer.expedition:
            evaluation = replace(
                former, settings=replace(evaluation.settings, rules=former.settings.rules)
            )
        if evaluation == former:
            return
        before, after = former.settings, evaluation.settings
        if (before.plan, before.seed) != (after.plan, after.seed):
            raise BoxCarError("a run keeps its seed, car and wheels; start a new one with --from")
        rejudge = not evaluation.comparable_with(former)
        if rejudge:
            self._keep_former_champion()
        self.trainer.change(evaluation, rejudge)
        self.run_record.eras = self.run_record.eras | {self.trainer.generation: evaluation}

    def admit(self, genome: Genome) -> None:
        self.trainer.admit(genome)
        self.run_record.founders = None

    def favour(self, car: Individual) -> None:
        self.trainer.favour(car)
        self.run_record.founders = None

    def steer(self, action: Callable[[Expedition], object]) -> None:
        """Let the player act on the expedition, which no command then repeats."""
        assert self.trainer.expedition
        action(self.trainer.expedition)
        self.run_record.founders = None
        self._share_expedition()

    def step(self, evaluator: Evaluator, on_progress: OnProgress = ignore_progress) -> Generation:
        """One generation, with checkpoints on the way. Raises StoppedError once `stop` is set."""

        def check_and_save() -> None:
            if self.stop.is_set():
                raise StoppedError
            if time.monotonic() - self._saved_at >= CHECKPOINT_SECONDS:
                self.save_in_passing()  # here, where workers have drives to be getting on with
            on_progress()

        if self.trainer.custom.tracks and not (track := self.trainer.schedule.tracks[0]).recipe:
            self.run_record.folder.keep_track(track)  # for replays, which cannot call the function
        generation = self.trainer.step(evaluator, check_and_save)
        self._share_expedition()
        self.run_record.history.append(generation)
        if generation.cleared:
            self.save_in_passing()
        return generation

    def generations(
        self, evaluator: Evaluator, on_progress: OnProgress = ignore_progress
    ) -> Iterator[Generation]:
        """Step until a limit is met or `stop` is set."""
        progress = RunProgress(self.trainer, self.limits)
        with suppress(StoppedError):
            while not self.stop.is_set() and (
                progress.share < 1 or not self.trainer.selection.champion
            ):
                yield self.step(evaluator, on_progress)

    def finish(self, evaluator: Evaluator, deadline: float = math.inf) -> Result | None:
        """Check the champion on fresh starts, unless that would pass the deadline, and save."""

        def on_progress() -> None:
            if time.monotonic() > deadline or (deadline == math.inf and self.stop.is_set()):
                raise StoppedError

        self.save()
        trainer, evaluation, champion = self.trainer, self.trainer.evaluation, self._written
        if champion is None or trainer.selection.champion is None:
            return None
        checks: list[Outcome] = []
        with suppress(StoppedError):
            champion, checks = checked(champion, evaluation, evaluator.for_champions, on_progress)
        origin = replace(champion.origin, command=self.run_record.command())
        self._written = self._champion_file.write(replace(champion, origin=origin))
        seconds = trainer.simulated_seconds + math.fsum(outcome.time for outcome in checks)
        totals = trainer.generation, trainer.drives + len(checks), seconds, trainer.faults
        return Result(self._written, *totals)

    def save(self) -> None:
        run_record, self._saved_at = self.run_record, time.monotonic()
        self._write_winners()
        eras = [
            EraDocument(
                first_generation=first,
                settings=evaluation.settings.as_options(),
                tracks=list(map(run_record.folder.keep_track, evaluation.tracks)),
            )
            for first, evaluation in run_record.eras.items()
        ]
        checkpoint = Checkpoint(
            engine=THIS_ENGINE,
            eras=eras,
            limits=asdict(self.limits),
            founders=run_record.founders,
            custom=self.trainer.custom.names,
            log=run_record.history.flush(),
            trainer=snapshot(self.trainer),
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

    def _write_champion(self) -> None:
        holder, evaluation = self.trainer.selection.champion, self.trainer.evaluation
        if holder is None:
            return
        car, kept = self.trainer.pedigree.cars[holder.id], self._written
        spec = DriveSpec(car.genome, evaluation.home, evaluation.settings.rules)
        if kept is None or kept.spec != spec:
            origin = Origin("evolution", self.run_record.command(), car.born)
            champion = recorded(Champion(nickname(car.genome), spec, origin))
            self._written = self._champion_file.write(champion)

    def _share_expedition(self) -> None:
        """Bring the run's record up to date with the trainer."""
        if expedition := self.trainer.expedition:
            self.run_record.expedition = expedition.progress

    def _write_winners(self) -> None:
        if progress := self.run_record.expedition:
            self._winner_files.keep(progress, recorded)

    def _was_champion(self, genome: Genome) -> bool:
        history = self.run_record.history
        return any(history[n].champion == genome for n in history.kept(range(len(history))[::-1]))

    def _judge_afresh(self, reason: str) -> None:
        self.run_record.folder.warn(f"{reason}, so it is judged anew")
        self.run_record.founders = None
        self._keep_former_champion()
        self.trainer.change(self.trainer.evaluation, rejudge=True)
        self.trainer.samples = []

    def _keep_former_champion(self) -> None:
        """Its scores are about to stop counting, but it is still the best of its own time."""
        if holder := self.trainer.selection.champion:
            if not self._champion_file.has_record_of(self.trainer.genome(holder)):
                self._written = None
                self._write_champion()
            self._champion_file.keep_as_former(self.trainer.generation)


def _code(genome: Genome) -> str:
    return encode_spec(DriveSpec(genome, generate(Recipe())))
