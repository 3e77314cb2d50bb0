"""Tracks as tables of x and y, the way people and spreadsheets really save them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from boxcar.errors import BoxCarError
from boxcar.model.track.obstacles import OBSTACLE_SIZES, Obstacle
from boxcar.model.track.track import MAX_POINTS, Track
from boxcar.storage.csv_cells import SAMPLE_LINES, Row, decimal_mark, number_in, split_table
from boxcar.storage.files import about
from boxcar.storage.track_checks import Drawn, require_drivable
from boxcar.storage.track_columns import Column, named_columns, names_x_and_y, role_of, unit_length
from boxcar.storage.track_coordinates import NOT_A_ROUTE, is_route, parse_route_table


def parse_track_csv(name: str, text: str, raw_heights: bool = False) -> Track:
    separator, rows = split_table(text, MAX_POINTS)
    columns, rows = _find_table(rows, separator)
    if len(rows) > MAX_POINTS:
        raise BoxCarError(
            f"line {rows[MAX_POINTS].line}: a track has at most {MAX_POINTS:,} points"
        )
    if len(rows) < 2:
        raise BoxCarError(f"line {rows[0].line}: this is the only point; a track needs two or more")
    if is_route(columns):
        return parse_route_table(name, columns, rows, separator, raw_heights)
    if raw_heights:
        raise BoxCarError(NOT_A_ROUTE)
    return _designed_track(name, columns, rows, separator)


def _designed_track(
    name: str, columns: dict[str, Column], rows: list[Row], separator: str
) -> Track:
    x, y = columns["x"], columns["y"]
    z = columns.get("z")
    grip = columns.get("grip")
    part = columns.get("part")
    size = columns.get("size")
    if z and len({row.cell(z.at) for row in rows}) > 1:
        raise BoxCarError(
            "z varies, so these may be map coordinates; which column is the height? "
            "Keep two columns, named distance and height"
        )
    decimal = decimal_mark(rows, [column.at for column in (x, y, grip, size) if column], separator)

    part_at = part.at if part else None

    def metres(row: Row, column: Column) -> float:
        return number_in(row, column.at, decimal) * column.metres

    def drawn(rows: Sequence[Row]) -> Drawn:
        points = [(metres(row, x), metres(row, y)) for row in rows]
        return Drawn(points, where=lambda index: f"line {rows[index].line}")

    def friction(row: Row) -> float:
        return number_in(row, grip.at, decimal) if grip and row.cell(grip.at) else 1.0

    def obstacle(row: Row) -> Obstacle:
        at = metres(row, x)
        given_size = metres(row, size) if size and row.cell(size.at) else None
        with about(f"line {row.line}"):
            return Obstacle.of(row.cell(part_at), at, given_size)

    parts = _by_part(rows, part_at)
    ground = drawn(parts.ground)
    roofs = [drawn(roof) for roof in parts.roofs.values()]
    frictions = [friction(row) for row in parts.ground]
    require_drivable(ground, roofs)
    return Track.of(
        name,
        ground.points,
        grip=frictions[:-1],  # no stretch follows the last point
        gaps=parts.gaps,
        roofs=[roof.points for roof in roofs],
        obstacles=[obstacle(row) for row in parts.obstacles],
    )


def format_track_csv(track: Track) -> str:
    """Just x and y, unless the track has more to keep."""
    if not (track.gaps or track.roofs or track.obstacles or (track.grip != 1).any()):
        return "x,y\n" + "".join(f"{x},{y}\n" for x, y in track.points.tolist())
    lines = ["x,y,grip,part,size" if track.obstacles else "x,y,grip,part"]
    gaps = set(track.gaps)
    grips = [*track.grip.tolist(), 1.0]
    for index, (x, y) in enumerate(track.points.tolist()):
        part = "gap" if index in gaps else "ground"
        lines.append(f"{x},{y},{grips[index]},{part}")
    for number, roof in enumerate(track.roofs, start=1):
        lines += [f"{x},{y},,roof {number}" for x, y in roof.tolist()]
    lines += [f"{each.x},,,{each.kind},{each.size}" for each in track.obstacles]
    return "\n".join(lines) + "\n"


@dataclass
class _RowsByPart:
    ground: list[Row] = field(default_factory=list)
    gaps: list[int] = field(default_factory=list)  # which of the ground's rows begin one
    roofs: dict[str, list[Row]] = field(default_factory=dict)  # by name, such as "roof 2"
    obstacles: list[Row] = field(default_factory=list)


def _by_part(rows: list[Row], column: int | None) -> _RowsByPart:
    found = _RowsByPart()
    for row in rows:
        part = row.cell(column).lower()
        if part.startswith("roof"):
            found.roofs.setdefault(part, []).append(row)
        elif part.replace("-", "") in OBSTACLE_SIZES:
            found.obstacles.append(row)
        elif part in ("", "ground", "gap"):
            if part == "gap":
                found.gaps.append(len(found.ground))
            found.ground.append(row)
        else:
            parts = ", ".join(("ground", "gap", "roof", *OBSTACLE_SIZES))
            raise BoxCarError(f"line {row.line}: part must be one of {parts}, not {part!r:.40}")
    return found


def _find_table(rows: list[Row], separator: str) -> tuple[dict[str, Column], list[Row]]:
    """Which column is which, and the rows below any title, header and units."""
    header_at = _header_position(rows, separator)
    if header_at is None:
        return _table_without_header(rows, separator)
    header = rows[header_at]
    headings = _headings(header, separator)
    body = [row for row in rows[header_at + 1 :] if not row.commented] or rows[-1:]
    units: list[str] = []
    has_digits = any(char.isdigit() for char in "".join(body[0].cells))
    if len(body) > 1 and not has_digits:
        units = body.pop(0).cells
    with about(f"line {header.line}"):
        columns = named_columns(headings, units)
    return columns, _no_wider_than(len(headings), body)


def _table_without_header(rows: list[Row], separator: str) -> tuple[dict[str, Column], list[Row]]:
    """Its first two columns are x and y. Refuses if a header that is not understood is there."""
    first = _first_point_position(rows)
    if first > 0 and _is_header(rows[first - 1], _width(rows[first]), separator):
        raise _not_understood(rows[first - 1], separator)
    x_at = next(at for at, cell in enumerate(rows[first].cells) if cell)
    columns = {"x": Column(x_at), "y": Column(x_at + 1)}
    body = [row for row in rows[first:] if not row.commented]
    return columns, _no_wider_than(x_at + 2, body)


def _first_point_position(rows: list[Row]) -> int:
    for index, row in enumerate(rows):
        # A row with a number in it beside something else is a mistyped point, not a title.
        if row.numbers and _width(row) > 1 and not row.commented:
            return index
    raise BoxCarError("no points found; each line needs an x and a y, such as 12.5,0.3")


def _not_understood(header: Row, separator: str) -> BoxCarError:
    headings = _headings(header, separator)
    names = ", ".join(f"{cell!r:.30}" for cell in headings[:8])
    roles = {role_of(heading) for heading in headings}
    if {"latitude", "longitude"} <= roles:
        return BoxCarError(f"the route has no column named elevation, only {names}")
    return BoxCarError(
        f"line {header.line}: the columns {names} are not understood; name them "
        "x and y, or distance and height, or remove the line if it is a title"
    )


def _header_position(rows: list[Row], separator: str) -> int | None:
    """Of the last row above the points that names x and y, since a title may name them too."""
    found = None
    for index, row in enumerate(rows[: min(SAMPLE_LINES, len(rows) - 1)]):
        if row.numbers and found is not None and not row.commented:
            break
        if not row.numbers and names_x_and_y(_headings(row, separator)):
            found = index
    return found


def _headings(row: Row, separator: str) -> list[str]:
    """Where spaces separate the cells, a unit belongs to the heading before it."""
    headings: list[str] = []
    for cell in row.cells:
        is_unit = cell.startswith(("(", "[")) or unit_length(cell)
        if separator == " " and is_unit and headings:
            headings[-1] += f" {cell}"
        else:
            headings.append(cell)
    return headings


def _is_header(row: Row, width: int, separator: str) -> bool:
    """Whether the line above the points says something about their columns."""
    headings = [cell for cell in _headings(row, separator) if cell]
    has_one_for_each = len(headings) == width
    if has_one_for_each and not row.commented:
        return True
    names_a_unit = any(unit_length(word) not in (None, 1) for word in _bracketed(row))
    names_a_column = any(role_of(heading) for heading in headings)
    return names_a_unit or (has_one_for_each and names_a_column)


def _bracketed(row: Row) -> list[str]:
    return re.findall(r"[(\[](\w+)[)\]]", " ".join(row.cells))


def _width(row: Row) -> int:
    """How many of its cells are filled."""
    return sum(1 for cell in row.cells if cell)


def _no_wider_than(width: int, rows: list[Row]) -> list[Row]:
    for row in rows:
        if any(row.cells[width:]):
            raise BoxCarError(
                f"line {row.line}: more values than columns; name x and y in a header, "
                "and separate decimal commas with semicolons"
            )
    return rows
