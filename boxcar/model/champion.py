"""A car worth keeping, with everything needed to show it and to drive it again."""

from dataclasses import dataclass, field
from typing import Literal

from boxcar.inline import ShownInline
from boxcar.model.car.design import Design, develop
from boxcar.model.car.genome import Genome
from boxcar.model.outcome import Outcome
from boxcar.model.rules import RULES_VERSION, Rules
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
        if self.finish_rate in (0, 1):
            return (
                "finishes every time"
                if self.finish_rate
                else f"usually gets {self.median_distance:.0f} m"
            )
        tenths = min(round(10 * self.finish_rate), 9)
        return f"finishes {counted(tenths, 'time')} in 10" if tenths else "rarely finishes"


@dataclass(frozen=True)
class Champion(ShownInline):
    name: str
    genome: Genome
    track: Track
    rules: Rules = field(default_factory=Rules)
    outcome: Outcome | None = None  # None until it has been driven
    engine: Engine | None = None  # that gave the outcome
    trace: Trace | None = None
    origin: Origin = field(default_factory=Origin)
    nudged: Check | None = None
    unseen: Check | None = None  # on tracks that an all-terrain run never met
    pedals: bytes | None = None  # one for each frame, if a player drove
    notes: tuple[str, ...] = ()  # what an import had to change
    claimed: Outcome | None = None  # a stored result that `outcome` does not bear out
    nudge: float = 0.0  # m ahead of the standard start, where this drive began
    claimed_under: int | None = None  # the version of the rules that gave `claimed`, if known

    @property
    def recorded_under(self) -> int:
        """The version of the rules that gave its stored result."""
        if self.claimed and self.claimed_under:
            return self.claimed_under
        return self.engine.rules_version if self.engine else RULES_VERSION

    @property
    def design(self) -> Design:
        return develop(self.genome.plan, self.genome.code)

    def __repr__(self) -> str:
        return f"<Champion {self.name!r}: {self.outcome or 'not driven'} on {self.track.name}>"
