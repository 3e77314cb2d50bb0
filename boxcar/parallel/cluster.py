"""Drives on an existing Dask scheduler. BoxCar only connects; it opens no port."""

import logging
import math
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import cloudpickle

from boxcar.errors import BoxCarError
from boxcar.parallel.evaluator import (
    PROGRESS_SECONDS,
    Evaluator,
    OnProgress,
    Remote,
)
from boxcar.physics.engine import THIS_ENGINE
from boxcar.version import VERSION

T = TypeVar("T")
R = TypeVar("R")
CONNECT_SECONDS = 4
ROLL_CALL_SECONDS = 2.0
PATIENCE_SECONDS = 30.0  # for a cluster that has lost its last worker to find another
SMALLEST_BATCH = 8
HERE = f"{THIS_ENGINE.platform} ({THIS_ENGINE.maths})"


class Cluster(Remote):
    batch_metres = 60_000  # a task costs twenty times what it does on a local worker

    def __init__(self, address: str, make_local: Callable[[], Evaluator]) -> None:
        try:
            import distributed
        except ImportError:
            raise BoxCarError('clusters need the extra: pip install ".[cluster]"') from None
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)  # failures are told in one line
        self._address = address
        self._client = self._patiently(partial(self._connect, distributed), CONNECT_SECONDS + 2)
        try:
            alike = self._patiently(self._vet_workers, PATIENCE_SECONDS)
        except BaseException:
            self._disconnect()
            raise
        self._executor = self._client.get_executor(pure=False)
        self._for_champions: Evaluator
        if alike:
            executor = self._client.get_executor(
                pure=False, workers=alike, allow_other_workers=True
            )
            self._for_champions = AlikeWorkers(self, executor, len(alike))
        else:
            self._for_champions = make_local()
        self._roll_call: Future[int] | None = None

    @property
    def for_champions(self) -> Evaluator:
        return self._for_champions

    def send(self, executor: Any, function: Callable[[Any], R], task: Any) -> "Future[R]":
        """Raises BoxCarError if the scheduler is gone. Read the future with `answer`."""
        if self._client.status != "running":
            raise self._lost("the scheduler is gone")
        # As bytes, so that the scheduler need not have BoxCar installed.
        future: Future[R] = executor.submit(_worker_function(), cloudpickle.dumps((function, task)))
        return future

    def answer(self, future: "Future[R]") -> tuple[str, R]:
        """The worker's platform and its result. Raises BoxCarError if it failed or refused."""
        try:
            answer: Any = future.result()
        except Exception as error:
            raise self._lost(f"a task failed ({type(error).__name__}: {error})") from None
        refusal, platform, payload = answer
        if refusal:
            raise BoxCarError(refusal)
        return platform, pickle.loads(payload)

    def with_checks(self, on_progress: OnProgress) -> OnProgress:
        """The same callback, which also raises BoxCarError once the cluster is lost."""

        def check_scheduler() -> None:
            on_progress()
            self._check_on_scheduler()

        self._called_at = time.monotonic()  # time between calls is not the scheduler's silence
        return check_scheduler

    def close(self) -> None:
        self._for_champions.close()
        self._disconnect()

    def _connect(self, distributed: Any) -> Any:
        try:
            return distributed.Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise self._unanswered(str(error)) from None

    def _disconnect(self) -> None:
        wait([_in_background(partial(self._client.close, timeout=1))], 2)

    def _patiently(self, call: Callable[[], R], seconds: float) -> R:
        future = _in_background(call)
        deadline = time.monotonic() + seconds
        while not wait([future], PROGRESS_SECONDS).done:  # in short waits, which Ctrl-C can end
            if time.monotonic() > deadline:
                raise self._unanswered(f"silent for {seconds:g} s")
        return future.result()

    def _check_on_scheduler(self) -> None:
        """Never waits for it, so that Ctrl-C is heard even while it is silent."""
        if self._roll_call and self._roll_call.done():
            call = self._roll_call
            self._roll_call = None
            call.result()
        waited = time.monotonic() - self._called_at
        if self._roll_call and waited > PATIENCE_SECONDS:
            raise self._lost("the scheduler has stopped answering")
        if not self._roll_call and time.monotonic() - self._counted_at > ROLL_CALL_SECONDS:
            self._called_at = time.monotonic()
            self._roll_call = _in_background(self._count_cores)

    def _batch_size(self, remaining: int, total: int) -> int:
        return _share(total, self.workers)

    def _submit(self, function: Callable[[Any], R], task: Any) -> "Future[R]":
        return self.send(self._executor, function, task)

    def _result(self, future: "Future[R]") -> R:
        return self.answer(future)[1]

    def _vet_workers(self) -> list[str]:
        """Returns the addresses of those that round as this machine does."""
        self._staffed_at = time.monotonic()
        if not self._count_cores():
            raise BoxCarError(f"the scheduler at {self._address} has no workers; start some first")
        answers = self._client.run(_worker_function(), None)
        for refusal, _, _ in answers.values():
            if refusal:
                raise BoxCarError(refusal)
        self.warnings = [
            f"workers on {platform} may round differently from {HERE}, so this run "
            "may not repeat exactly; champions are not judged there and will reproduce here"
            for platform in sorted({answer[1] for answer in answers.values()} - {HERE})
        ]
        return [address for address, answer in answers.items() if answer[1] == HERE]

    def _count_cores(self) -> int:
        try:
            cores = sum(self._client.nthreads().values())
        except (OSError, RuntimeError, AttributeError):
            raise self._lost("the scheduler is gone") from None
        self._counted_at = time.monotonic()
        if cores:
            self.workers = cores
            self._staffed_at = self._counted_at
        elif self._counted_at - self._staffed_at > PATIENCE_SECONDS:
            raise self._lost("every worker is gone")
        return int(cores)

    def _unanswered(self, why: str) -> BoxCarError:
        return BoxCarError(
            f"no Dask scheduler answers at {self._address} ({why}); start one or check the address"
        )

    def _lost(self, what: str) -> BoxCarError:
        return BoxCarError(
            f"cluster {self._address}: {what}; repair it, or resume without --cluster"
        )


class AlikeWorkers(Remote):
    """A cluster's workers that round as this machine does, and so can judge its champions."""

    batch_metres = Cluster.batch_metres

    def __init__(self, cluster: Cluster, executor: Any, workers: int) -> None:
        self.workers = workers
        self._cluster = cluster
        self._executor = executor
        self._calls = WeakKeyDictionary[Future[Any], Callable[[], Any]]()

    def _batch_size(self, remaining: int, total: int) -> int:
        return _share(total, self.workers)

    def _submit(self, function: Callable[[Any], R], task: Any) -> "Future[R]":
        future = self._cluster.send(self._executor, function, task)
        self._calls[future] = partial(function, task)
        return future

    def _result(self, future: "Future[R]") -> R:
        """Dask turns to any worker if these are gone. A stranger's work is done again here."""
        platform, result = self._cluster.answer(future)
        return result if platform == HERE else cast(R, self._calls[future]())

    def with_checks(self, on_progress: OnProgress) -> OnProgress:
        return self._cluster.with_checks(on_progress)


def _share(drives: int, workers: int) -> int:
    return max(SMALLEST_BATCH, math.ceil(drives / workers))


def _in_background(call: Callable[[], R]) -> "Future[R]":
    """On a thread that cannot keep the program from ending, as an executor's would."""
    future: Future[R] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return future


def _worker_function() -> Callable[..., tuple[str, str, bytes]]:
    """What a worker runs: a refusal or none, its platform, and the task's result.

    A closure travels whole, so it also runs on a worker with another BoxCar or none, and
    since it checks on every task, it catches one that joins midway.
    """
    wanted = {"boxcar": VERSION, "pymunk": THIS_ENGINE.pymunk}

    def task(payload: bytes | None, dask_worker: Any = None) -> tuple[str, str, bytes]:
        import pickle
        from importlib import import_module

        from distributed import get_worker

        for package, version in wanted.items():
            try:
                module = import_module("boxcar.version" if package == "boxcar" else package)
                found = module.VERSION if package == "boxcar" else module.version
            except ImportError:
                found = "missing"
            if found != version:
                name = (dask_worker or get_worker()).name
                return f"worker {name} has {package} {found}, not {version}; update it", "", b""
        function, task = pickle.loads(payload) if payload else (bool, None)
        engine = import_module("boxcar.physics.engine").THIS_ENGINE
        return "", f"{engine.platform} ({engine.maths})", pickle.dumps(function(task))

    return task
