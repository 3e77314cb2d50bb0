"""What commands print. Results go to standard output, and progress to standard error."""

import codecs
import errno
import io
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, TextIO

import click

from boxcar.errors import BoxCarError

if TYPE_CHECKING:
    from boxcar.model.track.track import Track

PLAIN_LINE_SECONDS = 2.0
CLOSED_PIPE = errno.EPIPE, errno.EINVAL  # the second is how Windows says it
PLAIN_SIGNS = str.maketrans({"²": "2", "×": "x", "…": "..."})


def say(text: str = "", err: bool = False) -> None:
    """A reader that has gone away must not stop the work, but a result that is lost must."""
    try:
        click.echo(text, err=err)
    except OSError as error:
        discard(sys.stderr if err else sys.stdout)
        if not err and error.errno not in CLOSED_PIPE:
            raise BoxCarError(f"cannot write the output: {error.strerror}") from None


def discard(stream: TextIO) -> None:
    """Or Python would fail to flush it once more on exit, and say so with a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def survive_any_code_page() -> None:
    """Piped output on Windows has the system's code page, which lacks most characters."""
    codecs.register_error("boxcar", _spelt_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="boxcar")


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(PLAIN_SIGNS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def note(text: str) -> None:
    say(text, err=True)


def note_changes(tracks: Iterable["Track"]) -> None:
    """Say what reading them from their files had to mend."""
    for track in tracks:
        for remark in track.notes:
            note(f"Note: in {track.name}, {remark}.")


def say_json(result: dict[str, Any]) -> None:
    say(json.dumps(result))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.cells import cell_len, set_cell_size  # some letters take two columns, or none

    lines = [headings, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(set_cell_size, line, widths)).rstrip())


@contextmanager
def progress_bar(began: float | None = None) -> Iterator[Callable[[float, str], None]]:
    """Gives a function of the share done and a status. Piped, it prints plain lines."""
    if not sys.stderr.isatty():
        yield _plain_lines(began or time.monotonic())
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


@contextmanager
def progress_if_slow() -> Iterator[Callable[[float, str], None]]:
    """Like `progress_bar`, but silent for the first second."""
    began = time.monotonic()
    show_bar = None
    with ExitStack() as stack:

        def show(share: float, status: str) -> None:
            nonlocal show_bar
            if time.monotonic() - began > 1:
                show_bar = show_bar or stack.enter_context(progress_bar(began))
                show_bar(share, status)

        yield show


def _plain_lines(began: float) -> Callable[[float, str], None]:
    printed = -PLAIN_LINE_SECONDS

    def show(share: float, status: str) -> None:
        nonlocal printed
        elapsed = time.monotonic() - began
        if elapsed - printed >= PLAIN_LINE_SECONDS:
            printed = elapsed
            left = f", {elapsed * (1 - share) / share:.0f} s left" if share > 0.02 else ""
            note(f"{share:4.0%} {status}{left}")

    return show
