"""Carries a task's progress from its worker to the window, and a request to stop back."""

from dataclasses import dataclass
from multiprocessing.queues import SimpleQueue
from multiprocessing.synchronize import Event
from typing import NamedTuple

from boxcar.errors import BoxCarError


class ProgressLink(NamedTuple):
    reports: "SimpleQueue[tuple[int, int]]"  # a task's number, and the percentage done
    stop: Event


_links: list[ProgressLink] = []  # in a worker, the one that it was started with


def new_link() -> ProgressLink:
    from loky.backend import get_context

    context = get_context("loky")
    return ProgressLink(context.SimpleQueue(), context.Event())


def connect_worker(link: ProgressLink) -> None:
    """A queue can reach another process only as that process starts."""
    _links.append(link)


@dataclass
class ProgressSender:
    task: int
    sent: int = -1

    def __call__(self, share: float) -> None:
        link = _links[0]
        if link.stop.is_set():
            raise BoxCarError("it was stopped")
        percent = round(100 * share)
        if percent != self.sent:
            self.sent = percent
            link.reports.put((self.task, percent))
