"""Which genes a car has, and where each one is."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError, require_between
from boxcar.model.car.parts.catalogue import EXTRA_KINDS, EXTRA_NAMES
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.wheel import Wheel
from boxcar.search.gene_layout import Group, Layout

SPOKES = 8
MAX_SLOTS = 8  # for wheels
EXTRA_SLOTS = 5  # for the other parts
NO_WHEEL_ABOVE = 0.75  # a slot whose first gene is this or more holds nothing
NO_EXTRA_ABOVE = 0.5
TUNING = ("spring stiffness", "density", "gearing")


class SlotGenes(NamedTuple):
    """The positions of one slot's genes."""

    place: int
    angle: int
    size: int
    kind: int | None  # None in a slot for a wheel
    empty_above: float

    def vertex_in(self, genes: Sequence[float]) -> int | None:
        """None if the slot is empty."""
        gene = genes[self.place]
        return int(gene / self.empty_above * SPOKES) if gene < self.empty_above else None

    def kind_in(self, genes: Sequence[float]) -> type[Part]:
        if self.kind is None:
            return Wheel
        last = len(EXTRA_KINDS) - 1
        return EXTRA_KINDS[min(int(genes[self.kind] * len(EXTRA_KINDS)), last)]

    def place_gene(self, vertex: int | None) -> float:
        """The gene that puts its part on `vertex`, or leaves it empty."""
        if vertex is None:
            return (1 + self.empty_above) / 2
        return (vertex + 0.5) / SPOKES * self.empty_above


@dataclass(frozen=True)
class BodyPlan:
    """8 x (angle, length), `slots` x (place, angle, size) for wheels, then the tuning.

    With `extras`, 5 x (place, angle, size, kind) follow, for the other parts.
    """

    slots: int = 4
    tuned: bool = True
    extras: bool = False

    def __post_init__(self) -> None:
        require_between("wheels", self.slots, 1, MAX_SLOTS)

    def __reduce__(self) -> tuple[type["BodyPlan"], tuple[int, bool, bool]]:
        # Workers have no use for the cached arrays.
        return BodyPlan, (self.slots, self.tuned, self.extras)

    @cached_property
    def spokes(self) -> Group:
        return Group(0, SPOKES, 2)

    @cached_property
    def wheels(self) -> Group:
        return Group(2 * SPOKES, self.slots, 3, absent_above=NO_WHEEL_ABOVE, places=SPOKES)

    @property
    def tuning_start(self) -> int:
        return 2 * SPOKES + 3 * self.slots

    @cached_property
    def tuning(self) -> slice:
        """The positions of the tuning genes, if it has any."""
        count = len(TUNING) if self.tuned else 0
        return slice(self.tuning_start, self.tuning_start + count)

    @cached_property
    def extra_parts(self) -> Group:
        return Group(
            start=self.tuning.stop,
            count=EXTRA_SLOTS if self.extras else 0,
            width=4,
            absent_above=NO_EXTRA_ABOVE,
            places=SPOKES,
            kinds=len(EXTRA_KINDS),
            allowed=tuple(range(len(EXTRA_KINDS))),
        )

    @property
    def slot_genes(self) -> Sequence[SlotGenes]:
        """For the wheels, and then for the other parts."""
        return _slot_genes(self)

    @cached_property
    def size(self) -> int:
        return int(self.tuning.stop) + (4 * EXTRA_SLOTS if self.extras else 0)

    @property
    def colour_count(self) -> int:
        """One for each panel, then one for each slot."""
        return SPOKES + self.slots + (EXTRA_SLOTS if self.extras else 0)

    @cached_property
    def layout(self) -> Layout:
        return self.layout_allowing(EXTRA_NAMES)

    def layout_allowing(self, parts: Collection[str]) -> Layout:
        """For a search that may use only these kinds of part besides wheels."""
        if not self.extras:
            return Layout(self.size, (self.spokes, self.wheels))
        allowed = tuple(at for at, name in enumerate(EXTRA_NAMES) if name in parts)
        extra_parts = replace(self.extra_parts, allowed=allowed)
        return Layout(self.size, (self.spokes, self.wheels, extra_parts))

    @property
    def name(self) -> str:
        """As files and codes give it: `classic`, or such as `wheels-4` or `parts-4`."""
        if not self.tuned:
            return "classic"
        return f"{'parts' if self.extras else 'wheels'}-{self.slots}"

    @classmethod
    def named(cls, name: str) -> Self:
        """Raises BoxCarError if there is no such plan."""
        if name == CLASSIC.name:
            return cls(CLASSIC.slots, tuned=False)
        if match := re.fullmatch("(wheels|parts)-([0-9])", name):
            return cls(int(match[2]), extras=match[1] == "parts")
        raise BoxCarError(f"its body plan, {name!r:.40}, is unknown; upgrade BoxCar to open it")

    @property
    def spare_genes(self) -> int:
        """A one-wheeled car has as many genes as the classic car, so its vector gets one more."""
        return 1 if self.tuned and self.size == CLASSIC.size else 0

    def as_vectors(self, genes: Floats) -> Floats:
        """For scripts: genes, along the last axis, at a length that names this plan."""
        spare = np.full((*genes.shape[:-1], self.spare_genes), 0.5)
        return np.concatenate([genes, spare], axis=-1)

    @staticmethod
    def of_vector(size: int) -> "BodyPlan":
        """The plan that a script's vector of this length stands for."""
        if size not in PLANS_BY_LENGTH:
            raise BoxCarError(
                "a car has 22, 23, 25, 28 ... 43 genes (31 by default), "
                f"or with parts 42, 45 ... 63 (51 by default), not {size}"
            )
        return PLANS_BY_LENGTH[size]


CLASSIC = BodyPlan(slots=2, tuned=False)
PLANS = (
    CLASSIC,
    *(BodyPlan(slots) for slots in range(1, MAX_SLOTS + 1)),
    *(BodyPlan(slots, extras=True) for slots in range(1, MAX_SLOTS + 1)),
)
PLANS_BY_LENGTH = {plan.size + plan.spare_genes: plan for plan in PLANS}


@cache
def _slot_genes(plan: BodyPlan) -> Sequence[SlotGenes]:
    """Kept here, since a worker gets a new copy of the plan with every batch."""
    wheels = [SlotGenes(a, b, c, None, NO_WHEEL_ABOVE) for a, b, c in plan.wheels.indices.tolist()]
    rows = plan.extra_parts.indices.tolist()
    return wheels + [SlotGenes(a, b, c, kind, NO_EXTRA_ABOVE) for a, b, c, kind in rows]
