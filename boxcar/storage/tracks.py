"""Finds a track by recipe or file, and writes tracks out."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from boxcar.errors import BoxCarError
from boxcar.model.recipe import Recipe, generate
from boxcar.model.terrain import FAMILIES
from boxcar.model.track import MAX_POINTS, Track
from boxcar.model.words import MAX_NAME_LENGTH, one_line
from boxcar.storage.documents import Document, parse_json, require_kind, validate
from boxcar.storage.files import PathLike, about, read_text, write_atomic
from boxcar.storage.track_csv import format_track_csv, parse_track_csv

KIND, FORMAT = "boxcar track", 1


class TrackDocument(Document):
    kind: str = KIND
    format: int = FORMAT
    name: str = "track"
    points: list[tuple[float, float]]
    grip: list[float] | float = 1.0
    gaps: list[int] = []  # noqa: RUF012
    roofs: list[list[tuple[float, float]]] = []  # noqa: RUF012

    @classmethod
    def of(cls, track: Track) -> Self:
        return cls(
            name=track.name,
            points=track.points.tolist(),
            grip=track.grip.tolist() if (track.grip != 1).any() else 1.0,
            gaps=list(track.gaps),
            roofs=[roof.tolist() for roof in track.roofs],
        )

    def track(self) -> Track:
        name, family = one_line(self.name)[: 2 * MAX_NAME_LENGTH], ""
        with suppress(BoxCarError):
            family = Recipe.parse(name).family if ":" in name else ""
        return Track.of(name, self.points, self.grip, self.gaps, self.roofs, family)


def find_track(
    spec: PathLike,
    length: float | None = None,
    difficulty: float | None = None,
) -> Track:
    """The track for `family`, `family:seed` or a file's path."""
    if isinstance(spec, str) and Recipe.names_family(spec):
        recipe = Recipe.parse(spec)
        length = recipe.length if length is None else length
        difficulty = recipe.difficulty if difficulty is None else difficulty
        return generate(replace(recipe, length=length, difficulty=difficulty))
    path = Path(spec)
    if not path.suffix and len(path.name) < 200 and not path.is_file():
        raise BoxCarError(f"{spec} is no track file or family; choose {', '.join(FAMILIES)}")
    if length is not None or difficulty is not None:
        raise BoxCarError("length and difficulty shape generated tracks, not track files")
    return load_track(path)


def load_track(path: Path) -> Track:
    text, name = read_text(path), one_line(path.name)
    with about(path):
        if not text.lstrip().startswith(("[", "{")):
            return parse_track_csv(name, text)
        data = parse_json(text)
        if isinstance(data, dict) and ("kind" in data or "format" in data):
            require_kind(data, KIND, FORMAT)
            return validate(TrackDocument, data).track()
        if isinstance(data, list):
            return Track.of(name, _points(data))
        fields = {key.lower(): value for key, value in data.items()}
        known = {key: fields[key] for key in ("grip", "gaps", "roofs") if key in fields}
        known |= {"name": name, "points": _points(fields.get("points"))}
        return validate(TrackDocument, known).track()


def save_track(track: Track, path: Path) -> None:
    """As CSV or as JSON, by the path's ending. Both keep gaps, roofs and grip."""
    if path.suffix.lower() not in (".csv", ".json"):
        raise BoxCarError(f"a track is written as .csv or .json, not {path.name}")
    is_csv = path.suffix.lower() == ".csv"
    text = format_track_csv(track) if is_csv else TrackDocument.of(track).model_dump_json()
    write_atomic(path, text.encode())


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
        pair = [fields.get("x"), fields.get("y")]
    if isinstance(pair, list) and not any(isinstance(value, bool) for value in pair):
        with suppress(TypeError, ValueError, OverflowError):
            x, y = map(float, pair)
            if abs(x) < 1e12 and abs(y) < 1e12:
                return x, y
    raise BoxCarError(f"point {number}: {item!r:.40} is not a pair of finite numbers")
