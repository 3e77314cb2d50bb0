"""Version 1 of the track file, in which a generated track's name was its recipe."""

from contextlib import suppress
from typing import Any, Literal

from boxcar.errors import BoxCarError
from boxcar.model.track.recipe import Recipe
from boxcar.storage.documents import Document, validate


class TrackV1(Document):
    kind: str = "boxcar track"
    format: Literal[1] = 1
    name: str = "track"
    points: list[tuple[float, float]]
    grip: list[float] | float = 1.0
    gaps: list[int] = []  # noqa: RUF012
    roofs: list[list[tuple[float, float]]] = []  # noqa: RUF012


def upgrade_track(data: Any) -> dict[str, Any]:
    """The fields of a version 2 track."""
    old = validate(TrackV1, data)
    recipe = None
    with suppress(BoxCarError):
        recipe = str(Recipe.parse(old.name)) if ":" in old.name else None
    return dict(old) | {"format": 2, "recipe": recipe}
