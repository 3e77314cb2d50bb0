"""A car with its place in a run's family tree."""

from dataclasses import dataclass
from typing import TypeVar

from boxcar.model.car.genome import Genome

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Individual:
    id: int
    born: int  # generation
    genome: Genome
    parent: int | None = None  # the parent that the family line follows
    mate: int | None = None
    mate_genome: Genome | None = None  # kept here, since a mate's own record may not be
    mutated: tuple[int, ...] = ()  # gene positions


def spread(line: list[T], count: int) -> list[T]:
    """Up to `count` of a family line with both its ends, denser early, where cars change most."""
    if len(line) <= count:
        return line
    spare = len(line) - count
    return [line[index + round(spare * (index / (count - 1)) ** 2)] for index in range(count)]
