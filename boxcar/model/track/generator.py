"""Draws the track that a recipe names."""

from dataclasses import replace
from functools import lru_cache

from boxcar.errors import BoxCarError
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.recipe import MAX_DIFFICULTY, MAX_SEED_LENGTH, Recipe
from boxcar.model.track.terrain_pen import TerrainPen
from boxcar.model.track.track import Track

HARDER_BY = 0.15


@lru_cache(maxsize=128)
def generate(recipe: Recipe) -> Track:
    """The same recipe gives the same track in every release."""
    family = FAMILIES[recipe.family]
    length = recipe.length or family.length
    pen = TerrainPen(f"{recipe.family}:{recipe.seed}", length, recipe.difficulty)
    family.draw(pen, length)
    _cut_at(pen, length)
    zones = [zone for zone in pen.zones if zone.left < length - 0.001]
    track = Track.of(str(recipe), pen.points, pen.grip, pen.gaps, pen.roofs, zones=zones)
    track = track.with_obstacles([thing for thing in pen.obstacles if not track.why_not(thing)])
    return replace(track, recipe=recipe, regions=tuple(pen.regions))


def reshaped(track: Track, length: float | None, difficulty: float | None) -> Track:
    """A generated track drawn again at another length or difficulty, if either is given."""
    if length is None and difficulty is None:
        return track
    if track.recipe is None:
        raise BoxCarError("length and difficulty shape generated tracks, not track files")
    return generate(track.recipe.shaped(length, difficulty))


def _cut_at(pen: TerrainPen, length: float) -> None:
    """Features overshoot; end the ground exactly at `length`, on something solid."""
    last = next(index for index, (x, _) in enumerate(pen.points) if x >= length)
    x0, y0 = pen.points[last - 1]
    x1, y1 = pen.points[last]
    end_y = y0 + (y1 - y0) * (length - x0) / (x1 - x0)
    del pen.points[last:]
    pen.points.append((length, end_y))
    del pen.grip[last:]
    pen.gaps = [gap for gap in pen.gaps if gap < last - 1]
    roofs = []
    for roof in pen.roofs:
        part = [(x, y) for x, y in roof if x < length]
        if len(part) > 1:
            roofs.append(part)
    pen.roofs = roofs


def sibling(track: Track, label: str) -> Track:
    """Another track of the same family, length and difficulty."""
    recipe = track.recipe
    assert recipe, "only generated tracks have siblings"
    seed = f"{recipe.seed}/{label}"
    return generate(replace(recipe, seed=seed[-MAX_SEED_LENGTH:]))


def harder(track: Track) -> Track:
    """A step up for cars that have beaten it. Where there is none, the endless track."""
    recipe = track.recipe
    if recipe is None or recipe.difficulty + HARDER_BY > MAX_DIFFICULTY:
        return generate(Recipe("endless"))
    return generate(replace(recipe, difficulty=round(recipe.difficulty + HARDER_BY, 2)))
