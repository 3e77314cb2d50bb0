"""Tracks as tables of x and y, the way people and spreadsheets really save them."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from boxcar.errors import BoxCarError
from boxcar.model.track import MAX_POINTS, Track

SEPARATORS = ("\t", ";", ",", "|", " ")
SAMPLE_LINES = 60
NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?")
COMMENT = re.compile(r"\s*(#(?![A-Z/0]+[!?]?([,;\t]|$))|```)")  # but not a spreadsheet's #N/A
UNITS = {"", "-", "m", "metres", "meters"}
COLUMN_NAMES = {"distance": "x", "height": "y", "elevation": "y", "altitude": "y"}
MINUS = str.maketrans("−–", "--")
THOUSANDS_GAP = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")


class Row(NamedTuple):
    line: int
    cells: list[str]


def parse_track_csv(name: str, text: str) -> Track:
    numbered = enumerate(text.splitlines(), start=1)
    content = (
        (n, line) for n, line in numbered if line.strip(' \t;,|"') and not COMMENT.match(line)
    )
    lines = list(islice(content, MAX_POINTS + SAMPLE_LINES))
    separator = max(SEPARATORS, key=lambda candidate: _fit(lines[:SAMPLE_LINES], candidate))
    columns, rows = _find_table(list(_split(lines, separator)))
    if len(rows) > MAX_POINTS:
        raise BoxCarError(
            f"line {rows[MAX_POINTS].line}: a track has at most {MAX_POINTS:,} points"
        )
    if len(rows) < 2:
        raise BoxCarError(f"line {rows[0].line}: this is the only point; a track needs two or more")
    wanted = [columns[key] for key in ("x", "y", "grip") if key in columns]
    decimal = _decimal_mark(rows, wanted, separator)
    points: list[tuple[float, float]] = []
    grip, gaps = [], []
    roofs: dict[str, list[tuple[float, float]]] = {}
    for row in rows:
        point = _number(row, columns["x"], decimal), _number(row, columns["y"], decimal)
        part = _cell(row, columns.get("part")).lower()
        if part.startswith("roof"):
            roofs.setdefault(part, []).append(point)
            continue
        if part not in ("", "ground", "gap"):
            raise BoxCarError(
                f"line {row.line}: part must be ground, gap or roof, not {part!r:.40}"
            )
        gaps += [len(points)] * (part == "gap")
        points.append(point)
        has_grip = _cell(row, columns.get("grip"))
        grip.append(_number(row, columns["grip"], decimal) if has_grip else 1.0)
    return Track.of(name, points, grip[:-1], gaps, list(roofs.values()))


def format_track_csv(track: Track) -> str:
    """Just x and y, unless the track has more to keep."""
    if not (track.gaps or track.roofs or (track.grip != 1).any()):
        return "x,y\n" + "".join(f"{x},{y}\n" for x, y in track.points.tolist())
    lines, gaps = ["x,y,grip,part"], set(track.gaps)
    ground = zip(track.points.tolist(), [*track.grip.tolist(), 1.0], strict=True)
    for index, ((x, y), grip) in enumerate(ground):
        lines.append(f"{x},{y},{grip},{'gap' if index in gaps else 'ground'}")
    for number, roof in enumerate(track.roofs, start=1):
        lines += [f"{x},{y},,roof {number}" for x, y in roof.tolist()]
    return "\n".join(lines) + "\n"


def _split(lines: list[tuple[int, str]], separator: str) -> Iterator[Row]:
    for number, line in lines:
        cells = line.split(None if separator == " " else separator)
        if '"' in line:
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            except csv.Error as error:
                raise BoxCarError(f"line {number}: {error}") from None
        yield Row(number, [_tidy(cell) for cell in cells])


def _tidy(cell: str) -> str:
    cell = cell.strip()
    return cell if NUMBER.fullmatch(cell) else THOUSANDS_GAP.sub("", cell).translate(MINUS)


def _numbers_in(row: Row) -> int:
    return sum(NUMBER.fullmatch(cell) is not None for cell in row.cells)


def _fit(lines: list[tuple[int, str]], separator: str) -> tuple[int, int]:
    """How well a separator splits lines into numbers."""
    rows = list(_split(lines, separator))
    return sum(_numbers_in(row) >= 2 for row in rows), sum(len(row.cells) >= 2 for row in rows)


def _find_table(rows: list[Row]) -> tuple[dict[str, int], list[Row]]:
    """Which column is which, and the rows below any title and header."""
    for index, row in enumerate(rows[: min(SAMPLE_LINES, len(rows) - 1)]):
        words = (re.split(r"[\W_]+", cell.lower())[0] for cell in row.cells)
        named = [(COLUMN_NAMES.get(word, word), at) for at, word in enumerate(words)]
        keys = [key for key, _ in named]
        if "x" in keys and "y" in keys and not _numbers_in(row):
            if keys.count("x") + keys.count("y") > 2:
                raise BoxCarError(f"line {row.line}: more than one column could be x or y")
            has_units = all(cell.lower().strip("()[]") in UNITS for cell in rows[index + 1].cells)
            body = rows[index + 1 + has_units :] or rows[-1:]
            return dict(named), _no_wider_than(len(row.cells), body)
    # A row with a number in it beside something else is a mistyped point, not a title.
    starts = (i for i, row in enumerate(rows) if _numbers_in(row) and sum(map(bool, row.cells)) > 1)
    rows = rows[next(starts, len(rows)) :]
    if not rows:
        raise BoxCarError("no points found; each line needs an x and a y, such as 12.5,0.3")
    x = next(at for at, cell in enumerate(rows[0].cells) if cell)
    return {"x": x, "y": x + 1}, _no_wider_than(x + 2, rows)


def _no_wider_than(width: int, rows: list[Row]) -> list[Row]:
    for row in rows:
        if any(row.cells[width:]):
            raise BoxCarError(
                f"line {row.line}: more values than columns; name x and y in a header, "
                "and separate decimal commas with semicolons"
            )
    return rows


def _decimal_mark(rows: list[Row], columns: list[int], separator: str) -> str:
    """The file's decimal mark; the other one may group thousands."""
    doubtful = None
    for row in rows:
        for cell in (_cell(row, at) for at in columns):
            marks = re.findall("[.,]", cell)
            if not marks or not NUMBER.fullmatch(cell):
                continue
            if not _is_grouped(cell, marks[-1]):
                return str(marks[-1])
            if marks[-1] == "," or separator == ";":
                doubtful = doubtful or (row.line, cell)
    if doubtful:
        raise BoxCarError(
            f"line {doubtful[0]}: {doubtful[1]} could be a decimal or thousands; "
            "save the numbers without thousands separators, or with four decimals"
        )
    return "."


def _is_grouped(digits: str, mark: str) -> bool:
    return re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+", digits) is not None


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _number(row: Row, column: int, decimal: str) -> float:
    cell = _cell(row, column)
    whole, mark, fraction = cell.partition(decimal)
    grouping = "," if decimal == "." else "."
    if grouping in whole and _is_grouped(whole, grouping):
        whole = whole.replace(grouping, "")
    plain = whole + "." * len(mark) + fraction
    if not cell:
        raise BoxCarError(f"line {row.line}: a value is missing")
    if not NUMBER.fullmatch(cell) or "," in plain or plain.count(".") > len(mark):
        raise BoxCarError(f"line {row.line}: {cell!r:.40} is not a number such as 12{decimal}5")
    if not abs(value := float(plain)) < 1e12:
        raise BoxCarError(f"line {row.line}: {cell:.40} is too large")
    return value
