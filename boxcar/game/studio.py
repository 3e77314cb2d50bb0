"""Slow work for the window, done in other processes so that no frame waits for it."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from boxcar.errors import BoxCarError, as_one_line
from boxcar.training.workers import Workers

T = TypeVar("T")
WORKERS = 3  # so that an export and a leaderboard leave one free for replays


class Errand(NamedTuple, Generic[T]):
    future: "Future[T]"
    then: Callable[[T], object]
    otherwise: Callable[[str], object]
    essential: bool


class Studio:
    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain = complain
        self._workers: Workers | None = None
        self._errands: list[Errand[Any]] = []

    @property
    def busy(self) -> bool:
        return bool(self._errands)

    def ask(
        self,
        function: Callable[..., T],
        *args: Any,
        then: Callable[[T], object],
        otherwise: Callable[[str], object] | None = None,
        essential: bool = False,
    ) -> None:
        """`then` or `otherwise` is called from `deliver`. Quitting waits for essential work."""
        self._workers = self._workers or Workers(WORKERS, polite=True)
        try:
            future = self._workers.submit(function, *args)
        except BrokenExecutor:
            self._workers.restart()
            future = self._workers.submit(function, *args)
        self._errands.append(Errand(future, then, otherwise or self._complain, essential))

    def deliver(self) -> None:
        for errand in [errand for errand in self._errands if errand.future.done()]:
            self._errands.remove(errand)
            try:
                result = errand.future.result()
            except BrokenExecutor:
                errand.otherwise("a background worker was killed; try that again")
            except Exception as error:
                errand.otherwise(str(as_one_line(error)))
            else:
                errand.then(result)

    def close(self) -> None:
        self._errands = [errand for errand in self._errands if errand.essential]
        wait([errand.future for errand in self._errands])
        with suppress(BoxCarError):
            self.deliver()
        if self._workers:
            self._workers.close()
