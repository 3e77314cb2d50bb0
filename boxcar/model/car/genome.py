"""What a car inherits: its body plan, genes and colours."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError
from boxcar.inline import ShownInline
from boxcar.model.car.body_plan import EXTRA_SLOTS, NO_WHEEL_ABOVE, SPOKES, BodyPlan
from boxcar.model.car.parts.catalogue import parts_text
from boxcar.model.colour import Colour, pack_colours

GENE_STEPS = 65535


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

    @property
    def extra_kinds(self) -> frozenset[str]:
        """The names of the kinds of part that it has besides wheels."""
        genes = self.values.tolist()
        filled = [at for at in self.plan.slot_genes if at.vertex_in(genes) is not None]
        return frozenset(str(at.kind_in(genes).KIND) for at in filled if at.kind is not None)

    def keeping(self, parts: Collection[str]) -> "Genome":
        """With its wheels, and only these kinds of its other parts."""
        genes = self.values.tolist()
        for at in self.plan.slot_genes[self.plan.slots :]:
            if at.vertex_in(genes) is not None and at.kind_in(genes).KIND not in parts:
                genes[at.place] = at.place_gene(None)
        return Genome.of(self.plan, genes, self.paint)

    def fitted_to(self, plan: BodyPlan) -> "Genome":
        """The same car under another plan. Raises BoxCarError if that plan cannot express it."""
        if plan == self.plan:
            return self
        own = self.plan
        genes = self.values
        wheels = own.wheels.indices
        used = [slot for slot in range(own.slots) if genes[wheels[slot, 0]] < NO_WHEEL_ABOVE]
        if len(used) > plan.slots:
            raise BoxCarError(f"this car has {len(used)} wheels; use --wheels {len(used)} or more")
        if own.tuned and not plan.tuned:
            raise BoxCarError("this car has tuning genes that --car classic lacks; drop that flag")
        if self.extra_kinds and not plan.extras:
            raise BoxCarError(f"this car needs --parts {parts_text(self.extra_kinds)}")
        fitted = np.full(plan.size, 0.5)
        fitted[: 2 * SPOKES] = genes[: 2 * SPOKES]
        fitted[plan.wheels.indices[:, 0]] = 1.0
        fitted[plan.wheels.indices[: len(used)]] = genes[wheels[used]]
        if own.tuned:
            fitted[plan.tuning] = genes[own.tuning]
        colours = self.colours
        wheel_colours = [colours[SPOKES + slot] for slot in used] + [colours[0]] * plan.slots
        paint = colours[:SPOKES] + wheel_colours[: plan.slots]
        if plan.extras and own.extras:
            fitted[plan.extra_parts.indices] = genes[own.extra_parts.indices]
            paint += colours[SPOKES + own.slots :]
        elif plan.extras:
            fitted[plan.extra_parts.indices[:, 0]] = 1.0
            paint += colours[:EXTRA_SLOTS]
        return Genome.of(plan, fitted, pack_colours(paint))


def encode(genes: ArrayLike) -> bytes:
    values = np.asarray(genes, dtype=float)
    if not ((values >= 0) & (values <= 1)).all():
        raise BoxCarError("every gene must be a number between 0 and 1")
    return bytes(np.rint(values * GENE_STEPS).astype(">u2"))


def decode(code: bytes) -> Floats:
    return np.frombuffer(code, ">u2").astype(np.float64) / GENE_STEPS
