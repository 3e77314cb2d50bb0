"""A live run: a trainer whose progress is kept in a folder."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple, Self

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion, Origin
from boxcar.model.generation import Generation
from boxcar.model.genome import Genome
from boxcar.model.outcome import Outcome
from boxcar.model.recipe import Recipe, generate
from boxcar.model.words import nickname
from boxcar.physics.engine import THIS_ENGINE
from boxcar.storage.checkpoint import Checkpoint, EraDocument
from boxcar.storage.codes import share_code
from boxcar.storage.files import FileInUseError, free_path
from boxcar.storage.history import History
from boxcar.storage.library import RUNS
from boxcar.storage.run_champion import RunChampion
from boxcar.storage.run_folder import RunFolder
from boxcar.training.archive import Archive
from boxcar.training.checks import checked
from boxcar.training.course import Course
from boxcar.training.evaluators import Evaluator, Pulse, no_pulse
from boxcar.training.jobs import recorded
from boxcar.training.progress import Progress, limits_to_use
from boxcar.training.request import Request
from boxcar.training.settings import Limits
from boxcar.training.snapshot import restore, snapshot
from boxcar.training.trainer import Custom, Trainer

CHECKPOINT_SECONDS = 2.0


class StoppedError(Exception):
    """Raised through a pulse to abandon the drives under way."""


class Result(NamedTuple):
    """A run's champion and totals, which include the drives that checked the champion."""

    champion: Champion
    generations: int
    drives: int
    simulated_seconds: float
    faults: int


class Run:
    """Leaving its `with` block saves it and frees the folder."""

    def __init__(self, archive: Archive, trainer: Trainer, limits: Limits) -> None:
        self.archive, self.trainer, self.limits = archive, trainer, limits
        self.path, self.warnings = archive.folder.path, archive.folder.warnings
        self.stop = threading.Event()
        self._saved_at = time.monotonic()
        self._champion_file = RunChampion(archive.folder, self._was_champion)
        self._written: Champion | None = None

    @classmethod
    def create(
        cls, request: Request, out: Path | None = None, custom: Custom | None = None
    ) -> Self:
        course, trainer = request.course, Trainer(request.course, custom)
        for genome in request.founders:
            trainer.admit(genome)
        name = f"{course.home.family or Path(course.home.name).stem}-{course.settings.seed}"
        folder = RunFolder(out or free_path(RUNS, name))
        folder.create()
        founders = None if trainer.custom.names else list(map(_code, request.founders))
        archive = Archive(folder, History(folder.path), {0: course}, founders)
        run = cls(archive, trainer, limits_to_use(trainer, request.limits))
        try:
            run.save()
        except BaseException:
            folder.unlock()
            raise
        return run

    @classmethod
    def resume(cls, path: Path, custom: Custom | None = None) -> Self:
        folder = RunFolder(path)
        folder.require_run()
        folder.lock()
        try:
            checkpoint, history = folder.read()
            archive = Archive.of(folder, checkpoint, history)
            trainer = Trainer(archive.course_in(len(history)), custom)
            if trainer.custom.names != checkpoint.custom:
                used = ", ".join(checkpoint.custom) or "functions: none"
                raise BoxCarError(f"{path} needs the same custom {used}; resume it as it was begun")
            restore(trainer, checkpoint.trainer)
            run = cls(archive, trainer, Limits(**checkpoint.limits))  # type: ignore[arg-type]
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
            self.archive.folder.unlock()

    def apply(self, request: Request) -> None:
        """Take up a request's changes, from the next generation on."""
        self.change(request.course)
        # The command that began a run may be repeated with --resume, and must not add them twice.
        present = self.archive.founders or []
        for genome in request.founders:
            if _code(genome) not in present:
                self.admit(genome)
        self.limits = limits_to_use(self.trainer, request.limits, self.limits)

    def change(self, course: Course) -> None:
        former = self.trainer.course
        if course == former:
            return
        before, after = former.settings, course.settings
        if (before.plan, before.seed) != (after.plan, after.seed):
            raise BoxCarError("a run keeps its seed, car and wheels; start a new one with --from")
        rejudge = not course.comparable_with(former)
        if rejudge:
            self._keep_former_champion()
        self.trainer.change(course, rejudge)
        self.archive.eras = self.archive.eras | {self.trainer.generation: course}

    def admit(self, genome: Genome) -> None:
        self.trainer.admit(genome)
        self.archive.founders = None

    def step(self, evaluator: Evaluator, pulse: Pulse = no_pulse) -> Generation:
        def attentive() -> None:
            if self.stop.is_set():
                raise StoppedError
            if time.monotonic() - self._saved_at >= CHECKPOINT_SECONDS:
                self.save_in_passing()  # here, where workers have drives to be getting on with
            pulse()

        generation = self.trainer.step(evaluator, attentive)
        self.archive.history.append(generation)
        return generation

    def generations(self, evaluator: Evaluator, pulse: Pulse = no_pulse) -> Iterator[Generation]:
        """Step until a limit is met or `stop` is set."""
        progress = Progress(self.trainer, self.limits)
        with suppress(StoppedError):
            while not self.stop.is_set() and (
                progress.share < 1 or not self.trainer.title.champion
            ):
                yield self.step(evaluator, pulse)

    def finish(self, evaluator: Evaluator, deadline: float = math.inf) -> Result | None:
        """Check the champion on fresh starts, unless that would pass the deadline, and save."""

        def pulse() -> None:
            if time.monotonic() > deadline or (deadline == math.inf and self.stop.is_set()):
                raise StoppedError

        self.save()
        trainer, course, champion = self.trainer, self.trainer.course, self._written
        if champion is None or trainer.title.champion is None:
            return None
        checks: list[Outcome] = []
        with suppress(StoppedError):
            champion, checks = checked(champion, course, evaluator.judge, pulse)
        origin = replace(champion.origin, command=self.archive.command())
        self._written = self._champion_file.write(replace(champion, origin=origin))
        seconds = trainer.simulated_seconds + math.fsum(outcome.time for outcome in checks)
        totals = trainer.generation, trainer.drives + len(checks), seconds, trainer.faults
        return Result(self._written, *totals)

    def save(self) -> None:
        archive, self._saved_at = self.archive, time.monotonic()
        eras = [
            EraDocument(
                first_generation=first,
                settings=asdict(course.settings),
                tracks=list(map(archive.folder.keep_track, course.tracks)),
            )
            for first, course in archive.eras.items()
        ]
        checkpoint = Checkpoint(
            engine=THIS_ENGINE,
            eras=eras,
            limits=asdict(self.limits),
            founders=archive.founders,
            custom=self.trainer.custom.names,
            log=archive.history.flush(),
            trainer=snapshot(self.trainer),
        )
        archive.folder.write(checkpoint)
        archive.folder.write_table(archive.history)
        self._write_champion()

    def save_in_passing(self) -> None:
        """A file that another program holds for the moment is no reason to stop training."""
        try:
            self.save()
        except FileInUseError as error:
            self.archive.folder.warn(f"{error}, or the run cannot be saved")
            self._saved_at = time.monotonic()

    def _write_champion(self) -> None:
        holder, course = self.trainer.title.champion, self.trainer.course
        if holder is None:
            return
        car, kept = self.trainer.stable.cars[holder.id], self._written
        identity = car.genome, course.home, course.settings.rules
        if kept is None or (kept.genome, kept.track, kept.rules) != identity:
            origin = Origin("evolution", self.archive.command(), car.born)
            champion = recorded(Champion(nickname(car.genome), *identity, origin=origin))
            self._written = self._champion_file.write(champion)

    def _was_champion(self, genome: Genome) -> bool:
        history = self.archive.history
        return any(history[n].champion == genome for n in history.kept(range(len(history))[::-1]))

    def _judge_afresh(self, reason: str) -> None:
        self.archive.folder.warn(f"{reason}, so it is judged anew")
        self.archive.founders = None
        self._keep_former_champion()
        self.trainer.change(self.trainer.course, rejudge=True)
        self.trainer.samples = []

    def _keep_former_champion(self) -> None:
        """Its scores are about to stop counting, but it is still the best of its own time."""
        if self.trainer.title.champion:
            if not self._champion_file.holds(self.trainer.genome(self.trainer.title.champion)):
                self._written = None
                self._write_champion()
            self._champion_file.copy(f"champion until {self.trainer.generation}")


def _code(genome: Genome) -> str:
    return share_code(Champion("", genome, generate(Recipe())))
