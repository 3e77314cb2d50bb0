"""What a car inherits: its body plan, genes and colours."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError, require_between
from boxcar.inline import ShownInline
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.colour import Colour, pack_colours
from boxcar.search.gene_layout import Group, Layout

SPOKES = 8
MAX_SLOTS = 8
GENE_STEPS = 65535
EMPTY_ABOVE = 0.75  # a slot whose first gene is this or more holds nothing
TUNING = ("spring stiffness", "density", "gearing")


class SlotGenes(NamedTuple):
    """The positions of one slot's genes."""

    place: int
    angle: int
    size: int


@dataclass(frozen=True)
class BodyPlan:
    """Which genes a car has: 8 x (angle, length), slots x (vertex, axle, radius), then tuning."""

    slots: int = 4
    tuned: bool = True

    def __post_init__(self) -> None:
        require_between("wheels", self.slots, 1, MAX_SLOTS)

    def __reduce__(self) -> tuple[type["BodyPlan"], tuple[int, bool]]:
        return BodyPlan, (self.slots, self.tuned)  # workers have no use for the cached arrays

    @cached_property
    def spokes(self) -> Group:
        return Group(0, SPOKES, 2)

    @cached_property
    def wheels(self) -> Group:
        return Group(2 * SPOKES, self.slots, 3, absent_above=EMPTY_ABOVE, places=SPOKES)

    @property
    def tuning_start(self) -> int:
        return 2 * SPOKES + 3 * self.slots

    @cached_property
    def tuning(self) -> slice:
        """The positions of the tuning genes, if it has any."""
        count = len(TUNING) if self.tuned else 0
        return slice(self.tuning_start, self.tuning_start + count)

    @cached_property
    def slot_genes(self) -> list[SlotGenes]:
        return [SlotGenes(*positions) for positions in self.wheels.indices.tolist()]

    def kind_in(self, slot: int, genes: Sequence[float]) -> type[Part]:
        """What the slot holds, unless it is empty."""
        return Wheel

    @cached_property
    def size(self) -> int:
        return int(self.tuning.stop)

    @property
    def name(self) -> str:
        """As files and codes give it, such as `classic` or `wheels-4`."""
        return f"wheels-{self.slots}" if self.tuned else "classic"

    @classmethod
    def named(cls, name: str) -> Self:
        """Raises BoxCarError if there is no such plan."""
        if name == CLASSIC.name:
            return cls(CLASSIC.slots, tuned=False)
        if match := re.fullmatch("wheels-([0-9])", name):
            return cls(int(match[1]))
        raise BoxCarError(f"its body plan, {name!r:.40}, is unknown; upgrade BoxCar to open it")

    @property
    def colour_count(self) -> int:
        """One for each panel, then one for each slot."""
        return SPOKES + self.slots

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.size, (self.spokes, self.wheels))

    @property
    def spare_genes(self) -> int:
        """A one-wheeled car has as many genes as the classic car, so its vector gets one more."""
        return 1 if self.tuned and self.size == CLASSIC.size else 0

    def as_vectors(self, genes: Floats) -> Floats:
        """For scripts: genes, along the last axis, at a length that names this plan."""
        spare = np.full((*genes.shape[:-1], self.spare_genes), 0.5)
        return np.concatenate([genes, spare], axis=-1)

    @classmethod
    def of_vector(cls, size: int) -> Self:
        """The plan that a script's vector of this length stands for."""
        if size == CLASSIC.size:
            return cls(CLASSIC.slots, tuned=False)
        if size == CLASSIC.size + 1:
            return cls(slots=1)
        slots, spare = divmod(size - 2 * SPOKES - len(TUNING), 3)
        if spare or not 1 <= slots <= MAX_SLOTS:
            raise BoxCarError(f"a car has 22, 23, 25, 28 ... 43 genes (31 by default), not {size}")
        return cls(slots)


CLASSIC = BodyPlan(slots=2, tuned=False)


@dataclass(frozen=True, slots=True)
class Genome(ShownInline):
    """Genes as big-endian 16-bit steps, so a short code gives the exact car, and RGB bytes."""

    plan: BodyPlan
    code: bytes
    paint: bytes

    def __post_init__(self) -> None:
        if len(self.code) != 2 * self.plan.size or len(self.paint) != 3 * self.plan.colour_count:
            raise BoxCarError(
                f"a car with {self.plan.slots} wheel slots has {self.plan.size} genes "
                f"and {self.plan.colour_count} colours"
            )

    def __repr__(self) -> str:
        return f"<Genome: {self.plan.size} genes, {zlib.crc32(self.code + self.paint):08x}>"

    @classmethod
    def of(cls, plan: BodyPlan, genes: ArrayLike, paint: bytes) -> Self:
        return cls(plan, encode(genes), paint)

    @property
    def values(self) -> Floats:
        """One number in [0, 1] for each gene of the plan."""
        return decode(self.code)

    @property
    def genes(self) -> Floats:
        """The vector for scripts, which means this very car wherever it is handed back."""
        return self.plan.as_vectors(self.values)

    @property
    def colours(self) -> list[Colour]:
        return list(zip(self.paint[::3], self.paint[1::3], self.paint[2::3], strict=True))

    def fitted_to(self, plan: BodyPlan) -> "Genome":
        """The same car under another plan. Raises BoxCarError if that plan cannot express it."""
        if plan == self.plan:
            return self
        own = self.plan
        genes = self.values
        used = [slot for slot, at in enumerate(own.wheels.indices) if genes[at[0]] < EMPTY_ABOVE]
        if len(used) > plan.slots:
            raise BoxCarError(f"this car has {len(used)} wheels; use --wheels {len(used)} or more")
        if own.tuned and not plan.tuned:
            raise BoxCarError("this car has tuning genes that --car classic lacks; drop that flag")
        fitted = np.full(plan.size, 0.5)
        fitted[: 2 * SPOKES] = genes[: 2 * SPOKES]
        fitted[plan.wheels.indices[:, 0]] = 1.0
        fitted[plan.wheels.indices[: len(used)]] = genes[own.wheels.indices[used]]
        if own.tuned:
            fitted[plan.tuning_start :] = genes[own.tuning_start :]
        colours = self.colours
        wheels = [colours[SPOKES + slot] for slot in used] + [colours[0]] * plan.slots
        return Genome.of(plan, fitted, pack_colours(colours[:SPOKES] + wheels[: plan.slots]))


def encode(genes: ArrayLike) -> bytes:
    values = np.asarray(genes, dtype=float)
    if not ((values >= 0) & (values <= 1)).all():
        raise BoxCarError("every gene must be a number between 0 and 1")
    return bytes(np.rint(values * GENE_STEPS).astype(">u2"))


def decode(code: bytes) -> Floats:
    return np.frombuffer(code, ">u2").astype(np.float64) / GENE_STEPS
