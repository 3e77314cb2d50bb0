"""Worker processes that never outlive their parent."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from boxcar.errors import require_between

T = TypeVar("T")
MAX_WORKERS = 512
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def all_cores() -> int:
    import loky

    return int(loky.cpu_count())


class Workers:
    """A loky pool, which unlike the standard one works from a script with no main guard."""

    def __init__(self, count: int, polite: bool = False) -> None:
        """`polite` workers give way to the window."""
        require_between("workers", count, 1, MAX_WORKERS)
        self.count, self._polite = count, polite
        self._executor = self._start()

    def submit(self, function: Callable[..., T], *args: Any) -> "Future[T]":
        with _ctrl_c_held_back():
            future: Future[T] = self._executor.submit(function, *args)
        return future

    def restart(self) -> None:
        self.close()
        self._executor = self._start()

    def close(self) -> None:
        self._executor.shutdown(wait=True, kill_workers=True)

    def _start(self) -> Any:
        import loky

        return loky.ProcessPoolExecutor(
            self.count, initializer=_settle_in, initargs=(os.getpid(), self._polite), env=ONE_THREAD
        )


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers start on submission and inherit the mask, so Ctrl-C reaches only the parent."""
    if os.name != "posix":
        yield
        return
    resource_tracker.ensure_running()  # starting it later would lift the mask
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _settle_in(parent: int, polite: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with, args=(parent,), daemon=True).start()
    import boxcar.training.jobs  # noqa: F401  (so that the first drive does not wait for it)

    if polite and os.name == "posix":
        os.nice(10)


def _leave_with(parent: int) -> None:
    while os.getppid() == parent or os.name != "posix":
        time.sleep(0.3)
    os._exit(0)
