"""The command that repeats a run."""

from collections.abc import Sequence

from boxcar.model.car.edits import starter
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.track.track import Track
from boxcar.search.options import OPERATOR_OPTIONS, OPTIONS_USED
from boxcar.shell import QUOTABLE, quote
from boxcar.storage.run_folder import RunFolder
from boxcar.storage.share_code import encode_spec
from boxcar.training.option_parsing import changed_settings
from boxcar.training.settings import Settings

MOST_CODE_CHARACTERS = 4000  # cmd.exe takes 8,191 in a line


def repeat_command(
    settings: Settings, place: Sequence[str], founders: Sequence[str], generations: int
) -> str:
    """`place` is the words that say where the cars drive, and `founders` are share codes."""
    words = ["boxcar", "train", "--seed", str(settings.seed), *place]
    implied = changed_settings({"search": settings.search, "car": settings.car}).as_options()
    implied |= {"search": Settings.search, "car": Settings.car, "seed": settings.seed}
    unused = set(OPERATOR_OPTIONS) - set(OPTIONS_USED.get(settings.search, ()))
    for key, value in settings.as_options().items():
        if value != implied[key] and key not in unused:
            flag = f"--{key.replace('_', '-')}"
            words += [flag] if value is True else [flag, str(value)]
    for code in founders:
        words += ["--from", code]
    return " ".join(map(quote, [*words, "--generations", str(generations)]))


def track_words(tracks: Sequence[Track], folder: RunFolder) -> list[str]:
    room = MOST_CODE_CHARACTERS // len(tracks)
    words = []
    for track in tracks:
        words += ["--track", _track_word(track, room, folder)]
    return words


def _track_word(track: Track, room: int, folder: RunFolder) -> str:
    """A recipe; or else a code, which works anywhere; or else the run's own copy of the track."""
    if track.recipe and QUOTABLE.fullmatch(str(track.recipe)):
        return str(track.recipe)
    if track.family or len(track.points) < room:
        code = encode_spec(DriveSpec(starter(), track))
        if len(code) <= room:
            return code
    return folder.track_path(track).as_posix()
