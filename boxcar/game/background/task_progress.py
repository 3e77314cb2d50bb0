"""Carries a task's progress from its worker to the window, through a queue."""

from dataclasses import dataclass
from multiprocessing.queues import SimpleQueue

ProgressQueue = SimpleQueue[tuple[int, int]]  # a task's number, and the percentage done
_queues: list[ProgressQueue] = []  # in a worker, the one that it was started with


def new_queue() -> ProgressQueue:
    from loky.backend import get_context

    queue: ProgressQueue = get_context("loky").SimpleQueue()
    return queue


def connect_worker(queue: ProgressQueue) -> None:
    """A queue can reach another process only as that process starts."""
    _queues.append(queue)


@dataclass
class ProgressSender:
    task: int
    sent: int = -1

    def __call__(self, share: float) -> None:
        if (percent := round(100 * share)) != self.sent:
            self.sent = percent
            _queues[0].put((self.task, percent))
