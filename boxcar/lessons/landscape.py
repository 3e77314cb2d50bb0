"""Two traits in [-10, 10], and a map that gives each pair its fitness."""

import math
from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats, Ints
from boxcar.lessons.base import Lesson
from boxcar.search.gene_layout import Layout
from boxcar.search.options import SearchOptions


class Peak(NamedTuple):
    """A bell-shaped hill, whose top is at the traits `x` and `y`."""

    x: float
    y: float
    height: float
    width: float

    def height_at(self, xs: Floats, ys: Floats) -> Floats:
        squared_distances = (xs - self.x) ** 2 + (ys - self.y) ** 2
        return self.height * np.exp(-squared_distances / (2 * self.width**2))


RANGE = 10.0
ONE_PEAK = (Peak(x=3.0, y=2.0, height=1.0, width=5.0),)
MANY_PEAKS = (
    Peak(x=7.0, y=-6.5, height=1.0, width=1.1),
    Peak(x=-5.0, y=4.5, height=0.8, width=2.6),
    Peak(x=3.5, y=5.5, height=0.62, width=2.2),
    Peak(x=-5.5, y=-5.0, height=0.7, width=2.0),
    Peak(x=0.5, y=-1.0, height=0.5, width=2.2),
)
ORBIT = 6.0  # the radius of the moving peak's circle
ORBIT_GENERATIONS = 120  # for one round
CROWD_CELLS = 24  # along each side of the map
CROWD_LIMIT = 0.012  # the share of the population in one cell that halves fitness there


class Landscape(Lesson):
    def __init__(self, seed: int, kind: str = "peak") -> None:
        self.kind = kind
        self.scores_drift = kind in ("moving", "crowding")
        options = SearchOptions(
            "ga",
            population=1000,
            selection="roulette",
            crossover="blend",
            crossover_rate=0.1,
            mutation_rate=0.9,
            mutation_size=0.02,
            elites=1,
        )
        super().__init__(Layout(2), options, seed)

    def score(self, genes: Floats) -> Floats:
        return self.fitness(genes, crowd=genes)

    def fitness(self, genes: Floats, crowd: Floats) -> Floats:
        """In [0, 1], at any points of the map, given where the population is."""
        xs, ys = traits(genes).T
        hills = [peak.height_at(xs, ys) for peak in self._peaks()]
        height: Floats = np.max(hills, axis=0)
        if self.kind != "crowding" or not len(crowd):
            return height
        shares = np.bincount(_cells(crowd), minlength=CROWD_CELLS**2) / len(crowd)
        return height / (1 + (shares[_cells(genes)] / CROWD_LIMIT) ** 2)

    def status(self) -> str:
        x, y = traits(self.genes[0])
        return f"fitness {self.scores[0]:.3f} at ({x:.1f}, {y:.1f})"

    def _peaks(self) -> tuple[Peak, ...]:
        if self.kind == "moving":
            angle = math.tau * self.generation / ORBIT_GENERATIONS
            x, y = ORBIT * math.cos(angle), ORBIT * math.sin(angle)
            return (Peak(x, y, height=1.0, width=2.2),)
        return ONE_PEAK if self.kind == "peak" else MANY_PEAKS


def traits(genes: Floats) -> Floats:
    return (2 * genes - 1) * RANGE


def _cells(genes: Floats) -> Ints:
    column, row = (genes * CROWD_CELLS).astype(np.int64).clip(max=CROWD_CELLS - 1).T
    cells: Ints = row * CROWD_CELLS + column
    return cells
