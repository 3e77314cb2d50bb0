"""The kinds of level, each with the difficulty that evolution can only just manage on it."""

from typing import NamedTuple

from boxcar.model.rules import PLANETS, Rules


class LevelKind(NamedTuple):
    noun: str  # that its levels' names end in
    demand: str
    needs: str  # the sort of car; no two levels in a row need the same
    family: str
    length: float
    ceiling: float  # `python -m tests.benchmarks.expedition` shows how well it fits
    rules: Rules = Rules()


MARS = PLANETS["mars"]  # m/s²
HEAVY = 18.0

SIMPLE_KINDS = {
    "rough": LevelKind(
        noun="Trail",
        demand="Cross the rough ground",
        needs="climber",
        family="classic",
        length=70,
        ceiling=1.25,
    ),
    "tunnel": LevelKind(
        noun="Tunnel",
        demand="Stay low to get under the roof",
        needs="low",
        family="tunnel",
        length=110,
        ceiling=1.72,
    ),
    "stairs": LevelKind(
        noun="Steps",
        demand="Climb the stairs",
        needs="climber",
        family="stairs",
        length=55,
        ceiling=1.14,
    ),
    "crate": LevelKind(
        noun="Delivery",
        demand="Deliver the crate",
        needs="carrier",
        family="classic",
        length=70,
        ceiling=0.7,
        rules=Rules(cargo="crate"),
    ),
    "jumps": LevelKind(
        noun="Leap",
        demand="Go fast enough to clear the gaps",
        needs="fast",
        family="jumps",
        length=150,
        ceiling=1.6,
    ),
    "hills": LevelKind(
        noun="Hills",
        demand="Keep enough speed for the hills",
        needs="strong",
        family="hills",
        length=110,
        ceiling=1.38,
    ),
    "rubble": LevelKind(
        noun="Scree",
        demand="Get over the rocks",
        needs="climber",
        family="rubble",
        length=55,
        ceiling=1.16,
    ),
    "ice": LevelKind(
        noun="Glacier",
        demand="Take a run at the ice",
        needs="fast",
        family="ice",
        length=120,
        ceiling=1.22,
    ),
    "peak": LevelKind(
        noun="Summit",
        demand="Grip all the way to the top",
        needs="strong",
        family="peak",
        length=70,
        ceiling=1.125,
    ),
    "bridges": LevelKind(
        noun="Gorge",
        demand="Climb out of the sagging bridges",
        needs="strong",
        family="bridges",
        length=80,
        ceiling=0.9,
    ),
    "junkyard": LevelKind(
        noun="Yard",
        demand="Push through the junk, or climb it",
        needs="climber",
        family="junkyard",
        length=60,
        ceiling=0.97,
    ),
    "barrel": LevelKind(
        noun="Brewery",
        demand="Keep the barrel from rolling off",
        needs="carrier",
        family="hills",
        length=90,
        ceiling=0.74,
        rules=Rules(cargo="barrel"),
    ),
    "eggs": LevelKind(
        noun="Farm",
        demand="Deliver the eggs unbroken",
        needs="carrier",
        family="classic",
        length=70,
        ceiling=0.41,
        rules=Rules(cargo="eggs"),
    ),
    "mars": LevelKind(
        noun="Crater",
        demand="Stay upright in the weak gravity of Mars",
        needs="low",
        family="hills",
        length=90,
        ceiling=1.25,
        rules=Rules(gravity=MARS),
    ),
    "heavy": LevelKind(
        noun="Giant",
        demand="Climb under twice the gravity",
        needs="strong",
        family="hills",
        length=90,
        ceiling=1.09,
        rules=Rules(gravity=HEAVY),
    ),
    "breakable": LevelKind(
        noun="Drop",
        demand="Land gently, or lose your wheels",
        needs="fast",
        family="jumps",
        length=150,
        ceiling=1.43,
        rules=Rules(breakable=True),
    ),
}
COMBINED_KINDS = {
    "crate stairs": LevelKind(
        noun="Removal",
        demand="Carry the crate up the stairs",
        needs="carrier",
        family="stairs",
        length=50,
        ceiling=0.72,
        rules=Rules(cargo="crate"),
    ),
    "crate tunnel": LevelKind(
        noun="Mine",
        demand="Carry the crate under the roof",
        needs="low",
        family="tunnel",
        length=90,
        ceiling=0.57,
        rules=Rules(cargo="crate"),
    ),
    "barrel jumps": LevelKind(
        noun="Airlift",
        demand="Fly the barrel over the gaps",
        needs="fast",
        family="jumps",
        length=120,
        ceiling=0.9,
        rules=Rules(cargo="barrel"),
    ),
    "eggs bridges": LevelKind(
        noun="Crossing",
        demand="Get the eggs over the bridges",
        needs="carrier",
        family="bridges",
        length=70,
        ceiling=0.39,
        rules=Rules(cargo="eggs"),
    ),
    "crate mars": LevelKind(
        noun="Outpost",
        demand="Deliver the crate on Mars",
        needs="carrier",
        family="ice",
        length=80,
        ceiling=1.05,
        rules=Rules(gravity=MARS, cargo="crate"),
    ),
    "heavy rubble": LevelKind(
        noun="Quarry",
        demand="Break nothing under twice the gravity",
        needs="climber",
        family="rubble",
        length=55,
        ceiling=0.91,
        rules=Rules(gravity=HEAVY, breakable=True),
    ),
}
LEVEL_KINDS = SIMPLE_KINDS | COMBINED_KINDS
