"""Everything that decides how a run goes, and when it stops."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from boxcar.errors import BoxCarError
from boxcar.model.car.body_plan import CLASSIC, MAX_SLOTS, BodyPlan
from boxcar.model.car.genome import Genome
from boxcar.model.car.parts.catalogue import EXTRA_NAMES, parse_parts, part_names, parts_text
from boxcar.model.rules import Rules
from boxcar.options import CheckedOptions, option
from boxcar.search.gene_layout import Layout
from boxcar.search.options import SearchOptions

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
    seed: int = option(0, "Makes the run repeatable; picked at random if left out", (0, 2**63 - 1))
    car: str = option("tuned", "Which genes a car has", choices=CARS)
    wheels: int = option(4, "The most wheels that a car may have", (1, MAX_SLOTS))
    parts: str = option(
        "none",
        f"What cars may have besides wheels: {','.join(EXTRA_NAMES)}, all or none. "
        "If left out, what the track needs",
        parse=parse_parts,
    )
    rules: Rules = field(default_factory=Rules)
    new_track_every: int = option(0, "Generations between fresh tracks of the family", (0, 1e6))
    start: str = option("auto", "Where drives begin", choices=STARTS)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.car == "classic" and self.wheels != CLASSIC.slots:
            raise BoxCarError("the classic car has two wheel slots; leave out wheels or car")
        if self.car == "classic" and self.part_names:
            raise BoxCarError("the classic car has only wheels; leave out parts or car")

    @cached_property
    def part_names(self) -> frozenset[str]:
        return part_names(self.parts)

    @cached_property
    def plan(self) -> BodyPlan:
        if self.car == "classic":
            return CLASSIC
        return BodyPlan(self.wheels, extras=bool(self.part_names))

    @property
    def layout(self) -> Layout:
        return self.plan.layout_allowing(self.part_names)

    def with_parts(self, names: Iterable[str]) -> "Settings":
        """Allowing these too, unless the car is the classic one."""
        if self.car == "classic":
            return self
        return replace(self, parts=parts_text({*self.part_names, *names}))

    def fit(self, genome: Genome) -> Genome:
        """The same car with this run's genes. Raises BoxCarError if it cannot join."""
        if not genome.extra_kinds <= self.part_names:
            needed = parts_text(genome.extra_kinds | self.part_names)
            raise BoxCarError(f"this car needs --parts {needed}")
        return genome.fitted_to(self.plan)

    def as_options(self) -> dict[str, Any]:
        """Flat, as flags and config files name them: the rules stand beside the rest."""
        options = asdict(self)
        rules = options.pop("rules")
        return {**options, **rules}

    @property
    def nudged(self) -> bool:
        return self.start == "nudged" or (self.start == "auto" and self.search != "classic")


@dataclass(frozen=True)
class Limits(CheckedOptions):
    """A run stops after the generation in which it meets any of these."""

    generations: int | None = option(None, "Stop at this many generations in all", (1, 1e9))
    drives: int | None = option(None, "Stop at this many drives in all", (1, 1e12))
    simulated_seconds: float | None = option(None, "Stop at this much driving in all", (1, 1e15))
    seconds: float | None = option(None, "Stop after this much wall time", (0.001, 1e9))
    target: float | None = option(None, "Stop when the champion gets this far, in metres", (0, 1e9))
    patience: int | None = option(None, "Stop after this many generations without gain", (1, 1e9))
