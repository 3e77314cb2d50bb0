"""Tracks as tables of x and y, the way people and spreadsheets really save them."""

import re
from collections.abc import Sequence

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
    x, y, z, grip, part, size = map(columns.get, ("x", "y", "z", "grip", "part", "size"))
    assert x and y
    if z and len({row.cell(z.at) for row in rows}) > 1:
        raise BoxCarError(
            "z varies, so these may be map coordinates; which column is the height? "
            "Keep two columns, named distance and height"
        )
    decimal = decimal_mark(rows, [column.at for column in (x, y, grip, size) if column], separator)

    def drawn(rows: Sequence[Row]) -> Drawn:
        points = [
            (number_in(row, x.at, decimal) * x.metres, number_in(row, y.at, decimal) * y.metres)
            for row in rows
        ]
        return Drawn(points, lambda index: f"line {rows[index].line}")

    def obstacle(row: Row) -> Obstacle:
        at = number_in(row, x.at, decimal) * x.metres
        metres = (
            number_in(row, size.at, decimal) * size.metres if size and row.cell(size.at) else None
        )
        with about(f"line {row.line}"):
            return Obstacle.of(row.cell(part_at), at, metres)

    part_at = part.at if part else None
    surface, gaps, roof_rows, obstacle_rows = _by_part(rows, part_at)
    ground, roofs = drawn(surface), [drawn(rows) for rows in roof_rows]
    friction = [
        number_in(row, grip.at, decimal) if grip and row.cell(grip.at) else 1.0 for row in surface
    ]
    require_drivable(ground, roofs)
    undersides, obstacles = [roof.points for roof in roofs], list(map(obstacle, obstacle_rows))
    return Track.of(name, ground.points, friction[:-1], gaps, undersides, obstacles)


def format_track_csv(track: Track) -> str:
    """Just x and y, unless the track has more to keep."""
    if not (track.gaps or track.roofs or track.obstacles or (track.grip != 1).any()):
        return "x,y\n" + "".join(f"{x},{y}\n" for x, y in track.points.tolist())
    lines, gaps = ["x,y,grip,part" + ",size" * bool(track.obstacles)], set(track.gaps)
    ground = zip(track.points.tolist(), [*track.grip.tolist(), 1.0], strict=True)
    for index, ((x, y), grip) in enumerate(ground):
        lines.append(f"{x},{y},{grip},{'gap' if index in gaps else 'ground'}")
    for number, roof in enumerate(track.roofs, start=1):
        lines += [f"{x},{y},,roof {number}" for x, y in roof.tolist()]
    lines += [f"{each.x},,,{each.kind},{each.size}" for each in track.obstacles]
    return "\n".join(lines) + "\n"


def _by_part(
    rows: list[Row], column: int | None
) -> tuple[list[Row], list[int], list[list[Row]], list[Row]]:
    """The ground's rows, which of them begin a gap, each roof's rows, and the obstacles'."""
    ground: list[Row] = []
    gaps, obstacles, roofs = [], [], dict[str, list[Row]]()
    for row in rows:
        part = row.cell(column).lower()
        if part.startswith("roof"):
            roofs.setdefault(part, []).append(row)
        elif part.replace("-", "") in OBSTACLE_SIZES:
            obstacles.append(row)
        elif part in ("", "ground", "gap"):
            gaps += [len(ground)] * (part == "gap")
            ground.append(row)
        else:
            parts = ", ".join(("ground", "gap", "roof", *OBSTACLE_SIZES))
            raise BoxCarError(f"line {row.line}: part must be one of {parts}, not {part!r:.40}")
    return ground, gaps, list(roofs.values()), obstacles


def _find_table(rows: list[Row], separator: str) -> tuple[dict[str, Column], list[Row]]:
    """Which column is which, and the rows below any title, header and units."""
    if (index := _header_position(rows, separator)) is not None:
        headings = _headings(rows[index], separator)
        body = [row for row in rows[index + 1 :] if not row.commented] or rows[-1:]
        has_units = len(body) > 1 and not any(map(str.isdigit, "".join(body[0].cells)))
        with about(f"line {rows[index].line}"):
            columns = named_columns(headings, body[0].cells if has_units else ())
        return columns, _no_wider_than(len(headings), body[has_units:])
    # A row with a number in it beside something else is a mistyped point, not a title.
    points = (
        i for i, row in enumerate(rows) if row.numbers and _width(row) > 1 and not row.commented
    )
    if (first := next(points, None)) is None:
        raise BoxCarError("no points found; each line needs an x and a y, such as 12.5,0.3")
    if first and _is_header(rows[first - 1], _width(rows[first]), separator):
        headings = _headings(rows[first - 1], separator)
        names = ", ".join(f"{cell!r:.30}" for cell in headings[:8])
        if {"latitude", "longitude"} <= set(map(role_of, headings)):
            raise BoxCarError(f"the route has no column named elevation, only {names}")
        raise BoxCarError(
            f"line {rows[first - 1].line}: the columns {names} are not understood; name them "
            "x and y, or distance and height, or remove the line if it is a title"
        )
    x = next(at for at, cell in enumerate(rows[first].cells) if cell)
    body = [row for row in rows[first:] if not row.commented]
    return {"x": Column(x), "y": Column(x + 1)}, _no_wider_than(x + 2, body)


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
    if row.commented or len(headings) != width:
        names_a_unit = any(unit_length(word) not in (None, 1) for word in _bracketed(row))
        return names_a_unit or (len(headings) == width and any(map(role_of, headings)))
    return True


def _bracketed(row: Row) -> list[str]:
    return re.findall(r"[(\[](\w+)[)\]]", " ".join(row.cells))


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _no_wider_than(width: int, rows: list[Row]) -> list[Row]:
    for row in rows:
        if any(row.cells[width:]):
            raise BoxCarError(
                f"line {row.line}: more values than columns; name x and y in a header, "
                "and separate decimal commas with semicolons"
            )
    return rows
