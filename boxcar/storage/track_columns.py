"""Works out from a track table's header which column is which, and in what unit."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from boxcar.errors import BoxCarError

METRES_IN = {
    1.0: "m metre metres meter meters mtr",
    1000.0: "km kms kilometre kilometres kilometer kilometers",
    0.01: "cm centimetre centimetres centimeter centimeters",
    0.001: "mm millimetre millimetres millimeter millimeters",
    0.3048: "ft foot feet",
    0.0254: "in inch inches",
    0.9144: "yd yds yard yards",
    1609.344: "mi mile miles",
}
UNITS = {word: metres for metres, words in METRES_IN.items() for word in words.split()}
NAMES = {
    "x": "x distance dist chainage station distanz entfernung strecke distancia distanza afstand",
    "y": "y height elevation elev ele altitude alt höhe hoehe hauteur altura altitud hoogte",
    "latitude": "latitude lat breite breitengrad latitud",
    "longitude": "longitude lon lng long länge längengrad longitud",
    "z": "z",
    "grip": "grip friction",
    "part": "part",
    "size": "size",
}
ROLES = {word: role for role, words in NAMES.items() for word in words.split()}
# Words that may stand beside a column's name without changing its meaning.
FILLERS = "pos position coord coordinate value axis total cumulative horizontal vertical ground asl"
WORD = re.compile(r"[^\W\d_]+|[%°\"']")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
NUMBER_IN_BRACKETS = re.compile(r"[(\[][^)\]]*\d")  # as in "height (100 m)"


class Column(NamedTuple):
    at: int
    metres: float = 1.0  # in one of its units
    has_unit: bool = False  # whether the table names it


def unit_length(text: str) -> float | None:
    """In metres, or None if the text is not a unit of length."""
    return UNITS.get(text.strip("()[]. ").lower())


def role_of(heading: str) -> str | None:
    words = [word for word in _words(heading) if word not in FILLERS.split()]
    # A name may follow its unit, as in "km distance", but "max height" is something else.
    names = [word for word in words if word not in UNITS]
    return ROLES.get(names[0]) if names else None


def names_x_and_y(headings: Sequence[str]) -> bool:
    roles = {role_of(heading) for heading in headings}
    names_x = "x" in roles or {"latitude", "longitude"} <= roles
    names_y = "y" in roles or "z" in roles
    return names_x and names_y


def named_columns(headings: Sequence[str], units: Sequence[str]) -> dict[str, Column]:
    """By role: y, x or latitude and longitude, and the rest. `units` is a row of units, if any."""
    columns: dict[str, Column] = {}
    for at, heading in enumerate(headings):
        role = role_of(heading)
        if role in columns and role not in ("latitude", "longitude"):
            other = headings[columns[role].at]
            raise BoxCarError(f"both {other!r:.40} and {heading!r:.40} could be {role}; keep one")
        if role in ("x", "y", "z", "size"):
            metres = _unit(heading, units[at] if at < len(units) else "")
            columns[role] = Column(at, metres or 1.0, has_unit=metres is not None)
        elif role:
            columns.setdefault(role, Column(at))
        else:
            _refuse_misspelling(heading)
    if "part" not in columns:
        columns.pop("size", None)  # then it is not the size of an obstacle
    if "y" not in columns:
        columns["y"] = columns.pop("z")
    return columns


def _refuse_misspelling(heading: str) -> None:
    """An unknown column is passed over, unless it looks meant to change the track."""
    meant = get_close_matches(heading.lower(), ("grip", "friction", "part", "gap"), n=1, cutoff=0.8)
    if meant:
        cure = "name it part, and write gap in it" if meant == ["gap"] else f"name it {meant[0]}"
        raise BoxCarError(f"the column {heading!r:.40} is not understood; {cure}")


def _words(text: str) -> list[str]:
    """Also of distanceKm and DISTANCE_KM."""
    return WORD.findall(CAMEL_HUMP.sub(" ", text).lower())


def _unit(heading: str, unit_cell: str) -> float | None:
    """In metres, or None if the column names none."""
    words = [word for word in _words(f"{heading} {unit_cell}") if word not in ROLES]
    words = [word for word in words if word not in FILLERS.split()]
    if "in" in words[:-1]:
        words.remove("in")  # "height in feet"
    shown = f"{heading} {unit_cell}".strip()
    unknown = [word for word in words if word not in UNITS]
    if unknown:
        raise BoxCarError(
            f"{unknown[0]!r:.20} in the column {shown!r:.40} is not a unit of length; "
            "use m, km, cm, mm, ft, in, yd or mi, with y upwards"
        )
    lengths = {UNITS[word] for word in words}
    if len(lengths) > 1 or NUMBER_IN_BRACKETS.search(shown):
        raise BoxCarError(f"the unit of the column {shown!r:.40} is unclear; name one, such as m")
    return lengths.pop() if lengths else None
