"""Tracks from GPX files, as sports watches and route planners write them."""

import re

from boxcar.errors import BoxCarError
from boxcar.model.track.route import Fix, route_track
from boxcar.model.track.track import MAX_POINTS, Track

LOOKS_LIKE_GPX = re.compile(r"\s*<(?s:.{0,2000}?)(?<=[<:])gpx\b")


def parse_gpx(name: str, text: str) -> Track:
    """Its recorded tracks, or else its planned routes."""
    import gpxpy  # slow to import

    if "<!ENTITY" in text:
        raise BoxCarError("a GPX file has no need of XML entities; export it again")
    if text.count("<trkpt") + text.count("<rtept") > MAX_POINTS:
        raise BoxCarError(f"a track has at most {MAX_POINTS:,} points; export a part of it")
    try:
        # The text is decoded already, whatever encoding its first line declares.
        gpx = gpxpy.parse(re.sub(r"^\s*<\?xml.*?\?>", "", text).strip())
    except (gpxpy.gpx.GPXException, ValueError, RecursionError) as error:
        raise BoxCarError(f"this GPX is damaged or cut off ({error!s:.120})") from None
    recorded = [segment.points for track in gpx.tracks for segment in track.segments]
    segments = recorded if any(recorded) else [route.points for route in gpx.routes]
    if not any(segments):
        raise BoxCarError("this GPX holds no track or route, at most single waypoints")
    return route_track(
        name, [[Fix(p.latitude, p.longitude, p.elevation) for p in each] for each in segments]
    )
