"""A car worth keeping, with everything needed to show it and to drive it again."""

from dataclasses import dataclass, replace
from typing import Literal

from boxcar.inline import ShownInline
from boxcar.model.car.design import Design
from boxcar.model.car.genome import Genome
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.text import counted
from boxcar.model.trace import Trace
from boxcar.model.track.track import Track


@dataclass(frozen=True)
class Engine:
    """What a result depends on besides the car, the track and the rules."""

    rules_version: int
    pymunk: str
    platform: str
    maths: str = ""  # a fingerprint of how sines and powers are rounded; empty if unknown

    def differences(self, here: "Engine") -> list[str]:
        pairs = {
            "rules version": (self.rules_version, here.rules_version),
            "pymunk": (self.pymunk, here.pymunk),
            "platform": (self.platform, here.platform),
        }
        if self.maths and self.platform == here.platform:
            pairs["rounding of the processor's maths"] = self.maths, here.maths
        return [f"{what} {then}, here {now}" for what, (then, now) in pairs.items() if then != now]


@dataclass(frozen=True)
class Origin:
    by: Literal["evolution", "design", "player", "code", "boxcar2d"] = "design"
    command: str | None = None  # that makes this car again
    generation: int | None = None  # in which it was born


@dataclass(frozen=True)
class Check:
    """How a car did on starts that played no part in choosing it."""

    starts: int
    finish_rate: float
    median_distance: float

    def __str__(self) -> str:
        if self.finish_rate == 1:
            return "finishes every time"
        if self.finish_rate == 0:
            return f"usually gets {self.median_distance:.0f} m"
        tenths = min(round(10 * self.finish_rate), 9)
        return f"finishes {counted(tenths, 'time')} in 10" if tenths else "rarely finishes"


@dataclass(frozen=True)
class Measured:
    """What one engine made of one drive. Nothing in it holds for any other."""

    spec: DriveSpec
    engine: Engine
    outcome: Outcome
    trace: Trace | None = None  # a share code carries none
    nudged: Check | None = None
    unseen: Check | None = None  # on tracks that an all-terrain run never met


@dataclass(frozen=True)
class Claim:
    """A result that was stored with a car, and that no drive has borne out."""

    outcome: Outcome
    rules_version: int
    engine: Engine | None = None  # a run's log knows only the version of the rules


@dataclass(frozen=True)
class Champion(ShownInline):
    """A drive, what was measured of it, and where its car came from."""

    name: str
    spec: DriveSpec
    origin: Origin = Origin()
    measured: Measured | None = None  # None until it has been driven
    claim: Claim | None = None
    notes: tuple[str, ...] = ()  # what an import had to change

    def __post_init__(self) -> None:
        if self.measured and self.measured.spec != self.spec:
            raise ValueError("these figures were measured on another drive")

    @property
    def genome(self) -> Genome:
        return self.spec.genome

    @property
    def design(self) -> Design:
        return self.spec.design

    @property
    def track(self) -> Track:
        return self.spec.track

    @property
    def rules(self) -> Rules:
        return self.spec.rules

    @property
    def nudge(self) -> float:
        return self.spec.nudge

    @property
    def outcome(self) -> Outcome | None:
        return self.measured.outcome if self.measured else None

    @property
    def trace(self) -> Trace | None:
        return self.measured.trace if self.measured else None

    @property
    def nudged(self) -> Check | None:
        return self.measured.nudged if self.measured else None

    @property
    def unseen(self) -> Check | None:
        return self.measured.unseen if self.measured else None

    @property
    def stored_result(self) -> Claim | None:
        """What the car came with, for a new drive to be compared with."""
        if self.claim or not self.measured:
            return self.claim
        engine = self.measured.engine
        return Claim(self.measured.outcome, engine.rules_version, engine)

    def with_checks(self, nudged: Check | None, unseen: Check | None = None) -> "Champion":
        """With finish rates from the engine that has just driven it."""
        assert self.measured, "drive it first"
        return replace(self, measured=replace(self.measured, nudged=nudged, unseen=unseen))

    def moved_to(self, track: Track, rules: Rules) -> "Champion":
        """Anywhere but on its own drive, it has no results and drives at full throttle."""
        if (track, rules) == (self.track, self.rules):
            return self
        by = "design" if self.origin.by == "player" else self.origin.by
        return Champion(self.name, DriveSpec(self.genome, track, rules), Origin(by))

    def under(self, rules: Rules) -> "Champion":
        """On its own track and with its own driver, but without results from other rules."""
        if rules == self.rules:
            return self
        return Champion(self.name, self.spec.varied(rules, nudge=0.0), Origin(self.origin.by))

    def from_standard_start(self) -> "Champion":
        """A nudge may be a head start or a lucky pick, so rankings allow none."""
        if not self.nudge:
            return self
        return Champion(self.name, self.spec.varied(self.rules, nudge=0.0), self.origin)

    def __repr__(self) -> str:
        return f"<Champion {self.name!r}: {self.outcome or 'not driven'} on {self.track.name}>"
