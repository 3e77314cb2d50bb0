"""Writes results as CSV."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from boxcar.storage.files import write_atomic


def write_table(path: Path, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Text stays text, whatever a spreadsheet would make of it."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in (headings, *rows):
        writer.writerow(_inert(cell) if isinstance(cell, str) else cell for cell in row)
    # Excel reads other letters as UTF-8 only after a byte-order mark.
    write_atomic(
        path, text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
    )


def _inert(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
