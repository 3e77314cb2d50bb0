"""Commands to print, written so that sh, cmd.exe and PowerShell all read them alike."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from boxcar.model.car.edits import starter
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.track.track import Track
from boxcar.search.options import OPERATOR_OPTIONS, OPTIONS_USED
from boxcar.storage.run_folder import RunFolder
from boxcar.storage.share_code import encode_spec
from boxcar.training.evaluation_plan import EvaluationPlan
from boxcar.training.option_parsing import changed_settings
from boxcar.training.settings import Settings

BARE = re.compile(r"[\w+=:./-]+")
QUOTABLE = re.compile(r'[^"$`%!\\]*')  # no shell gives any of these a meaning in double quotes
MOST_CODE_CHARACTERS = 4000  # cmd.exe takes 8,191 in a line


def quote(word: str) -> str:
    if BARE.fullmatch(word):
        return word
    return f'"{word}"' if QUOTABLE.fullmatch(word) or os.name == "nt" else shlex.quote(word)


def command_on(verb: str, path: Path) -> str:
    """Such as `boxcar replay PATH`, for this user to run in the current folder."""
    shown = path.as_posix()
    return f"{_program()} {verb} {quote('./' * shown.startswith('-') + shown)}"


def command_for(
    evaluation: EvaluationPlan, founders: Sequence[str], generations: int, folder: RunFolder
) -> str:
    """The command that repeats a run."""
    settings = evaluation.settings
    words = ["boxcar", "train", "--seed", str(settings.seed)]
    room = MOST_CODE_CHARACTERS // len(evaluation.tracks)
    for track in () if settings.expedition else evaluation.tracks:
        words += ["--track", _track_word(track, room, folder)]
    implied = changed_settings({"search": settings.search, "car": settings.car}).as_options()
    plain = {"search": Settings.search, "car": Settings.car, "seed": settings.seed}
    unused = set(OPERATOR_OPTIONS) - set(OPTIONS_USED.get(settings.search, ()))
    unused |= set(asdict(settings.rules)) if settings.expedition else set()
    for key, value in settings.as_options().items():
        if value != plain.get(key, implied[key]) and key not in unused:
            words += [f"--{key.replace('_', '-')}", *([] if value is True else [str(value)])]
    words += [word for code in founders for word in ("--from", code)]
    return " ".join(map(quote, [*words, "--generations", str(generations)]))


def _track_word(track: Track, room: int, folder: RunFolder) -> str:
    """A recipe; or else a code, which works anywhere; or else the run's own copy of the track."""
    if track.recipe and QUOTABLE.fullmatch(str(track.recipe)):
        return str(track.recipe)
    if track.family or len(track.points) < room:
        code = encode_spec(DriveSpec(starter(), track))
        if len(code) <= room:
            return code
    return folder.track_path(track).as_posix()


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
