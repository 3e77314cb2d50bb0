"""Every kind of part, and how users name a choice of them."""

import re
from collections.abc import Iterable

from boxcar.errors import BoxCarError
from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.car.parts.float import Float
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.car.parts.wing import Wing

EXTRA_KINDS: tuple[type[Part], ...] = (Float, Propeller, Wing, Balloon)
"""What a car may have besides wheels. Stored genes rest on their number and order."""
PART_KINDS: tuple[type[Part], ...] = (Wheel, *EXTRA_KINDS)
EXTRA_NAMES = tuple(str(kind.KIND) for kind in EXTRA_KINDS)


def parse_parts(value: object) -> str:
    """`all`, `none`, or a list of names, with or without commas. As `parts_text` gives it."""
    items = value if isinstance(value, list | tuple | set | frozenset) else [value]
    words = [word for item in items for word in re.findall(r"[^\s,;+]+", str(item).lower())]
    names: set[str] = set()
    for word in words:
        name = word.removesuffix("s")
        if word == "all":
            names.update(EXTRA_NAMES)
        elif name in EXTRA_NAMES:
            names.add(name)
        elif name not in ("wheel", "and") and words != ["none"]:
            raise BoxCarError(
                f"parts are all, none, or any of {', '.join(EXTRA_NAMES)}; not {word!r:.40}"
            )
    return parts_text(names)


def parts_text(names: Iterable[str]) -> str:
    """Such as `float,wing`, or `none`. The same parts always give the same text."""
    chosen = set(names)
    return ",".join(name for name in EXTRA_NAMES if name in chosen) or "none"


def part_names(text: str) -> frozenset[str]:
    """The reverse of `parts_text`."""
    return frozenset(parse_parts(text).split(",")) - {"none"}
