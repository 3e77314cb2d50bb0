"""Writes results as CSV."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from boxcar.storage.files import write_atomic

# Where a spreadsheet may begin a cell, with a formula's sign next, plain or full-width.
# One that splits at semicolons, as in much of Europe, begins cells inside ours.
BEFORE_A_FORMULA = re.compile(
    r"\A(?=\s*[-=+@\uff0d\uff1d\uff0b\uff20])"
    r'|(?<=[;\t\r\n])(?=[ "]*[-=+@])'
)


def write_table(path: Path, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Text stays text, whatever a spreadsheet would make of it."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in (headings, *rows):
        writer.writerow(_inert(cell) if isinstance(cell, str) else cell for cell in row)
    content = text.getvalue()
    # Excel reads other letters as UTF-8 only after a byte-order mark.
    write_atomic(path, content.encode("utf-8" if content.isascii() else "utf-8-sig"))


def _inert(text: str) -> str:
    return BEFORE_A_FORMULA.sub("'", text)
