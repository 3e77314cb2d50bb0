"""Drives on this machine's cores."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from boxcar.parallel.evaluator import R, Remote
from boxcar.parallel.workers import Workers


class Pool(Remote):
    def __init__(self, workers: int, low_priority: bool = False) -> None:
        self._pool = Workers(workers, low_priority)
        self.workers = workers
        self._pool.submit(bool)  # starts the workers, which then load while the caller gets ready

    def close(self) -> None:
        self._pool.close()

    def _batch_size(self, remaining: int, total: int) -> int:
        # Shrinking batches: few messages at first, and nobody left waiting at the end.
        return round(remaining / (1.2 * self.workers))

    def _submit(self, function: Callable[[Any], R], task: Any) -> "Future[R]":
        return self._pool.submit(function, task)

    def _recover(self) -> None:
        self._pool.restart()
