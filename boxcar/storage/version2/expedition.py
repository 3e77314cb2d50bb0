"""Version 2 of an expedition, which held only its word and the numbers of its levels."""

from collections.abc import Sequence
from typing import Any

from boxcar.model.track.recipe import Recipe
from boxcar.storage.version2.levels import first_levels

Fields = dict[str, Any]


def upgrade_expedition(schedule: Fields, engine: Fields) -> Fields:
    """With every level that it has met written out."""
    progress = schedule["progress"]
    furthest = max(visit["level"] for visit in progress["visits"])
    if furthest > len(progress["visits"]):
        raise ValueError("it has met more levels than it has visited")
    levels = {level["number"]: level for level in first_levels(progress["word"], furthest)}
    winners = {
        number: _winner(winner, levels[int(number)], engine)
        for number, winner in progress["winners"].items()
    }
    choices = [
        {"action": "enter" if enters else "rest", "level": int(level), "generation": None}
        for level, enters in progress["chosen"].items()
    ]
    return {
        "progress": {
            "word": progress["word"],
            "levels": levels,
            "visits": progress["visits"],
            "winners": winners,
            "choices": choices,
        },
        "must_enter": schedule["must_enter"],
        "examined": schedule["examined"],
        "helped_in": schedule["helped_in"],
    }


def stages_of_expedition(
    eras: Sequence[Fields], game: Fields, entered: int, generations: int
) -> list[Fields]:
    """One for each visit that was driven, each change of settings, and the level `entered`."""
    progress = game["progress"]
    level_from = {v["first_generation"]: v["level"] for v in progress["visits"] if v["generations"]}
    if not level_from or level_from[max(level_from)] != entered:
        level_from[generations] = entered
    settings_from = {era["first_generation"]: era["settings"] for era in eras}
    stages = []
    settings = settings_from[0]
    number = level_from[0]
    for first in sorted({*level_from, *settings_from}):
        settings = settings_from.get(first, settings)
        number = level_from.get(first, number)
        level = progress["levels"][number]
        recipe = str(Recipe(**level["recipe"]))
        stages.append(
            {"first_generation": first, "settings": settings | level["rules"], "tracks": [recipe]}
        )
    return stages


def _winner(winner: Fields, level: Fields, engine: Fields) -> Fields:
    """It held the time of its drive, and nothing else of it."""
    fields = dict(winner)
    outcome = "finished", level["recipe"]["length"], fields.pop("time")
    return fields | {"outcome": outcome, "engine": engine}
