"""Commands to print, written so that sh, cmd.exe and PowerShell all read them alike."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

BARE = re.compile(r"[\w+=:./-]+")
QUOTABLE = re.compile(r'[^"$`%!\\]*')  # no shell gives any of these a meaning in double quotes


def quote(word: str) -> str:
    if BARE.fullmatch(word):
        return word
    return f'"{word}"' if QUOTABLE.fullmatch(word) or os.name == "nt" else shlex.quote(word)


def command_on(verb: str, path: Path) -> str:
    """Such as `boxcar replay PATH`, for this user to run in the current folder."""
    shown = path.as_posix()
    if shown.startswith("-"):
        shown = f"./{shown}"
    return f"{_program()} {verb} {quote(shown)}"


def _program() -> str:
    """In a virtual environment that is not activated, `boxcar` alone would not be found."""
    if shutil.which("boxcar"):
        return "boxcar"
    python = Path(sys.executable)
    if python.is_relative_to(Path.cwd()):
        shown = f".{os.sep}{python.relative_to(Path.cwd())}"
    else:
        shown = str(python)
    return f"{shown if BARE.fullmatch(shown.replace(os.sep, '/')) else quote(shown)} -m boxcar"
