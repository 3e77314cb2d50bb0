"""Runs drives here, on local workers or on a cluster. All give the same results."""

from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import islice
from typing import Any, Self, TypeVar

from boxcar.errors import BoxCarError
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Outcome
from boxcar.physics.driving import drive_all

T = TypeVar("T")
R = TypeVar("R")
OnProgress = Callable[[], None]
"""Called often while work goes on. It may raise to abandon the work."""

PROGRESS_SECONDS = 0.1
MOST_RESTARTS = 5
QUEUED_PER_WORKER = 3  # enough to keep them fed, and little to abandon on a stop


def ignore_progress() -> None:
    pass


class Evaluator:
    """Works in this process; subclasses work elsewhere, and give the same results.

    Close it, or use it in a `with` block. Any call raises whatever `on_progress` raises, and
    BoxCarError if workers keep dying or a cluster is lost.
    """

    workers = 1
    batch_metres = 6000  # of track in one batch: a few tenths of a second at most
    warnings: Sequence[str] = ()

    def each(
        self,
        function: Callable[[T], R],
        tasks: Sequence[T],
        on_progress: OnProgress = ignore_progress,
    ) -> Iterator[tuple[int, R]]:
        """Each task's position and result, in the order in which they finish.

        The function and the tasks must be picklable, and a task may be run more than once.
        """
        for index, task in enumerate(tasks):
            on_progress()
            yield index, function(task)

    def drive(
        self,
        specs: Sequence[DriveSpec],
        on_progress: OnProgress = ignore_progress,
        done: dict[int, Outcome] | None = None,
    ) -> list[Outcome]:
        """An outcome for each spec, in their order.

        Those already in `done` are skipped, and the rest are added to it as they finish.
        """
        done = {} if done is None else done
        batches = self._batches(specs, done)
        tasks = [[specs[index] for index in batch] for batch in batches]
        for position, outcomes in self.each(drive_all, tasks, on_progress):
            done.update(zip(batches[position], outcomes, strict=True))
        return [done[index] for index in range(len(specs))]

    @property
    def for_champions(self) -> "Evaluator":
        """Drives whatever decides or describes a champion, so that it repeats on this machine."""
        return self

    def close(self) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _batch_size(self, remaining: int, total: int) -> int:
        return remaining

    def _batches(self, specs: Sequence[DriveSpec], done: Container[int]) -> list[list[int]]:
        """Positions of the specs still to do, track by track, so that each ground is built once."""
        todo = [index for index in range(len(specs)) if index not in done]
        todo.sort(key=lambda index: specs[index].track.digest)
        longest = max((spec.track.likely_distance for spec in specs), default=1.0)
        batches = []
        start = 0
        while start < len(todo):
            wanted = self._batch_size(len(todo) - start, len(todo))
            size = max(1, min(wanted, int(self.batch_metres / longest)))
            batches.append(todo[start : start + size])
            start += size
        return batches


class Remote(Evaluator):
    """Works wherever `_submit` sends its tasks."""

    def each(
        self,
        function: Callable[[T], R],
        tasks: Sequence[T],
        on_progress: OnProgress = ignore_progress,
    ) -> Iterator[tuple[int, R]]:
        left = dict(enumerate(tasks))
        on_progress = self.with_checks(on_progress)
        for _ in range(MOST_RESTARTS):
            try:
                for index, result in self._stream(function, dict(left), on_progress):
                    del left[index]
                    yield index, result
                return
            except BrokenExecutor:
                self._recover()
        raise BoxCarError("workers keep being killed; free some memory or use fewer --workers")

    def _stream(
        self, function: Callable[[T], R], tasks: dict[int, T], on_progress: OnProgress
    ) -> Iterator[tuple[int, R]]:
        waiting = iter(tasks.items())
        running: dict[Future[R], int] = {}
        while True:
            room = max(QUEUED_PER_WORKER * self.workers - len(running), 0)
            for index, task in islice(waiting, room):
                running[self._submit(function, task)] = index
            if not running:
                return
            for future in wait(running, PROGRESS_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), self._result(future)
            on_progress()

    def _submit(self, function: Callable[[Any], R], task: Any) -> "Future[R]":
        raise NotImplementedError

    def _result(self, future: "Future[R]") -> R:
        return future.result()

    def with_checks(self, on_progress: OnProgress) -> OnProgress:
        """What to call while waiting for results."""
        return on_progress

    def _recover(self) -> None:
        """Get ready to submit again after a worker has died."""
