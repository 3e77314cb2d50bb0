"""Worker processes that never outlive their parent."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from boxcar.errors import require_between

T = TypeVar("T")
MAX_WORKERS = 512
LOW_PRIORITY = 10
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def all_cores() -> int:
    import loky

    return int(loky.cpu_count())


class Workers:
    """A loky pool, which unlike the standard one works from a script with no main guard."""

    def __init__(
        self, count: int, low_priority: bool = False, set_up: Callable[[], None] | None = None
    ) -> None:
        """`low_priority` workers give way to the window. Each runs `set_up` as it starts."""
        require_between("workers", count, 1, MAX_WORKERS)
        self.count = count
        self._set_up = partial(_set_up_worker, os.getpid(), low_priority, set_up)
        self._has_started = False
        self._executor = self._start()

    def submit(self, function: Callable[..., T], *args: Any) -> "Future[T]":
        with _ctrl_c_kept_from_workers(starting=not self._has_started):
            future: Future[T] = self._executor.submit(function, *args)
        self._has_started = True
        return future

    def restart(self) -> None:
        self.close()
        self._executor = self._start()
        self._has_started = False

    def close(self) -> None:
        self._executor.shutdown(wait=True, kill_workers=True)

    def _start(self) -> Any:
        import loky

        return loky.ProcessPoolExecutor(
            self.count,
            initializer=self._set_up,
            env=ONE_THREAD,
        )


@contextmanager
def _ctrl_c_kept_from_workers(starting: bool) -> Iterator[None]:
    """Workers start on submission and inherit this state, so Ctrl-C reaches only the parent."""
    if sys.platform == "win32":
        import ctypes

        # Windows drops a Ctrl-C instead of holding it back, so ignore it only when they start.
        ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler if starting else lambda *_: None
        ignore(None, True)
        try:
            yield
        finally:
            ignore(None, False)
    else:
        resource_tracker.ensure_running()  # starting it later would lift the mask
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _set_up_worker(parent: int, low_priority: bool, set_up: Callable[[], None] | None) -> None:
    import psutil

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()
    import boxcar.physics.driving  # noqa: F401  (so that the first drive does not wait for it)

    if set_up:
        set_up()
    if low_priority:
        with suppress(psutil.AccessDenied):  # it is lower already
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", LOW_PRIORITY))


def _exit_with_parent(parent: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        if sys.platform == "win32":
            process.wait()
        else:
            # A killed parent lingers as a zombie, but its children are adopted at once.
            while os.getppid() == parent:
                time.sleep(0.3)
    os._exit(0)
