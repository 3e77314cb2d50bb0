"""The things on a track that move: what kinds there are, and how large each may be."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from boxcar.errors import BoxCarError, require_between

MAX_OBSTACLES = 20_000
# Obstacles that are near each other are simulated together, at a cost of about their number
# squared. See-saws do not stack, so each one collides with every other.
CROWD_WIDTH = 20.0  # m
MOST_IN_CROWD = 5_000
MOST_SEESAWS_IN_CROWD = 500
WIDEST_BRIDGE = 16.0  # m


class Sizes(NamedTuple):
    least: float
    usual: float
    most: float


# In metres: how far a bridge sags, how long a see-saw is, and how high the others are.
OBSTACLE_SIZES = {
    "bridge": Sizes(least=0.3, usual=1.0, most=5.0),
    "seesaw": Sizes(least=4.0, usual=8.0, most=14.0),
    "log": Sizes(least=0.5, usual=0.8, most=2.5),
    "crate": Sizes(least=0.5, usual=1.0, most=2.5),
    "boulder": Sizes(least=0.5, usual=1.2, most=2.5),
}


@dataclass(frozen=True, slots=True)
class Obstacle:
    """A bridge spans the gap that `x` is in. Anything else stands at `x`, on what came before."""

    kind: str
    x: float
    size: float

    @classmethod
    def of(cls, kind: str, x: float, size: float | None = None) -> Self:
        """Raises BoxCarError for an unknown kind or an impossible size."""
        kind = kind.strip().lower().replace("-", "")
        if kind not in OBSTACLE_SIZES:
            raise BoxCarError(
                f"an obstacle is one of {', '.join(OBSTACLE_SIZES)}, not {kind!r:.40}"
            )
        least, usual, most = OBSTACLE_SIZES[kind]
        if size is None:
            size = usual
        require_between(f"the size of a {kind}", size, least, most)
        x = round(x, 4) + 0.0  # adding zero turns -0.0 into 0.0, which is written differently
        return cls(kind, x, round(float(size), 4))

    @property
    def reach(self) -> float:
        """Metres either side of `x` that need solid ground."""
        return 0.0 if self.kind == "bridge" else self.size / 2


def require_uncrowded(obstacles: Sequence[Obstacle]) -> None:
    """Raises BoxCarError if so many stand together that a drive would not end in good time."""
    seesaws = [obstacle for obstacle in obstacles if obstacle.kind == "seesaw"]
    _require_spread(obstacles, MOST_IN_CROWD, "obstacles")
    _require_spread(seesaws, MOST_SEESAWS_IN_CROWD, "see-saws")


def _require_spread(obstacles: Sequence[Obstacle], most: int, noun: str) -> None:
    xs = sorted(obstacle.x for obstacle in obstacles)
    for first, last in zip(xs, xs[most:], strict=False):
        if last - first <= CROWD_WIDTH:
            raise BoxCarError(
                f"too many {noun} stand at {first:g} m; "
                f"a track has at most {most:,} within any {CROWD_WIDTH:g} m"
            )
