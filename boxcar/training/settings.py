"""Everything that decides the course of a run, and when a run stops."""

from dataclasses import dataclass
from functools import cached_property

from boxcar.errors import BoxCarError
from boxcar.model.genome import CLASSIC, MAX_SLOTS, Plan
from boxcar.model.rules import EARTH, MAX_TIME_LIMIT, PLANETS, Rules
from boxcar.search.options import Knobs, SearchOptions, knob

CARS = {
    "tuned": "Evolves its springs, density and gearing too",
    "classic": "BoxCar2D's 22 traits: eight spokes and two wheel slots",
}
STARTS = {
    "auto": "Standard for the classic search, nudged for the rest",
    "nudged": "Every drive starts a little differently, and champions must pass trials",
    "standard": "Every drive starts the same, and the best single drive is champion",
}
DEFAULT_SIMULATED_SECONDS = 200_000


@dataclass(frozen=True)
class Settings(SearchOptions):
    seed: int = knob(0, "Makes the run repeatable; picked at random if left out", (0, 2**63 - 1))
    car: str = knob("tuned", "Which genes a car has", choices=CARS)
    wheels: int = knob(4, "The most wheels that a car may have", (1, MAX_SLOTS))
    gravity: float = knob(EARTH, f"In m/s², or a name: {', '.join(PLANETS)}")
    time_limit: float | None = knob(
        None, "Seconds for a drive; fitted to the track if left out", (1, MAX_TIME_LIMIT)
    )
    breakable: bool = knob(False, "Hard hits tear off wheels and panels")
    new_track_every: int = knob(0, "Generations between fresh tracks of the family", (0, 1e6))
    start: str = knob("auto", "Where drives begin", choices=STARTS)

    def __post_init__(self) -> None:
        super().__post_init__()
        _ = self.rules
        if self.car == "classic" and self.wheels != CLASSIC.slots:
            raise BoxCarError("the classic car has two wheel slots; leave out wheels or car")

    @cached_property
    def plan(self) -> Plan:
        return CLASSIC if self.car == "classic" else Plan(self.wheels)

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.gravity, self.time_limit, self.breakable)

    @property
    def nudged(self) -> bool:
        return self.start == "nudged" or (self.start == "auto" and self.search != "classic")


@dataclass(frozen=True)
class Limits(Knobs):
    """A run stops after the generation in which it meets any of these."""

    generations: int | None = knob(None, "Stop at this many generations in all", (1, 1e9))
    drives: int | None = knob(None, "Stop at this many drives in all", (1, 1e12))
    simulated_seconds: float | None = knob(None, "Stop at this much driving in all", (1, 1e15))
    seconds: float | None = knob(None, "Stop after this much wall time", (0.001, 1e9))
    target: float | None = knob(None, "Stop when the champion gets this far, in metres", (0, 1e9))
    patience: int | None = knob(None, "Stop after this many generations without gain", (1, 1e9))
