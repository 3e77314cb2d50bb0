"""The kinds of level, each with the difficulty that evolution can only just manage on it."""

from dataclasses import replace
from typing import NamedTuple

from boxcar.model.rules import EARTH, PLANETS, Rules


class LevelKind(NamedTuple):
    noun: str  # that its levels' names end in
    demand: str
    needs: str  # the sort of car; no two levels in a row need the same
    family: str
    length: float
    ceiling: float  # `python -m tests.benchmarks.expedition` shows how well it fits
    rules: Rules = Rules()


def _carrying(cargo: str, gravity: float = EARTH) -> Rules:
    return Rules(gravity, cargo=cargo)


MARS, HEAVY, BREAKABLE = PLANETS["mars"], Rules(18.0), Rules(breakable=True)

SIMPLE_KINDS = {
    "rough": LevelKind("Trail", "Cross the rough ground", "climber", "classic", 70, 1.25),
    "tunnel": LevelKind("Tunnel", "Stay low to get under the roof", "low", "tunnel", 110, 1.72),
    "stairs": LevelKind("Steps", "Climb the stairs", "climber", "stairs", 55, 1.14),
    "crate": LevelKind(
        "Delivery", "Deliver the crate", "carrier", "classic", 70, 0.7, _carrying("crate")
    ),
    "jumps": LevelKind("Leap", "Go fast enough to clear the gaps", "fast", "jumps", 150, 1.6),
    "hills": LevelKind("Hills", "Keep enough speed for the hills", "strong", "hills", 110, 1.38),
    "rubble": LevelKind("Scree", "Get over the rocks", "climber", "rubble", 55, 1.16),
    "ice": LevelKind("Glacier", "Take a run at the ice", "fast", "ice", 120, 1.22),
    "peak": LevelKind("Summit", "Grip all the way to the top", "strong", "peak", 70, 1.125),
    "bridges": LevelKind("Gorge", "Climb out of the sagging bridges", "strong", "bridges", 80, 0.9),
    "junkyard": LevelKind(
        "Yard", "Push through the junk, or climb it", "climber", "junkyard", 60, 0.97
    ),
    "barrel": LevelKind(
        "Brewery",
        "Keep the barrel from rolling off",
        "carrier",
        "hills",
        90,
        0.74,
        _carrying("barrel"),
    ),
    "eggs": LevelKind(
        "Farm", "Deliver the eggs unbroken", "carrier", "classic", 70, 0.41, _carrying("eggs")
    ),
    "mars": LevelKind(
        "Crater", "Stay upright in the weak gravity of Mars", "low", "hills", 90, 1.25, Rules(MARS)
    ),
    "heavy": LevelKind(
        "Giant", "Climb under twice the gravity", "strong", "hills", 90, 1.09, HEAVY
    ),
    "breakable": LevelKind(
        "Drop", "Land gently, or lose your wheels", "fast", "jumps", 150, 1.43, BREAKABLE
    ),
}
COMBINED_KINDS = {
    "crate stairs": LevelKind(
        "Removal",
        "Carry the crate up the stairs",
        "carrier",
        "stairs",
        50,
        0.72,
        _carrying("crate"),
    ),
    "crate tunnel": LevelKind(
        "Mine", "Carry the crate under the roof", "low", "tunnel", 90, 0.57, _carrying("crate")
    ),
    "barrel jumps": LevelKind(
        "Airlift", "Fly the barrel over the gaps", "fast", "jumps", 120, 0.9, _carrying("barrel")
    ),
    "eggs bridges": LevelKind(
        "Crossing",
        "Get the eggs over the bridges",
        "carrier",
        "bridges",
        70,
        0.39,
        _carrying("eggs"),
    ),
    "crate mars": LevelKind(
        "Outpost", "Deliver the crate on Mars", "carrier", "ice", 80, 1.05, _carrying("crate", MARS)
    ),
    "heavy rubble": LevelKind(
        "Quarry",
        "Break nothing under twice the gravity",
        "climber",
        "rubble",
        55,
        0.91,
        replace(HEAVY, breakable=True),
    ),
}
LEVEL_KINDS = SIMPLE_KINDS | COMBINED_KINDS
