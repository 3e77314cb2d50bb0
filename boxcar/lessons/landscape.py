"""Two traits in [-10, 10], and a map that gives each pair its fitness."""

import math

import numpy as np

from boxcar.arrays import Floats, Ints
from boxcar.lessons.base import Lesson
from boxcar.search.gene_layout import Layout
from boxcar.search.options import SearchOptions

RANGE = 10.0
# The two traits, height and width of each peak.
ONE_PEAK = ((3.0, 2.0, 1.0, 5.0),)
MANY_PEAKS = (
    (7.0, -6.5, 1.0, 1.1),
    (-5.0, 4.5, 0.8, 2.6),
    (3.5, 5.5, 0.62, 2.2),
    (-5.5, -5.0, 0.7, 2.0),
    (0.5, -1.0, 0.5, 2.2),
)
ORBIT, ORBIT_GENERATIONS = 6.0, 120
CROWD_CELLS = 24
CROWD_LIMIT = 0.012  # the share of the population in one cell that halves fitness there


class Landscape(Lesson):
    def __init__(self, seed: int, kind: str = "peak") -> None:
        self.kind, self.scores_drift = kind, kind in ("moving", "crowding")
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
        hills = [
            h * np.exp(-((xs - x) ** 2 + (ys - y) ** 2) / (2 * w**2))
            for x, y, h, w in self._peaks()
        ]
        height: Floats = np.max(hills, axis=0)
        if self.kind != "crowding" or not len(crowd):
            return height
        shares = np.bincount(_cells(crowd), minlength=CROWD_CELLS**2) / len(crowd)
        return height / (1 + (shares[_cells(genes)] / CROWD_LIMIT) ** 2)

    def status(self) -> str:
        x, y = traits(self.genes[0])
        return f"fitness {self.scores[0]:.3f} at ({x:.1f}, {y:.1f})"

    def _peaks(self) -> tuple[tuple[float, float, float, float], ...]:
        if self.kind == "moving":
            angle = math.tau * self.generation / ORBIT_GENERATIONS
            return ((ORBIT * math.cos(angle), ORBIT * math.sin(angle), 1.0, 2.2),)
        return ONE_PEAK if self.kind == "peak" else MANY_PEAKS


def traits(genes: Floats) -> Floats:
    return (2 * genes - 1) * RANGE


def _cells(genes: Floats) -> Ints:
    column, row = (genes * CROWD_CELLS).astype(np.int64).clip(max=CROWD_CELLS - 1).T
    cells: Ints = row * CROWD_CELLS + column
    return cells
