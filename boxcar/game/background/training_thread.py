"""Trains a run in the background while the window shows it."""

import math
import queue
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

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

T = TypeVar("T")
FIELD_SIZE = 50  # cars of a generation that can be raced
FIELDS_KEPT = 4
LONGEST_WAIT = 0.01  # s, for a frame to end
CLOSING_CHECK_SECONDS = 1.0


class ScoredCar(NamedTuple):
    genome: Genome
    score: float


class Request(NamedTuple):
    action: Callable[[Run], object]
    then: Callable[[Any], object]


class Reply(NamedTuple):
    request: Request
    result: object = None
    refusal: BoxCarError | None = None


class TrainingThread:
    """Its thread owns the run. The window only reads from it, sends requests and takes replies."""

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
        self._requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        self._ready = threading.Event()
        self._closing = threading.Event()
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

    def request(
        self, action: Callable[[Run], T], then: Callable[[T], object] = lambda _: None
    ) -> None:
        """`action` is carried out on the training thread, between generations, and so must touch
        nothing of the window's. `deliver` later calls `then` with its result.
        """
        self._requests.put(Request(action, then))

    def deliver(self, complain: Callable[[str], object]) -> None:
        """Call it on the main thread. An action that raised BoxCarError goes to `complain`."""
        while not self._replies.empty():
            reply = self._replies.get()
            if reply.refusal:
                complain(str(reply.refusal))
            else:
                reply.request.then(reply.result)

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
        limited = any(key in LIMIT_KEYS for key in options)
        try:
            with open_run(options, out, resume, make_evaluator=_low_priority_pool) as opened:
                run, evaluator = opened
                self._publish(run)
                self.run = run
                self._ready.set()
                with suppress(StoppedError):
                    self._train(run, evaluator, limited)
                self._run_requests(run)
                run.finish(evaluator, time.monotonic() + CLOSING_CHECK_SECONDS)
        except BaseException as error:
            self.error = as_one_line(error)
        finally:
            self._ready.set()

    def _train(self, run: Run, evaluator: Evaluator, limited: bool) -> None:
        progress = RunProgress(run.trainer, run.limits)
        unsaved = False
        while not self._closing.is_set():
            if not self._requests.empty():
                self._run_requests(run)
                unsaved = True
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

    def _run_requests(self, run: Run) -> None:
        while not self._requests.empty():
            request = self._requests.get()
            try:
                self._replies.put(Reply(request, result=request.action(run)))
            except BoxCarError as error:
                self._replies.put(Reply(request, refusal=error))

    def _publish(self, run: Run) -> None:
        """Each value is replaced whole, so the window never sees one that is half made."""
        trainer = run.trainer
        latest = trainer.generation - 1
        fields = {
            number: cars for number, cars in self.fields.items() if number > latest - FIELDS_KEPT
        }
        stride = max(math.ceil(len(trainer.latest_cars) / FIELD_SIZE), 1)
        fields[latest] = trainer.latest_cars[::stride]
        self.fields = fields
        self.elites = [ScoredCar(genome, score) for genome, score in trainer.elites()]


def _low_priority_pool(workers: int | None, _cluster: str | None) -> Evaluator:
    return Pool(all_cores() if workers is None else workers, low_priority=True)
