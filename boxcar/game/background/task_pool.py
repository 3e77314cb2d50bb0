"""Slow work for the window, done in other processes so that no frame waits for it."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from boxcar.errors import BoxCarError, as_one_line
from boxcar.parallel.workers import Workers

T = TypeVar("T")
WORKERS = 3  # so that an export and a leaderboard leave one free for replays


class Task(NamedTuple, Generic[T]):
    future: "Future[T]"
    then: Callable[[T], object]
    otherwise: Callable[[str], object]
    essential: bool


class TaskPool:
    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain = complain
        self._workers: Workers | None = None
        self._tasks: list[Task[Any]] = []

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def submit(
        self,
        function: Callable[..., T],
        *args: Any,
        then: Callable[[T], object],
        otherwise: Callable[[str], object] | None = None,
        essential: bool = False,
    ) -> None:
        """`then` or `otherwise` is called from `deliver`. Quitting waits for essential work."""
        self._workers = self._workers or Workers(WORKERS, low_priority=True)
        try:
            future = self._workers.submit(function, *args)
        except BrokenExecutor:
            self._workers.restart()
            future = self._workers.submit(function, *args)
        self._tasks.append(Task(future, then, otherwise or self._complain, essential))

    def deliver(self) -> None:
        for task in [task for task in self._tasks if task.future.done()]:
            self._tasks.remove(task)
            try:
                result = task.future.result()
            except BrokenExecutor:
                task.otherwise("a background worker was killed; try that again")
            except Exception as error:
                task.otherwise(str(as_one_line(error)))
            else:
                task.then(result)

    def close(self) -> None:
        self._tasks = [task for task in self._tasks if task.essential]
        wait([task.future for task in self._tasks])
        with suppress(BoxCarError):
            self.deliver()
        if self._workers:
            self._workers.close()
