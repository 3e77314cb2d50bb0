"""Version 2 of a run's checkpoint and log."""

import re
from typing import Any

from boxcar.errors import BoxCarError
from boxcar.storage.version2.expedition import stages_of_expedition, upgrade_expedition

OVERFLOWED_SCORES = re.compile(rb'"scores":\[[^\]]*null[^\]]*\]')


def without_overflowed_scores(line: bytes) -> bytes:
    """A huge custom fitness left null among a generation's scores."""
    return OVERFLOWED_SCORES.sub(b'"scores":null', line)


def upgrade_checkpoint(state: Any) -> dict[str, Any]:
    """The state of a version 3 checkpoint."""
    try:
        return _upgraded(dict(state))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise BoxCarError("damaged: it is not a version 2 checkpoint") from None


def _upgraded(state: dict[str, Any]) -> dict[str, Any]:
    trainer = dict(state["trainer"])
    schedule = trainer.pop("schedule")
    eras = state.pop("eras")
    stages = [era | {"settings": dict(era["settings"])} for era in eras]
    words = [stage["settings"].pop("expedition", None) for stage in stages]
    game = None
    if words[0]:
        game = upgrade_expedition(schedule, state["engine"])
        stages = stages_of_expedition(stages, game, schedule["entered"], trainer["generation"])
    return state | {
        "stages": stages,
        "founders": state["founders"] or [],
        "is_repeatable": state["founders"] is not None and len(eras) == 1,
        "trainer": trainer,
        "game": game,
    }
