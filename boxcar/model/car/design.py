"""Decodes genes into a car's measurements. Every gene vector gives a valid car."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TypeVar

from boxcar.inline import ShownInline
from boxcar.model.car.body_plan import SPOKES, BodyPlan
from boxcar.model.car.genome import decode, encode
from boxcar.model.car.mass import MassProperties, joined, triangle_mass
from boxcar.model.car.parts.catalogue import PART_KINDS
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.car.span import Span
from boxcar.model.colour import Colour
from boxcar.model.geometry import Point
from boxcar.model.text import counted
from boxcar.model.trace import BodyKind, TraceBody

P = TypeVar("P", bound=Part)

ANGLE_WEIGHT = Span(0.05, 1.0)
SPOKE_LENGTH = Span(0.05, 1.5)  # m
SPRING_FREQUENCY = Span(1.0, 3.0, geometric=True)  # Hz
DENSITY = Span(2.0, 60.0, geometric=True)  # kg/m²
GEARING = Span(6.0, 40.0, geometric=True)  # rad/s of the largest wheel

ENGINE = MassProperties(mass=48.0, x=0.0, y=0.0, moment=9.0)
POWER = 8000.0  # W
PROPELLERS_SHARE = 0.5  # of that, if there are any; the wheels share the rest
SKIN = 0.1  # m of rounded frame around the chassis, so no panel is ever paper thin
WIDEST_PANEL = 0.48  # of a turn; past half a turn a panel would fold over its neighbours
UNTUNED = decode(encode([0.5] * 3)).tolist()


@dataclass(frozen=True, slots=True)
class Design(ShownInline):
    """Panel i is the triangle between the hub, at the origin, and vertices i and i + 1."""

    vertices: tuple[Point, ...]
    parts: tuple[Part, ...]  # in the order of their slots
    spring_frequency: float
    density: float
    gearing: float
    wheels: tuple[Wheel, ...] = field(init=False)

    def __post_init__(self) -> None:
        wheels = tuple([part for part in self.parts if isinstance(part, Wheel)])
        object.__setattr__(self, "wheels", wheels)

    def panel(self, index: int) -> tuple[Point, Point, Point]:
        return (0.0, 0.0), self.vertices[index], self.vertices[(index + 1) % SPOKES]

    def panel_mass(self, index: int) -> MassProperties:
        _, a, b = self.panel(index)
        return triangle_mass(a, b, self.density)

    def chassis_mass(self, panels: Iterable[int] = range(SPOKES)) -> MassProperties:
        """The engine, the given panels and what the parts fix to them, as one rigid body."""
        fixed = [part.fixed_mass(self.vertices[part.vertex]) for part in self.parts]
        return joined([ENGINE, *map(self.panel_mass, panels), *fixed])

    @property
    def mass(self) -> float:
        """In kg, with its parts and without a load."""
        chassis = self.chassis_mass().mass
        return chassis + sum(part.moving_mass(chassis).mass for part in self.parts)

    @property
    def part_counts(self) -> dict[str, int]:
        """How many it has of every kind, by name."""
        return {str(kind.KIND): len(self.parts_of(kind)) for kind in PART_KINDS}

    def parts_of(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, kind)]

    @property
    def wheel_power(self) -> float:
        """In watts, for all of its wheels together."""
        return POWER * (1 - PROPELLERS_SHARE) if self.parts_of(Propeller) else POWER

    @property
    def top_speed(self) -> float:
        """In m/s. Smaller wheels are geared up to match the rim speed of the largest."""
        return self.gearing * max((wheel.size for wheel in self.wheels), default=0.0)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top, with the springs at rest."""
        discs = [(x, y, SKIN) for x, y in self.vertices]
        discs += [disc for part in self.parts for disc in part.discs]
        return (
            min(x - r for x, _, r in discs),
            min(y - r for _, y, r in discs),
            max(x + r for x, _, r in discs),
            max(y + r for _, y, r in discs),
        )

    def trace_bodies(self, colours: Sequence[Colour]) -> tuple[TraceBody, ...]:
        """The chassis, which is the first body of every trace, and the parts."""
        chassis = TraceBody(BodyKind.CHASSIS, 0, self.vertices, SKIN, colours[0])
        return chassis, *(part.trace_body(colours[SPOKES + part.slot]) for part in self.parts)

    def __repr__(self) -> str:
        counts = self.part_counts.items()
        parts = ", ".join(counted(n, name) for name, n in counts if n or name == Wheel.KIND)
        return f"<Design: {parts}, {self.mass:.0f} kg, geared for {self.top_speed:.1f} m/s>"


def develop(plan: BodyPlan, code: bytes) -> Design:
    """The design that a genome's `code` stands for."""
    genes: list[float] = decode(code).tolist()
    angles = spoke_angles([ANGLE_WEIGHT.value(gene) for gene in genes[0 : 2 * SPOKES : 2]])
    lengths = [SPOKE_LENGTH.value(gene) for gene in genes[1 : 2 * SPOKES : 2]]
    vertices = [(r * math.cos(a), r * math.sin(a)) for a, r in zip(angles, lengths, strict=True)]
    parts = []
    for slot, at in enumerate(plan.slot_genes):
        vertex = at.vertex_in(genes)
        if vertex is not None:
            kind = at.kind_in(genes)
            angle = kind.angle_from(genes[at.angle], angles[vertex])
            size = kind.SIZE.value(genes[at.size])
            parts.append(kind.grown(slot, vertex, vertices[vertex], angle, size))
    stiffness, density, gearing = genes[plan.tuning] or UNTUNED
    return Design(
        vertices=tuple(vertices),
        parts=tuple(parts),
        spring_frequency=SPRING_FREQUENCY.value(stiffness),
        density=DENSITY.value(density),
        gearing=GEARING.value(gearing),
    )


def spoke_angles(weights: list[float]) -> list[float]:
    """Spoke 0 points forward; each panel takes its weight's share of the full turn."""
    widest = max(weights)
    allowed = (sum(weights) - widest) * WIDEST_PANEL / (1 - WIDEST_PANEL)
    edges = list(accumulate((min(weight, allowed) for weight in weights), initial=0.0))
    return [math.tau * edge / edges[-1] for edge in edges[:-1]]
