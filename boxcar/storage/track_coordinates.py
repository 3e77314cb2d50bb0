"""Tracks from tables of latitude, longitude and elevation."""

import math

import numpy as np

from boxcar.model.track.route import Fix, profile_track, route_track
from boxcar.model.track.track import Track
from boxcar.storage.csv_cells import Row, decimal_mark, number_in
from boxcar.storage.track_columns import Column

UNKNOWN = ("", "nan", "na", "null", "none")  # what loggers and scripts write for no value
NOT_A_ROUTE = "raw heights are for a GPX file or a table of coordinates; leave the option out"


def is_route(columns: dict[str, Column]) -> bool:
    """Whether the table is a route on the Earth, rather than ground that somebody designed."""
    if "x" not in columns:
        return True
    has_coordinates = "latitude" in columns and "longitude" in columns
    return has_coordinates and "grip" not in columns and "part" not in columns


def parse_route_table(
    name: str, columns: dict[str, Column], rows: list[Row], separator: str, raw_heights: bool
) -> Track:
    """Distances come from the coordinates, unless a column gives them with their unit."""
    latitude, longitude = columns["latitude"], columns["longitude"]
    # Degrees have no thousands, so any mark in them is the decimal one.
    has_commas = any("," in row.cell(latitude.at) + row.cell(longitude.at) for row in rows)
    degrees_mark = "," if has_commas else "."

    def lengths(column: Column) -> list[float]:
        return _numbers(rows, column, _mark_in(rows, column, degrees_mark, separator))

    heights = lengths(columns["y"])
    distance = columns.get("x")
    if distance and distance.has_unit:
        profile = np.column_stack([lengths(distance), heights])
        # One that is incomplete or falls is not the distance from the start.
        if (np.diff(profile[:, 0]) >= 0).all():
            return profile_track(name, profile, raw_heights=raw_heights)
    latitudes = _numbers(rows, latitude, degrees_mark)
    longitudes = _numbers(rows, longitude, degrees_mark)
    fixes = [Fix(*values) for values in zip(latitudes, longitudes, heights, strict=True)]
    return route_track(name, [fixes], raw_heights=raw_heights)


def _mark_in(rows: list[Row], column: Column, degrees_mark: str, separator: str) -> str:
    """A column's decimal mark. Coordinates are often pasted in with another than the rest have."""
    if separator == "," and degrees_mark == ".":
        return "."
    other_mark = "." if degrees_mark == "," else ","
    if any(other_mark in row.cell(column.at) for row in rows):
        return decimal_mark(rows, [column.at], separator)
    return degrees_mark


def _numbers(rows: list[Row], column: Column, decimal: str) -> list[float]:
    numbers = []
    for row in rows:
        if row.cell(column.at).lower() in UNKNOWN:
            numbers.append(math.nan)
        else:
            numbers.append(number_in(row, column.at, decimal) * column.metres)
    return numbers
