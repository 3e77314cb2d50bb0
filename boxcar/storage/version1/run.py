"""Version 1 of a run's checkpoint and log."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from boxcar.errors import BoxCarError
from boxcar.model.generation import Generation
from boxcar.model.track.generator import sibling
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track


def upgrade_checkpoint(state: Any) -> dict[str, Any]:
    """The state of a version 2 checkpoint."""
    try:
        trainer = dict(state["trainer"])
        trainer["training_done"], trainer["trials_done"] = trainer.pop("unfinished")
        trainer["floor_score"] = trainer.pop("disaster")
        trainer["samples"] = []
        period = state["eras"][-1]["settings"]["new_track_every"]
        trainer["schedule"] = {"round": trainer["generation"] // period} if period else {}
        search = trainer["search"]
        if "patience" in search:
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


def with_tracks_named(
    generation: Generation, homes: Sequence[Track], new_track_every: int
) -> Generation:
    """The log did not name a generation's tracks, which followed from its number."""
    tracks = homes
    if new_track_every and generation.number >= new_track_every:
        tracks = [sibling(home, str(generation.number // new_track_every)) for home in homes]
    return replace(generation, tracks=tuple(track.label for track in tracks))


def with_named_family(track: Track, recipe: str | None) -> Track:
    """A run could rotate through the family that its track named, even if that had been edited."""
    return replace(track, recipe=Recipe.parse(recipe)) if recipe else track
