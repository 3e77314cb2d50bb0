"""A car's traits and mutations in plain words."""

import math
from collections import Counter
from collections.abc import Collection

from boxcar.model.car.body_plan import TUNING
from boxcar.model.car.design import Design
from boxcar.model.car.genome import Genome
from boxcar.model.car.parts.catalogue import EXTRA_NAMES, PART_KINDS
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.geometry import rest_height
from boxcar.model.text import plural


def parts_in_words(names: Collection[str]) -> str:
    """Such as "floats, wings and balloons". It needs at least one name."""
    *others, last = [f"{name}s" for name in EXTRA_NAMES if name in names]
    return f"{', '.join(others)} and {last}" if others else last


def mutations(genome: Genome, genes: tuple[int, ...]) -> list[str]:
    """Such as "length of spokes 1, 4", a phrase for each trait that changed."""
    plan = genome.plan
    phrases = _extra_part_mutations(genome, genes)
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
                phrases.append(f"{name} of {plural(noun, len(parts))} {', '.join(parts)}")
    tuning = range(plan.size)[plan.tuning]
    phrases += [TUNING[gene - tuning.start] for gene in genes if gene in tuning]
    return phrases


def _extra_part_mutations(genome: Genome, genes: tuple[int, ...]) -> list[str]:
    """Such as "size of the wing", or "angle of float 2" on a car that has several."""
    values = genome.values.tolist()
    slots = [at for at in genome.plan.slot_genes if at.kind is not None]
    filled = [at for at in slots if at.vertex_in(values) is not None]
    totals = Counter(at.kind_in(values) for at in filled)
    seen: Counter[object] = Counter()
    phrases = []
    for at in filled:
        kind = at.kind_in(values)
        seen[kind] += 1
        name = f"the {kind.KIND}" if totals[kind] == 1 else f"{kind.KIND} {seen[kind]}"
        positions = {"place": at.place, "angle": at.angle, "size": at.size, "kind": at.kind}
        changed = [trait for trait, gene in positions.items() if gene in genes]
        if changed:
            phrases.append(f"{', '.join(changed)} of {name}")
    unused = [(at.place, at.angle, at.size, at.kind) for at in slots if at not in filled]
    if any(gene in genes for slot in unused for gene in slot):
        phrases.append("a part that it lacks")
    return phrases


def traits(design: Design) -> list[tuple[str, str]]:
    left, bottom, right, top = design.bounds
    spokes = [math.hypot(*vertex) for vertex in design.vertices]
    return [
        ("Size", f"{right - left:.1f} by {top - bottom:.1f} m"),
        ("Spokes", f"{min(spokes):.2f} to {max(spokes):.2f} m"),
        *_part_traits(design),
        ("Weight", f"{design.mass:.0f} kg, panels {design.density:.0f} kg/m²"),
        *_wheel_tuning(design),
    ]


def _wheel_tuning(design: Design) -> list[tuple[str, str]]:
    """Springs and gearing work on wheels alone."""
    if not design.wheels:
        return []
    limit = "its wheels top out" if design.parts_of(Propeller) else "tops out"
    return [
        ("Springs", f"{_firmness(design)}, {design.spring_frequency:.1f} Hz"),
        ("Gearing", f"{limit} at {design.top_speed * 3.6:.0f} km/h"),
    ]


def _part_traits(design: Design) -> list[tuple[str, str]]:
    found = []
    for kind in PART_KINDS:
        if parts := design.parts_of(kind):
            found.append((f"{kind.KIND.title()}s", kind.describe(parts)))
        elif kind is Wheel:
            found.append(("Wheels", "none"))
    return found


def _firmness(design: Design) -> str:
    if design.spring_frequency < 1.45:
        return "soft"
    return "stiff" if design.spring_frequency > 2.1 else "firm"


def changes_between(before: Design, after: Design, most: int = 3) -> list[str]:
    """The largest differences that a player would notice, such as "bigger wheels"."""
    old, new = _noticed(before), _noticed(after)
    ratios = {words: (new[words] + 0.01) / (old[words] + 0.01) for words in old}
    largest = sorted(ratios, key=lambda words: -abs(math.log(ratios[words])))
    phrases = [
        more if ratios[less, more] > 1 else less
        for less, more in largest
        if abs(math.log(ratios[less, more])) > 0.12
    ]
    if len(after.wheels) != len(before.wheels):
        phrases.insert(0, _change_in_count(Wheel.KIND, len(before.wheels), len(after.wheels)))
    if _bed_depth(after) > 0.25 and _bed_depth(before) < 0.125:
        phrases.insert(0, "a hollow on top")
    had = before.part_counts
    for name, count in after.part_counts.items():
        if name != Wheel.KIND and count != had[name]:
            phrases.insert(0, _change_in_count(name, had[name], count))
    return phrases[:most]


def _change_in_count(name: str, before: int, after: int) -> str:
    count = abs(after - before)
    number = {1: "one", 2: "two", 3: "three"}.get(count, str(count))
    if name != Wheel.KIND and after == 0:
        return f"no {plural(name, before)}"
    if name != Wheel.KIND and before == 0:
        return f"a {name}" if count == 1 else f"{number} {name}s"
    return f"{number} {'more' if after > before else 'fewer'} {plural(name, count)}"


def _noticed(design: Design) -> dict[tuple[str, str], float]:
    """By the words for less and for more of each."""
    left, bottom, right, top = design.bounds
    return {
        ("smaller wheels", "bigger wheels"): max((w.radius for w in design.wheels), default=0),
        ("a shorter body", "a longer body"): right - left,
        ("a lower body", "a taller body"): top - bottom,
        ("less weight", "more weight"): design.mass,
        ("lower gearing", "higher gearing"): design.top_speed**0.7,
        ("softer springs", "stiffer springs"): design.spring_frequency**0.4,
    }


def _bed_depth(design: Design) -> float:
    """How far the top of the chassis above the hub is below its lower side."""
    rim = (*design.vertices, design.vertices[0])
    rear = max((y for x, y in rim if x < -0.25), default=0.0)
    front = max((y for x, y in rim if x > 0.25), default=0.0)
    return min(rear, front) - rest_height(rim, x=0.0, half_width=0.2, rounding=0.0)
