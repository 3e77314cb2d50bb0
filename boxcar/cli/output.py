"""What commands print. Results go to standard output, and progress to standard error."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

PLAIN_LINE_SECONDS = 2.0


def say(text: str = "", err: bool = False) -> None:
    """A reader that has gone away must not stop the work, so a closed pipe is let be."""
    try:
        click.echo(text, err=err)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())


def note(text: str) -> None:
    say(text, err=True)


def say_json(result: dict[str, Any]) -> None:
    say(json.dumps(result))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Gives a function of the share done and a status. Piped, it prints plain lines."""
    if not sys.stderr.isatty():
        yield _plain_lines()
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(16),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeRemainingColumn(compact=True),
        progress.TextColumn("left"),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=5,
    )
    with bar:
        task = bar.add_task("", total=1)
        yield lambda share, status: bar.update(task, completed=share, description=status)


def _plain_lines() -> Callable[[float, str], None]:
    began, printed = time.monotonic(), -PLAIN_LINE_SECONDS

    def show(share: float, status: str) -> None:
        nonlocal printed
        elapsed = time.monotonic() - began
        if elapsed - printed >= PLAIN_LINE_SECONDS:
            printed = elapsed
            left = f", {elapsed * (1 - share) / share:.0f} s left" if share > 0.02 else ""
            note(f"{share:4.0%} {status}{left}")

    return show
