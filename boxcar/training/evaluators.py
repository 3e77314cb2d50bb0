"""Runs drives here, on local workers or on a cluster. All give the same results."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import islice
from typing import Any, Self, TypeVar

from boxcar.errors import BoxCarError
from boxcar.model.outcome import Outcome
from boxcar.training.jobs import Job, drive_jobs
from boxcar.training.workers import Workers, all_cores

T = TypeVar("T")
R = TypeVar("R")
Pulse = Callable[[], None]
"""Called often while work goes on. It may raise to abandon the work."""

PULSE_SECONDS = 0.1
MOST_RESTARTS = 5


def no_pulse() -> None:
    pass


class Evaluator:
    """Works in this process."""

    workers = 1
    batch_metres = 6000  # of track in one batch: a few tenths of a second at most
    warnings: Sequence[str] = ()

    def each(
        self, function: Callable[[T], R], tasks: Sequence[T], pulse: Pulse = no_pulse
    ) -> Iterator[tuple[int, R]]:
        """Each task's position and result, in the order in which they finish."""
        for index, task in enumerate(tasks):
            pulse()
            yield index, function(task)

    def drive(
        self, jobs: Sequence[Job], pulse: Pulse = no_pulse, done: dict[int, Outcome] | None = None
    ) -> list[Outcome]:
        """Jobs already in `done` are skipped, and the rest are added to it as they finish."""
        done = {} if done is None else done
        batches = self._batches(jobs, [index for index in range(len(jobs)) if index not in done])
        tasks = [[jobs[index] for index in batch] for batch in batches]
        for position, outcomes in self.each(drive_jobs, tasks, pulse):
            done.update(zip(batches[position], outcomes, strict=True))
        return [done[index] for index in range(len(jobs))]

    @property
    def judge(self) -> "Evaluator":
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

    def _batches(self, jobs: Sequence[Job], todo: list[int]) -> list[list[int]]:
        longest = max((job.track.length for job in jobs), default=1.0)
        batches, start = [], 0
        while start < len(todo):
            wanted = self._batch_size(len(todo) - start, len(todo))
            size = max(1, min(wanted, int(self.batch_metres / longest)))
            batches.append(todo[start : start + size])
            start += size
        return batches


class Remote(Evaluator):
    """Works wherever `_submit` sends its tasks."""

    def each(
        self, function: Callable[[T], R], tasks: Sequence[T], pulse: Pulse = no_pulse
    ) -> Iterator[tuple[int, R]]:
        left = dict(enumerate(tasks))
        for _ in range(MOST_RESTARTS):
            try:
                for index, result in self._stream(function, dict(left), pulse):
                    del left[index]
                    yield index, result
                return
            except BrokenExecutor:
                self._recover()
        raise BoxCarError("workers keep being killed; free some memory or use fewer --workers")

    def _stream(
        self, function: Callable[[T], R], tasks: dict[int, T], pulse: Pulse
    ) -> Iterator[tuple[int, R]]:
        waiting = iter(tasks.items())
        running: dict[Future[R], int] = {}
        while True:
            # A short queue keeps workers fed, and leaves little to abandon on a stop.
            for index, task in islice(waiting, max(3 * self.workers - len(running), 0)):
                running[self._submit(function, task)] = index
            if not running:
                return
            for future in wait(running, PULSE_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), self._result(future)
            pulse()

    def _submit(self, function: Callable[[Any], R], task: Any) -> "Future[R]":
        raise NotImplementedError

    def _result(self, future: "Future[R]") -> R:
        return future.result()

    def _recover(self) -> None:
        """Get ready to submit again after a worker has died."""


class Pool(Remote):
    def __init__(self, workers: int, polite: bool = False) -> None:
        self._pool = Workers(workers, polite)
        self.workers = workers
        self._pool.submit(bool)  # starts the workers, which then load while the caller gets ready

    def close(self) -> None:
        self._pool.close()

    def _batch_size(self, remaining: int, total: int) -> int:
        # Shrinking batches: few messages at first, and nobody left waiting at the end.
        return round(remaining / (1.5 * self.workers))

    def _submit(self, function: Callable[[Any], R], task: Any) -> "Future[R]":
        return self._pool.submit(function, task)

    def _recover(self) -> None:
        self._pool.restart()


def open_evaluator(workers: int | None = None, cluster: str | None = None) -> Evaluator:
    """By default, on all cores."""
    if cluster:
        from boxcar.training.cluster import Cluster

        return Cluster(cluster, lambda: open_evaluator(workers))
    workers = all_cores() if workers is None else workers
    return Evaluator() if workers == 1 else Pool(workers)
