"""Runs drives here, on local workers or on a cluster. All give the same results."""

from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, Self, TypeVar

from boxcar.errors import BoxCarError
from boxcar.model.outcome import Outcome
from boxcar.parallel.jobs import Job, drive_jobs, same_drives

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
        jobs: Sequence[Job],
        on_progress: OnProgress = ignore_progress,
        done: dict[int, Outcome] | None = None,
    ) -> list[Outcome]:
        """An outcome for each job, in their order.

        Jobs already in `done` are skipped, and the rest are added to it as they finish.
        """
        done = {} if done is None else done
        for batch, outcomes in self._drive_batches(jobs, done, on_progress):
            done.update(zip(batch, outcomes, strict=True))
        return [done[index] for index in range(len(jobs))]

    def expect(self, make_jobs: Callable[[], Sequence[Job]]) -> None:
        """Let idle workers begin on jobs that `drive` will probably get, in the order of the calls.

        It changes no result. Where there are no workers, `make_jobs` is not called.
        """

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

    def _drive_batches(
        self, jobs: Sequence[Job], done: Container[int], on_progress: OnProgress
    ) -> Iterator[tuple[list[int], list[Outcome]]]:
        batches = self._batches(jobs, done)
        for position, outcomes in self.each(drive_jobs, _tasks(jobs, batches), on_progress):
            yield batches[position], outcomes

    def _batches(self, jobs: Sequence[Job], done: Container[int] = ()) -> list[list[int]]:
        """Positions of the jobs still to do, track by track, so that each ground is built once."""
        todo = [index for index in range(len(jobs)) if index not in done]
        todo.sort(key=lambda index: jobs[index].track.digest)
        longest = max((job.track.likely_distance for job in jobs), default=1.0)
        batches, start = [], 0
        while start < len(todo):
            wanted = self._batch_size(len(todo) - start, len(todo))
            size = max(1, min(wanted, int(self.batch_metres / longest)))
            batches.append(todo[start : start + size])
            start += size
        return batches


class Begun(NamedTuple):
    jobs: Sequence[Job]
    batches: list[list[int]]
    running: "dict[Future[list[Outcome]], int]"  # with the position of each one's batch


class Remote(Evaluator):
    """Works wherever `_submit` sends its tasks."""

    def __init__(self) -> None:
        self._begun = deque[Begun]()

    def each(
        self,
        function: Callable[[T], R],
        tasks: Sequence[T],
        on_progress: OnProgress = ignore_progress,
    ) -> Iterator[tuple[int, R]]:
        return self._complete(function, tasks, {}, on_progress)

    def expect(self, make_jobs: Callable[[], Sequence[Job]]) -> None:
        jobs = make_jobs()
        batches = self._batches(jobs)
        first = _tasks(jobs, batches[: QUEUED_PER_WORKER * self.workers])
        with suppress(BrokenExecutor):  # `drive` will meet it too, and recover
            running = {self._submit(drive_jobs, task): at for at, task in enumerate(first)}
            self._begun.append(Begun(jobs, batches, running))

    def _drive_batches(
        self, jobs: Sequence[Job], done: Container[int], on_progress: OnProgress
    ) -> Iterator[tuple[list[int], list[Outcome]]]:
        while self._begun and (done or not same_drives(self._begun[0].jobs, jobs)):
            self._begun.popleft()  # they are too short to be worth cancelling
        batches, running = (
            self._begun.popleft()[1:] if self._begun else (self._batches(jobs, done), {})
        )
        tasks = _tasks(jobs, batches)
        for position, outcomes in self._complete(drive_jobs, tasks, running, on_progress):
            yield batches[position], outcomes

    def _complete(
        self,
        function: Callable[[T], R],
        tasks: Sequence[T],
        running: "dict[Future[R], int]",
        on_progress: OnProgress,
    ) -> Iterator[tuple[int, R]]:
        left, on_progress = dict(enumerate(tasks)), self.with_checks(on_progress)
        for _ in range(MOST_RESTARTS):
            try:
                for index, result in self._stream(function, left, running, on_progress):
                    del left[index]
                    yield index, result
                return
            except BrokenExecutor:
                running = {}
                self._begun.clear()
                self._recover()
        raise BoxCarError("workers keep being killed; free some memory or use fewer --workers")

    def _stream(
        self,
        function: Callable[[T], R],
        tasks: dict[int, T],
        running: "dict[Future[R], int]",
        on_progress: OnProgress,
    ) -> Iterator[tuple[int, R]]:
        submitted = set(running.values())
        waiting = iter([pair for pair in tasks.items() if pair[0] not in submitted])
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


def _tasks(jobs: Sequence[Job], batches: list[list[int]]) -> list[list[Job]]:
    return [[jobs[index] for index in batch] for batch in batches]
