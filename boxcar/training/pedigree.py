"""The cars of a run that still matter: their colours, and who their parents were."""

import numpy as np

from boxcar.arrays import Rng
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.genome import Genome
from boxcar.model.car.paint import fresh_paint, inherit_paint
from boxcar.model.lineage import Individual
from boxcar.search.base import NOBODY, Batch


class Pedigree:
    """An ancestor is held only until it is logged or its line dies out, so memory stays flat."""

    def __init__(self) -> None:
        self.cars: dict[int, Individual] = {}
        self.logged: set[int] = set()

    def make_individuals(
        self, batch: Batch, plan: BodyPlan, generation: int, rng: Rng
    ) -> list[Individual]:
        """The batch as cars, with their colours and parents. They are kept only through `add`."""
        cars = []
        for who, genes, parent_ids, mutated in zip(
            batch.ids.tolist(), batch.genes, batch.parents.tolist(), batch.mutated, strict=True
        ):
            parents = [self.cars[parent] for parent in parent_ids if parent != NOBODY]
            if who in self.cars:
                cars.append(self.cars[who])
            elif parents:
                paint = inherit_paint(genes, mutated, [parent.genome for parent in parents], rng)
                mate = parents[1] if len(parents) > 1 else None
                child = Individual(
                    id=who,
                    born=generation,
                    genome=Genome.of(plan, genes, paint),
                    parent=parents[0].id,
                    mate=mate.id if mate else None,
                    mate_genome=mate.genome if mate else None,
                    mutated=tuple(np.flatnonzero(mutated).tolist()),
                )
                cars.append(child)
            else:
                genome = Genome.of(plan, genes, fresh_paint(plan, rng))
                cars.append(Individual(who, generation, genome))
        return cars

    def add(self, cars: list[Individual]) -> None:
        self.cars.update((car.id, car) for car in cars)

    def log_line(self, who: int) -> list[Individual]:
        """The car and its ancestors, as far back as they have not been logged before."""
        line = []
        car = self.cars.get(who)
        while car and car.id not in self.logged:
            line.append(car)
            self.logged.add(car.id)
            car = self.parent(car)
        return line

    def keep_only(self, living: list[int]) -> None:
        kept: dict[int, Individual] = {}
        for who in living:
            car = self.cars.get(who)
            while car and car.id not in kept:
                kept[car.id] = car
                car = None if car.id in self.logged else self.parent(car)
        self.cars = kept
        self.logged.intersection_update(kept)

    def parent(self, car: Individual) -> Individual | None:
        return None if car.parent is None else self.cars.get(car.parent)
