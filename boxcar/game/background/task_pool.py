"""Slow work for the window, done in other processes so that no frame waits for it."""

import itertools
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from boxcar.errors import BoxCarError, as_one_line
from boxcar.game.background.task_progress import (
    ProgressLink,
    ProgressSender,
    connect_worker,
    new_link,
)
from boxcar.parallel.workers import Workers

T = TypeVar("T")
WORKERS = 3  # so that an export and a leaderboard leave one free for replays


class Task(NamedTuple, Generic[T]):
    future: "Future[T]"
    then: Callable[[T], object]
    otherwise: Callable[[str], object]
    essential: bool
    show_percent: Callable[[int], object] | None


class TaskPool:
    """Its workers start with the first task. Use it from the main thread only."""

    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain = complain
        self._workers: Workers | None = None
        self._progress: ProgressLink | None = None
        self._tasks: dict[int, Task[Any]] = {}
        self._numbers = itertools.count()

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
        show_percent: Callable[[int], object] | None = None,
    ) -> None:
        """Run `function(*args)` on a worker. `deliver` later calls `then` with its result, or
        `otherwise` with one line about its failure. Quitting waits for essential work.

        With `show_percent`, the function gets one more argument, to call with its share done.
        """
        if self._workers is None:
            self._progress = new_link()
            connect = partial(connect_worker, self._progress)
            self._workers = Workers(WORKERS, low_priority=True, set_up=connect)
        number = next(self._numbers)
        if show_percent:
            args = (*args, ProgressSender(number))
        try:
            future = self._workers.submit(function, *args)
        except BrokenExecutor:
            self._workers.restart()
            future = self._workers.submit(function, *args)
        self._tasks[number] = Task(
            future=future,
            then=then,
            otherwise=otherwise or self._complain,
            essential=essential,
            show_percent=show_percent,
        )

    def deliver(self) -> None:
        while self._progress and not self._progress.reports.empty():
            number, percent = self._progress.reports.get()
            task = self._tasks.get(number)
            if task and task.show_percent:
                task.show_percent(percent)
        finished = [number for number, task in self._tasks.items() if task.future.done()]
        for number in finished:
            task = self._tasks.pop(number)
            try:
                result = task.future.result()
            except BrokenExecutor:
                task.otherwise("a background worker was killed; try that again")
            except Exception as error:
                task.otherwise(str(as_one_line(error)))
            else:
                task.then(result)

    def close(self) -> None:
        """Essential tasks are waited for, but one that shows its progress is told to stop."""
        if self._progress:
            self._progress.stop.set()
        self._tasks = {number: task for number, task in self._tasks.items() if task.essential}
        wait([task.future for task in self._tasks.values()])
        with suppress(BoxCarError):
            self.deliver()
        if self._workers:
            self._workers.close()
