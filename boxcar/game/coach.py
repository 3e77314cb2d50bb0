"""Trains a run in the background while the window shows it."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from boxcar.errors import BoxCarError, as_one_line
from boxcar.model.genome import Genome
from boxcar.training.evaluators import Evaluator, Pool
from boxcar.training.opening import open_run
from boxcar.training.progress import Progress
from boxcar.training.request import LIMIT_KEYS, Options
from boxcar.training.run import Run, StoppedError
from boxcar.training.trainer import Entry
from boxcar.training.workers import all_cores

FIELD_SIZE = 50  # cars of a generation that can be raced
FIELDS_KEPT = 4
LONGEST_WAIT = 0.01  # s, for a frame to end
CLOSING_CHECK_SECONDS = 1.0


class Coach:
    """Its thread owns the run. The window only reads from it, and sends orders."""

    def __init__(
        self,
        options: Options,
        out: Path | None = None,
        resume: Path | None = None,
        after: Sequence["Coach"] = (),
    ) -> None:
        """It first waits for the coaches in `after`, one of which may still hold the folder."""
        self.run: Run | None = None
        self.error: BoxCarError | None = None
        self.wanted: float = 1  # train until there are this many generations
        self.reached_limit = False
        self.fields: dict[int, list[Entry]] = {}
        self.elites: list[tuple[Genome, float]] = []
        self.messages: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._orders: queue.SimpleQueue[Callable[[Run], object]] = queue.SimpleQueue()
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

    def order(self, action: Callable[[Run], object]) -> None:
        """Carried out between generations."""
        self._orders.put(action)

    def close(self) -> None:
        """Ask it to save and stop; `join` waits for that."""
        self._closing.set()

    def join(self) -> None:
        self.close()
        self._thread.join()

    def _work(
        self, options: Options, out: Path | None, resume: Path | None, after: Sequence["Coach"]
    ) -> None:
        for earlier in after:
            earlier.join()
        try:
            with open_run(options, out, resume, make_evaluator=_polite_pool) as (run, evaluator):
                self._publish(run)
                self.run = run
                self._ready.set()
                with suppress(StoppedError):
                    self._train(run, evaluator, any(key in LIMIT_KEYS for key in options))
                self._obey(run)
                run.finish(evaluator, time.monotonic() + CLOSING_CHECK_SECONDS)
        except BaseException as error:
            self.error = as_one_line(error)
        finally:
            self._ready.set()

    def _train(self, run: Run, evaluator: Evaluator, limited: bool) -> None:
        progress, unsaved = Progress(run.trainer, run.limits), False
        while not self._closing.is_set():
            unsaved |= self._obey(run)
            self.reached_limit = limited and progress.share >= 1
            if run.trainer.generation < self.wanted and not self.reached_limit:
                run.step(evaluator, self._pulse)
                self._publish(run)
                unsaved = True
            elif not self._closing.wait(0.02) and unsaved:
                run.save_in_passing()
                unsaved = False

    def _pulse(self) -> None:
        self.between_frames.wait(LONGEST_WAIT)  # Python runs one thread at a time
        if self._closing.is_set():
            raise StoppedError

    def _obey(self, run: Run) -> bool:
        any_orders = not self._orders.empty()
        while not self._orders.empty():
            try:
                self._orders.get()(run)
            except BoxCarError as error:
                self.messages.put(str(error))
        return any_orders

    def _publish(self, run: Run) -> None:
        trainer = run.trainer
        latest, stride = trainer.generation - 1, -(-len(trainer.field) // FIELD_SIZE) or 1
        recent = {
            number: cars for number, cars in self.fields.items() if number > latest - FIELDS_KEPT
        }
        self.fields = recent | {latest: trainer.field[::stride]}
        search = trainer.search
        if trainer.course.settings.search == "map-elites":
            genomes = (trainer.stable.cars[who].genome for who in search.ids.tolist())
            self.elites = list(zip(genomes, search.scores.tolist(), strict=True))


def _polite_pool(workers: int | None, _cluster: str | None) -> Evaluator:
    return Pool(all_cores() if workers is None else workers, polite=True)
