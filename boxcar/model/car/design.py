"""Decodes genes into a car's measurements. Every gene vector gives a valid car."""

import math
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from boxcar.inline import ShownInline
from boxcar.model.car.genome import NO_WHEEL_ABOVE, SPOKES, BodyPlan, decode, encode
from boxcar.model.car.mass import total_mass
from boxcar.model.geometry import Point
from boxcar.model.text import counted


class Span(NamedTuple):
    """The range of a trait. A geometric span gives each step of the gene the same ratio."""

    low: float
    high: float
    geometric: bool = False

    def value(self, gene: float) -> float:
        if self.geometric:
            return self.low * math.pow(self.high / self.low, gene)
        return self.low + (self.high - self.low) * gene

    def gene(self, value: float) -> float:
        """The nearest gene; values out of range are clamped."""
        value = min(max(value, self.low), self.high)
        if self.geometric:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


ANGLE_WEIGHT = Span(0.05, 1.0)
SPOKE_LENGTH = Span(0.05, 1.5)  # m
AXLE_TURN = Span(-math.pi, math.pi)  # rad, from the direction of the wheel's spoke
WHEEL_RADIUS = Span(0.25, 0.75)  # m
SPRING_FREQUENCY = Span(1.0, 3.0, geometric=True)  # Hz
DENSITY = Span(2.0, 60.0, geometric=True)  # kg/m²
GEARING = Span(6.0, 40.0, geometric=True)  # rad/s of the largest wheel

POWER = 8000.0  # W, shared equally between the wheels
TRAVEL = 0.4  # m that a wheel slides along its axle
SKIN = 0.1  # m of rounded frame around the chassis, so no panel is ever paper thin
WIDEST_PANEL = 0.48  # of a turn; past half a turn a panel would fold over its neighbours
UNTUNED = decode(encode([0.5] * 3)).tolist()


@dataclass(frozen=True, slots=True)
class Wheel:
    slot: int
    vertex: int
    axle: float  # rad, the direction from the vertex to the wheel
    radius: float
    centre: Point  # with the spring at rest


@dataclass(frozen=True, slots=True)
class Design(ShownInline):
    """Panel i is the triangle between the hub, at the origin, and vertices i and i + 1."""

    vertices: tuple[Point, ...]
    wheels: tuple[Wheel, ...]
    spring_frequency: float
    density: float
    gearing: float

    def panel(self, index: int) -> tuple[Point, Point, Point]:
        return (0.0, 0.0), self.vertices[index], self.vertices[(index + 1) % SPOKES]

    @property
    def mass(self) -> float:
        """In kg, with the wheels and without a load."""
        return total_mass(self)

    @property
    def top_speed(self) -> float:
        """In m/s. Smaller wheels are geared up to match the rim speed of the largest."""
        return self.gearing * max((wheel.radius for wheel in self.wheels), default=0.0)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top, with the springs at rest."""
        discs = [(x, y, SKIN) for x, y in self.vertices]
        discs += [(*wheel.centre, wheel.radius) for wheel in self.wheels]
        return (
            min(x - r for x, _, r in discs),
            min(y - r for _, y, r in discs),
            max(x + r for x, _, r in discs),
            max(y + r for _, y, r in discs),
        )

    def __repr__(self) -> str:
        wheels = counted(len(self.wheels), "wheel")
        return f"<Design: {wheels}, {self.mass:.0f} kg, geared for {self.top_speed:.1f} m/s>"


def develop(plan: BodyPlan, code: bytes) -> Design:
    """The design that a genome's `code` stands for."""
    genes: list[float] = decode(code).tolist()
    angles = spoke_angles([ANGLE_WEIGHT.value(gene) for gene in genes[0 : 2 * SPOKES : 2]])
    lengths = [SPOKE_LENGTH.value(gene) for gene in genes[1 : 2 * SPOKES : 2]]
    vertices = [(r * math.cos(a), r * math.sin(a)) for a, r in zip(angles, lengths, strict=True)]
    wheels = []
    for slot, start in enumerate(range(2 * SPOKES, plan.tuning_start, 3)):
        place, twist, size = genes[start : start + 3]
        if place < NO_WHEEL_ABOVE:
            vertex = int(place / NO_WHEEL_ABOVE * SPOKES)
            axle = angles[vertex] + AXLE_TURN.value(twist)
            x, y = vertices[vertex]
            centre = x + TRAVEL * math.cos(axle), y + TRAVEL * math.sin(axle)
            wheels.append(Wheel(slot, vertex, axle, WHEEL_RADIUS.value(size), centre))
    stiffness, density, gearing = genes[plan.tuning_start :] or UNTUNED
    return Design(
        tuple(vertices),
        tuple(wheels),
        SPRING_FREQUENCY.value(stiffness),
        DENSITY.value(density),
        GEARING.value(gearing),
    )


def spoke_angles(weights: list[float]) -> list[float]:
    """Spoke 0 points forward; each panel takes its weight's share of the full turn."""
    widest = max(weights)
    allowed = (sum(weights) - widest) * WIDEST_PANEL / (1 - WIDEST_PANEL)
    edges = list(accumulate((min(weight, allowed) for weight in weights), initial=0.0))
    return [math.tau * edge / edges[-1] for edge in edges[:-1]]


def vertex_gene(vertex: int | None) -> float:
    """The gene that puts a wheel on `vertex`, or leaves it off."""
    if vertex is None:
        return (1 + NO_WHEEL_ABOVE) / 2
    return (vertex + 0.5) / SPOKES * NO_WHEEL_ABOVE


def axle_gene(axle: float, spoke_angle: float) -> float:
    return AXLE_TURN.gene(math.remainder(axle - spoke_angle, math.tau))
