"""Finds a track by recipe or file, and writes tracks out."""

import re
from contextlib import suppress
from dataclasses import asdict, replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, Self

from boxcar.errors import BoxCarError
from boxcar.model.text import MAX_NAME_LENGTH, one_line
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.obstacles import Obstacle
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import MAX_POINTS, Track
from boxcar.storage.documents import Document, parse_json, require_kind, upgraded, validate
from boxcar.storage.files import (
    MAX_FILE_BYTES,
    about,
    as_typed,
    is_present,
    read_text,
    write_atomic,
)
from boxcar.storage.track_checks import Drawn, require_drivable
from boxcar.storage.track_columns import unit_length
from boxcar.storage.track_coordinates import NOT_A_ROUTE
from boxcar.storage.track_csv import format_track_csv, parse_track_csv
from boxcar.storage.track_gpx import LOOKS_LIKE_XML, not_gpx, parse_gpx
from boxcar.storage.version1.track import upgrade_track
from boxcar.storage.zone_fields import parse_zones, zone_fields

KIND = "boxcar track"
FORMAT = 3
UPGRADES = upgrade_track, dict  # version 3 only adds zones
USERS_KEYS = ("points", "grip", "gaps", "roofs", "obstacles", "zones")
LOOKS_LIKE_JSON = re.compile(
    r"\s*(//.*\s*)?"  # perhaps a comment first
    r"(\{"  # then an object
    r"|\[\s*([\[\]{]|[-\d.]+\s*,|$))"  # or a list, but not a table's [title]
)
BINARY_ROUTES = {".fit": "FIT", ".kmz": "KMZ"}
GEOJSON_TYPES = ("FeatureCollection", "Feature", "LineString", "MultiLineString")


class ObstacleDocument(Document):
    kind: str
    x: float
    size: float | None = None


class TrackDocument(Document):
    kind: str = KIND
    format: int = FORMAT
    name: str = "track"
    recipe: str | None = None
    points: list[tuple[float, float]]
    grip: list[float] | float = 1.0
    gaps: list[int] = []  # noqa: RUF012
    roofs: list[list[tuple[float, float]]] = []  # noqa: RUF012
    obstacles: list[ObstacleDocument] = []  # noqa: RUF012
    zones: list[Any] = []  # noqa: RUF012

    @classmethod
    def of(cls, track: Track) -> Self:
        return cls(
            name=track.name,
            recipe=str(track.recipe) if track.recipe else None,
            points=track.points.tolist(),
            grip=track.grip.tolist() if (track.grip != 1).any() else 1.0,
            gaps=list(track.gaps),
            roofs=[roof.tolist() for roof in track.roofs],
            obstacles=[ObstacleDocument(**asdict(obstacle)) for obstacle in track.obstacles],
            zones=[zone_fields(zone) for zone in track.zones],
        )

    def track(self) -> Track:
        """It keeps its recipe only if that gives this very ground."""
        name = one_line(self.name)[: 2 * MAX_NAME_LENGTH]
        obstacles = [Obstacle.of(each.kind, each.x, each.size) for each in self.obstacles]
        zones = parse_zones(self.zones)
        track = Track.of(name, self.points, self.grip, self.gaps, self.roofs, obstacles, zones)
        if self.recipe is None:
            return track
        recipe = Recipe.parse(self.recipe)
        length = recipe.length or FAMILIES[recipe.family].length
        if abs(length - track.length) < 1 and generate(recipe) == track:
            return replace(generate(recipe), name=name)
        return replace(track, name=f"edited {name}") if name == self.recipe else track


def load_track(path: Path, raw_heights: bool = False) -> Track:
    text = read_track_text(path)
    with about(path):
        return parse_track(path.name, text, raw_heights)


def read_track_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """As `read_text`, but a route in a binary format is refused by that format's name."""
    format_name = BINARY_ROUTES.get(path.suffix.lower())
    if format_name and is_present(path):
        with about(path):
            raise not_gpx(format_name)
    return read_text(path, limit)


def parse_track(name: str, text: str, raw_heights: bool = False) -> Track:
    """From the text of a table, of GPX, of a user's JSON, or of a file that `save_track` wrote.

    With `raw_heights`, a route's heights are not mended, and anything but a route is refused.
    """
    name = one_line(name)
    text = as_typed(text)
    if LOOKS_LIKE_XML.match(text):
        return parse_gpx(name, text, raw_heights)
    if not LOOKS_LIKE_JSON.match(text):
        return parse_track_csv(name, text, raw_heights)
    data = parse_json(text)
    if isinstance(data, dict) and data.get("type") in GEOJSON_TYPES and "points" not in data:
        raise not_gpx("GeoJSON")
    if raw_heights:
        raise BoxCarError(NOT_A_ROUTE)
    if isinstance(data, dict) and ("kind" in data or "format" in data):
        return read_track_document(data).track()
    return _users_track(name, data)


def _users_track(name: str, data: Any) -> Track:
    """From JSON that somebody wrote: an object with `USERS_KEYS`, or only a list of points."""
    fields = _known_keys(data, USERS_KEYS) if isinstance(data, dict) else {"points": data}
    fields["name"] = name
    fields["points"] = _points(fields.get("points"))
    document = validate(TrackDocument, fields)
    ground = Drawn(document.points, where=lambda index: f"point {index + 1}")
    roofs = [
        Drawn(roof, where=partial(_roof_point, number))
        for number, roof in enumerate(document.roofs)
    ]
    require_drivable(ground, roofs)
    return document.track()


def read_track_document(data: Any) -> TrackDocument:
    require_kind(data, KIND, FORMAT)
    return validate(TrackDocument, upgraded(data, data["format"], UPGRADES))


def _roof_point(roof: int, index: int) -> str:
    return f"roof {roof + 1}, point {index + 1}"


def _known_keys(data: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    """Other keys are remarks, unless they look like a slip that would change the track."""
    fields = {key.strip().lower(): value for key, value in data.items()}
    for key, value in fields.items():
        if key in ("unit", "units") and unit_length(str(value)) != 1:
            raise BoxCarError(f"its {key} is {value!r:.40}; give JSON points in metres")
        meant = ["grip"] if key == "friction" else get_close_matches(key, keys, n=1, cutoff=0.75)
        if meant and key not in keys:
            raise BoxCarError(f"there is no key {key!r:.40}; did you mean {meant[0]}?")
    return {key: fields[key] for key in keys if key in fields}


def save_track(track: Track, path: Path) -> None:
    """As CSV or as JSON, by the path's ending. Only JSON can hold water and wind."""
    ending = path.suffix.lower()
    if ending == ".csv":
        text = _readable_csv(track, path.name)
    elif ending == ".json":
        text = TrackDocument.of(track).model_dump_json()
    else:
        raise BoxCarError(f"a track is written as .csv or .json, not {path.name}")
    write_atomic(path, text.encode())


def _readable_csv(track: Track, name: str) -> str:
    if track.zones:
        raise BoxCarError("a table cannot hold this track's water or wind; use .json")
    text = format_track_csv(track)
    try:
        parse_track_csv(name, text)
    except BoxCarError as error:
        raise BoxCarError(f"as a table it could not be read back ({error}); use .json") from None
    return text


def _points(items: Any) -> list[tuple[float, float]]:
    if not isinstance(items, list):
        raise BoxCarError("expected a list of points, such as [[0, 0], [10, 1]]")
    if len(items) > MAX_POINTS:
        raise BoxCarError(f"it has {len(items):,} points; a track has at most {MAX_POINTS:,}")
    return [_point(item, number) for number, item in enumerate(items, start=1)]


def _point(item: Any, number: int) -> tuple[float, float]:
    pair = item
    if isinstance(item, dict):
        fields = {key.lower(): value for key, value in item.items()}
        extra = {"z", "grip", "friction", "part"} & set(fields)
        if extra:
            raise BoxCarError(f"point {number}: a JSON point has x and y only, not {min(extra)}")
        pair = [fields.get("x"), fields.get("y")]
    if isinstance(pair, list) and not any(isinstance(value, bool) for value in pair):
        with suppress(TypeError, ValueError, OverflowError):
            x, y = map(float, pair)
            if abs(x) < 1e12 and abs(y) < 1e12:
                return x, y
    raise BoxCarError(f"point {number}: {item!r:.40} is not a pair of finite numbers")
