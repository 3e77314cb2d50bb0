"""What a user asks of an expedition."""

from dataclasses import dataclass, fields, replace

from boxcar.errors import BoxCarError
from boxcar.expedition.levels import new_level
from boxcar.model.rules import Rules
from boxcar.training.option_parsing import Options
from boxcar.training.run_request import Request, make_request
from boxcar.training.stage import Stage

RULE_KEYS = tuple(spec.name for spec in fields(Rules))
SET_BY_LEVELS = ("track", "length", "difficulty", "new_track_every", "target", *RULE_KEYS)


@dataclass(frozen=True, kw_only=True)
class ExpeditionRequest(Request):
    word: str


def expedition_request(word: str, options: Options, current: Stage | None) -> ExpeditionRequest:
    """Like `make_request`. A new expedition gets its first level as its stage."""
    for key in SET_BY_LEVELS:
        if key in options:
            flag = key.replace("_", "-")
            raise BoxCarError(
                f"an expedition's levels bring their own tracks and rules; leave out {flag}"
            )
    request = make_request(options, current)
    if current is None:
        request = replace(request, stage=new_level(word, 1).stage(request.stage.settings))
    return ExpeditionRequest(**vars(request), word=word)
