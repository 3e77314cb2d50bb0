"""Version 1 of a run's checkpoint and log."""

from typing import Any

from boxcar.errors import BoxCarError
from boxcar.model.track.generator import sibling
from boxcar.model.track.track import Track


def upgrade_checkpoint(state: Any) -> dict[str, Any]:
    """The state of a version 2 checkpoint."""
    try:
        trainer = dict(state["trainer"])
        trainer["training_done"], trainer["trials_done"] = trainer.pop("unfinished")
        trainer["floor_score"], trainer["samples"] = trainer.pop("disaster"), []
        period = state["eras"][-1]["settings"]["new_track_every"]
        trainer["schedule"] = {"round": trainer["generation"] // period} if period else {}
        if "patience" in (search := trainer["search"]):
            trainer["search"] = search | _empty_hall(search["genes"]["shape"][1])
        return {**state, "trainer": trainer}
    except (LookupError, TypeError, ValueError):
        raise BoxCarError("damaged: it is not a version 1 checkpoint") from None


def _empty_hall(genes: int) -> dict[str, Any]:
    """The default search had no hall of fame."""
    return {
        "walls": {"type": "<i8", "shape": [], "data": "AAAAAAAAAAA="},
        "hall_ids": {"type": "<i8", "shape": [0], "data": ""},
        "hall_genes": {"type": "<f8", "shape": [0, genes], "data": ""},
        "hall_scores": {"type": "<f8", "shape": [0], "data": ""},
    }


def track_of_old_generation(home: Track, number: int, new_track_every: int) -> Track:
    """The log did not name a generation's tracks, which followed from its number."""
    if not new_track_every or number < new_track_every:
        return home
    return sibling(home, str(number // new_track_every))
