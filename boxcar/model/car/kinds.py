"""Sorts cars into kinds by wheel count, size and weight: the niches of map-elites."""

from bisect import bisect
from typing import NamedTuple

from boxcar.model.car.design import Design

SIZES = ("tiny", "small", "medium", "large")
SIZE_EDGES = (2.0, 2.8, 3.6)  # m, the longer side
WEIGHTS = ("light", "middling", "heavy")
WEIGHT_EDGES = (125.0, 185.0)  # kg


class Kind(NamedTuple):
    wheels: int
    size: int
    weight: int

    @classmethod
    def of(cls, design: Design) -> "Kind":
        left, bottom, right, top = design.bounds
        size = bisect(SIZE_EDGES, max(right - left, top - bottom))
        return cls(len(design.wheels), size, bisect(WEIGHT_EDGES, design.mass))

    @property
    def niche(self) -> int:
        return (self.wheels * len(SIZES) + self.size) * len(WEIGHTS) + self.weight
