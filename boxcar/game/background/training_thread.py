"""Trains a run in the background while the window shows it."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from boxcar.errors import BoxCarError, as_one_line
from boxcar.model.car.genome import Genome
from boxcar.parallel.evaluator import Evaluator
from boxcar.parallel.local_pool import Pool
from boxcar.parallel.workers import all_cores
from boxcar.runs.opening import open_run
from boxcar.training.option_parsing import LIMIT_KEYS, Options
from boxcar.training.run import Run, StoppedError
from boxcar.training.run_progress import RunProgress
from boxcar.training.trainer import Entry

FIELD_SIZE = 50  # cars of a generation that can be raced
FIELDS_KEPT = 4
LONGEST_WAIT = 0.01  # s, for a frame to end
CLOSING_CHECK_SECONDS = 1.0


class ScoredCar(NamedTuple):
    genome: Genome
    score: float


class TrainingThread:
    """Its thread owns the run. The window only reads from it, and sends requests."""

    def __init__(
        self,
        options: Options,
        out: Path | None = None,
        resume: Path | None = None,
        after: Sequence["TrainingThread"] = (),
    ) -> None:
        """It first waits for the threads in `after`, one of which may still hold the folder."""
        self.run: Run | None = None
        self.error: BoxCarError | None = None
        self.wanted: float = 1  # train until there are this many generations
        self.reached_limit = False
        self.fields: dict[int, list[Entry]] = {}
        self.elites: list[ScoredCar] = []  # the best of each kind, if the search keeps them
        self.messages: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._requests: queue.SimpleQueue[Callable[[Run], object]] = queue.SimpleQueue()
        self._ready, self._closing = threading.Event(), threading.Event()
        self.between_frames = threading.Event()
        self._thread = threading.Thread(target=self._work, args=(options, out, resume, after))
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def wait_until_ready(self) -> Run:
        self._ready.wait()
        if self.run is None:
            raise self.error or BoxCarError("the run could not be opened")
        return self.run

    def request(self, action: Callable[[Run], object]) -> None:
        """Carried out between generations."""
        self._requests.put(action)

    def close(self) -> None:
        """Ask it to save and stop; `join` waits for that."""
        self._closing.set()

    def join(self) -> None:
        self.close()
        self._thread.join()

    def _work(
        self,
        options: Options,
        out: Path | None,
        resume: Path | None,
        after: Sequence["TrainingThread"],
    ) -> None:
        for earlier in after:
            earlier.join()
        try:
            with open_run(options, out, resume, make_evaluator=_low_priority_pool) as (
                run,
                evaluator,
            ):
                self._publish(run)
                self.run = run
                self._ready.set()
                with suppress(StoppedError):
                    self._train(run, evaluator, any(key in LIMIT_KEYS for key in options))
                self._run_requests(run)
                run.finish(evaluator, time.monotonic() + CLOSING_CHECK_SECONDS)
        except BaseException as error:
            self.error = as_one_line(error)
        finally:
            self._ready.set()

    def _train(self, run: Run, evaluator: Evaluator, limited: bool) -> None:
        progress, unsaved = RunProgress(run.trainer, run.limits), False
        while not self._closing.is_set():
            unsaved |= self._run_requests(run)
            self.reached_limit = limited and progress.share >= 1
            if run.trainer.generation < self.wanted and not self.reached_limit:
                run.step(evaluator, self._on_progress)
                self._publish(run)
                unsaved = True
            elif not self._closing.wait(0.02) and unsaved:
                run.save_in_passing()
                unsaved = False

    def _on_progress(self) -> None:
        self.between_frames.wait(LONGEST_WAIT)  # Python runs one thread at a time
        if self._closing.is_set():
            raise StoppedError

    def _run_requests(self, run: Run) -> bool:
        any_requests = not self._requests.empty()
        while not self._requests.empty():
            try:
                self._requests.get()(run)
            except BoxCarError as error:
                self.messages.put(str(error))
        return any_requests

    def _publish(self, run: Run) -> None:
        trainer = run.trainer
        latest, stride = trainer.generation - 1, -(-len(trainer.latest_cars) // FIELD_SIZE) or 1
        recent = {
            number: cars for number, cars in self.fields.items() if number > latest - FIELDS_KEPT
        }
        self.fields = recent | {latest: trainer.latest_cars[::stride]}
        self.elites = list(map(ScoredCar._make, trainer.elites()))


def _low_priority_pool(workers: int | None, _cluster: str | None) -> Evaluator:
    return Pool(all_cores() if workers is None else workers, low_priority=True)
