"""Tracks from GPX files, as sports watches and route planners write them."""

import math
import re
from datetime import UTC, datetime
from xml.parsers import expat

from boxcar.errors import BoxCarError
from boxcar.model.track.route import Fix, route_track
from boxcar.model.track.track import MAX_POINTS, Track

LOOKS_LIKE_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|(\w+:)?(gpx|kml|TrainingCenterDatabase)\b)")
OTHER_ROOTS = {"kml": "KML", "TrainingCenterDatabase": "TCX"}
DEEPEST = 100  # elements within each other; a watch's extensions reach about 8
RECORDED_SEGMENT = ("gpx", "trk", "trkseg")
PLANNED_SEGMENT = ("gpx", "rte")
POINTS = {(*RECORDED_SEGMENT, "trkpt"), (*PLANNED_SEGMENT, "rtept")}
FIELDS = {(*point, field) for point in POINTS for field in ("ele", "time")}


def not_gpx(format_name: str) -> BoxCarError:
    return BoxCarError(f"BoxCar does not read {format_name} files; export it as GPX")


def parse_gpx(name: str, text: str, raw_heights: bool = False) -> Track:
    """Its recorded tracks, or else its planned routes. Raises BoxCarError for any other XML."""
    reader = _Reader()
    # The text is decoded already, whatever encoding its first line declares.
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_definitions
    parser.StartElementHandler = reader.start
    parser.CharacterDataHandler = reader.text
    parser.EndElementHandler = reader.end
    try:
        parser.Parse(text.strip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise BoxCarError(f"this GPX is damaged or cut off ({error})") from None
    if any(reader.recorded):
        return route_track(name, reader.recorded, raw_heights=raw_heights)
    if any(reader.planned):
        return route_track(name, reader.planned, is_planned=True, raw_heights=raw_heights)
    raise BoxCarError("this GPX holds no track or route, at most single waypoints")


class _Reader:
    """Collects positions, heights and times. Namespaces and all other fields are passed over."""

    def __init__(self) -> None:
        self.recorded: list[list[Fix]] = []
        self.planned: list[list[Fix]] = []
        self._path: tuple[str, ...] = ()  # of the open elements
        self._segment: list[Fix] = []
        self._attributes: dict[str, str] = {}  # of the open point
        self._fields: dict[str, list[str]] = {}  # of the open point, each in pieces
        self._point_count = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        _namespace, _, name = tag.rpartition(":")
        if not self._path and name != "gpx":
            raise not_gpx(OTHER_ROOTS.get(name, f"<{name:.40}>"))
        self._path += (name,)
        if len(self._path) > DEEPEST:
            raise BoxCarError(f"this GPX is nested too deeply: over {DEEPEST} levels")
        if self._path in FIELDS:
            self._fields[name] = []
        elif self._path in POINTS:
            self._attributes = attributes
            self._fields = {}

    def text(self, piece: str) -> None:
        if self._path in FIELDS:
            self._fields[self._path[-1]].append(piece)

    def end(self, _tag: str) -> None:
        if self._path in POINTS:
            self._add_point()
        elif self._path == RECORDED_SEGMENT:
            self._add_segment(self.recorded)
        elif self._path == PLANNED_SEGMENT:
            self._add_segment(self.planned)
        self._path = self._path[:-1]

    def _add_point(self) -> None:
        self._point_count += 1
        if self._point_count > MAX_POINTS:
            raise BoxCarError(f"a track has at most {MAX_POINTS:,} points; export a part of it")
        fix = Fix(
            latitude=_number(self._attributes.get("lat", "")),
            longitude=_number(self._attributes.get("lon", "")),
            elevation=_number("".join(self._fields.get("ele", ()))),
            time=_seconds("".join(self._fields.get("time", ()))),
        )
        self._segment.append(fix)

    def _add_segment(self, segments: list[list[Fix]]) -> None:
        if self._segment:
            segments.append(self._segment)
            self._segment = []


def _refuse_definitions(
    _name: str, _system: str | None, _public: str | None, has_definitions: int
) -> None:
    """Entities can make a small file grow without bounds."""
    if has_definitions:
        raise BoxCarError("a GPX file has no need of XML entities; export it again")


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _seconds(text: str) -> float:
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return math.nan
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
