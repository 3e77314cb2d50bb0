"""Turns a user's options into a request for a plain run or for an expedition."""

from boxcar.errors import BoxCarError
from boxcar.expedition.request import expedition_request
from boxcar.expedition.run import progress_of
from boxcar.expedition.words import is_same_word, parse_word
from boxcar.training.option_parsing import KEYS, Options, known_options
from boxcar.training.run import Run
from boxcar.training.run_request import Request, make_request
from boxcar.training.stage import TrackMaker

RUN_KEYS = (*KEYS, "expedition")


def request_for(
    options: Options, resumed: Run | None = None, make_track: TrackMaker | None = None
) -> Request:
    """For a run that is resumed, whatever the options leave out stays as it is."""
    given = known_options(options, RUN_KEYS)
    word = _word(given.pop("expedition", None), resumed)
    current = resumed.trainer.stage if resumed else None
    if word is None:
        return make_request(given, current, make_track)
    if make_track:
        given["track"] = make_track  # so that it is refused like any other track
    return expedition_request(word, given, current)


def _word(typed: object, resumed: Run | None) -> str | None:
    if resumed is None:
        return None if typed is None else parse_word(typed)
    progress = progress_of(resumed.run_record)
    if typed is not None and not (progress and is_same_word(typed, progress.word)):
        raise BoxCarError(
            "a run cannot change its expedition; leave out --expedition to go on with it, "
            "or --resume to begin another"
        )
    return progress.word if progress else None
