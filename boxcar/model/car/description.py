"""A car's traits and mutations in plain words."""

import math

from boxcar.model.car.design import Design
from boxcar.model.car.genome import TUNING, BodyPlan
from boxcar.model.car.mass import total_mass


def mutations(plan: BodyPlan, genes: tuple[int, ...]) -> list[str]:
    """Such as "length of spokes 1, 4", a phrase for each trait that changed."""
    phrases = []
    kinds = (
        ("wheel", plan.wheels, ("place", "axle", "size")),
        ("spoke", plan.spokes, ("angle", "length")),
    )
    for noun, group, names in kinds:
        for name, positions in zip(names, group.indices.T.tolist(), strict=True):
            parts = [str(part) for part, gene in enumerate(positions, 1) if gene in genes]
            if len(parts) == group.count > 1:
                phrases.append(f"{name} of every {noun}")
            elif parts:
                phrases.append(f"{name} of {noun}{'s' * (len(parts) > 1)} {', '.join(parts)}")
    return phrases + [
        TUNING[gene - plan.tuning_start] for gene in genes if gene >= plan.tuning_start
    ]


def traits(design: Design) -> list[tuple[str, str]]:
    left, bottom, right, top = design.bounds
    across = [f"{2 * wheel.radius:.1f}" for wheel in design.wheels]
    spokes = [math.hypot(*vertex) for vertex in design.vertices]
    springs = "soft" if design.spring_frequency < 1.45 else "firm"
    springs = "stiff" if design.spring_frequency > 2.1 else springs
    return [
        ("Size", f"{right - left:.1f} by {top - bottom:.1f} m"),
        ("Spokes", f"{min(spokes):.2f} to {max(spokes):.2f} m"),
        ("Wheels", f"{', '.join(across)} m across" if across else "none"),
        ("Weight", f"{total_mass(design):.0f} kg, panels {design.density:.0f} kg/m²"),
        ("Springs", f"{springs}, {design.spring_frequency:.1f} Hz"),
        ("Gearing", f"tops out at {design.top_speed * 3.6:.0f} km/h"),
    ]
