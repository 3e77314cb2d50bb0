"""Drives on an existing Dask scheduler. BoxCar only connects; it opens no port."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from boxcar.errors import BoxCarError
from boxcar.physics.engine import THIS_ENGINE
from boxcar.training.evaluators import Evaluator, Pulse, Remote, no_pulse
from boxcar.version import VERSION

T = TypeVar("T")
R = TypeVar("R")
CONNECT_SECONDS = 4
ROLL_CALL_SECONDS = 2.0
PATIENCE_SECONDS = 30.0  # for a cluster that has lost its last worker to find another
SMALLEST_BATCH = 8


class Cluster(Remote):
    batch_metres = 60_000  # a task costs twenty times what it does on a local worker

    def __init__(self, address: str, make_judge: Callable[[], Evaluator]) -> None:
        try:
            import distributed
        except ImportError:
            raise BoxCarError('clusters need the extra: pip install ".[cluster]"') from None
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)  # failures are told in one line
        self._address = address
        try:
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise BoxCarError(
                f"no Dask scheduler answers at {address} ({error}); start one or check the address"
            ) from None
        try:
            self._vet_workers()
        except BoxCarError:
            self._client.close()
            raise
        self._executor = self._client.get_executor(pure=False)
        self._judge = make_judge()

    @property
    def judge(self) -> Evaluator:
        return self._judge

    def each(
        self, function: Callable[[T], R], tasks: Sequence[T], pulse: Pulse = no_pulse
    ) -> Iterator[tuple[int, R]]:
        def watchful() -> None:
            pulse()
            if time.monotonic() - self._called_at > ROLL_CALL_SECONDS:
                self._roll_call()

        return super().each(function, tasks, watchful)

    def close(self) -> None:
        self._judge.close()
        self._client.close(timeout=1)

    def _batch_size(self, remaining: int, total: int) -> int:
        return max(SMALLEST_BATCH, -(-total // self.workers))

    def _submit(self, function: Callable[[Any], R], task: Any) -> "Future[R]":
        if self._client.status != "running":
            raise self._lost("the scheduler is gone")
        # As bytes, so that the scheduler need not have BoxCar installed.
        future: Future[R] = self._executor.submit(_errand(), pickle.dumps((function, task)))
        return future

    def _result(self, future: "Future[R]") -> R:
        try:
            answer: Any = future.result()
        except Exception as error:
            raise self._lost(f"a task failed ({type(error).__name__}: {error})") from None
        refusal, _, payload = answer
        if refusal:
            raise BoxCarError(refusal)
        result: R = pickle.loads(payload)
        return result

    def _vet_workers(self) -> None:
        self._staffed_at = time.monotonic()
        if not self._roll_call():
            raise BoxCarError(f"the scheduler at {self._address} has no workers; start some first")
        answers = self._client.run(_errand(), None).values()
        for refusal, _, _ in answers:
            if refusal:
                raise BoxCarError(refusal)
        self.warnings = [
            f"workers on {platform} may round differently from {THIS_ENGINE.platform}, so this run "
            "may not repeat exactly; champions are judged here and will reproduce here"
            for platform in sorted({answer[1] for answer in answers} - {THIS_ENGINE.platform})
        ]

    def _roll_call(self) -> int:
        self._called_at = time.monotonic()
        try:
            cores = sum(self._client.nthreads().values())
        except (OSError, RuntimeError, AttributeError):
            raise self._lost("the scheduler is gone") from None
        if cores:
            self.workers, self._staffed_at = cores, self._called_at
        elif self._called_at - self._staffed_at > PATIENCE_SECONDS:
            raise self._lost("every worker is gone")
        return int(cores)

    def _lost(self, what: str) -> BoxCarError:
        return BoxCarError(
            f"cluster {self._address}: {what}; repair it, or resume without --cluster"
        )


def _errand() -> Callable[..., tuple[str, str, bytes]]:
    """What a worker runs: a refusal or none, its platform, and the task's result.

    A closure travels whole, so it also runs on a worker with another BoxCar or none, and
    since it checks on every task, it catches one that joins midway.
    """
    wanted = {"boxcar": VERSION, "pymunk": THIS_ENGINE.pymunk}

    def errand(payload: bytes | None, dask_worker: Any = None) -> tuple[str, str, bytes]:
        import pickle
        import platform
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
        return "", f"{platform.system()}-{platform.machine()}", pickle.dumps(function(task))

    return errand
