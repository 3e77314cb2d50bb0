"""Made-up routes, and the errors that receivers add to them."""

from datetime import UTC, datetime, timedelta

import numpy as np

from boxcar.storage.track_file import parse_track

METRES_IN_A_DEGREE = 111_194.93
NOON = datetime(2024, 5, 1, 12, tzinfo=UTC)
EAST, NORTH, HEIGHT, TIME = range(4)  # the columns of a route, in metres and seconds


def rolling(along):
    return 400 + 15 * np.sin(along / 200)


def ride(length=2000, speed=5.0, ground=rolling):
    """A point for each second along a winding road, without any error."""
    along = np.arange(0, length + speed / 2, speed)
    heading = 0.8 * np.sin(along / 150) + 0.5 * np.sin(along / 47)
    east = np.cumsum(speed * np.sin(heading))
    north = np.cumsum(speed * np.cos(heading))
    return np.column_stack([east, north, ground(along), along / speed])


def drift(rng, count, metres, seconds=30):
    """A receiver's error, which changes slowly."""
    memory = np.exp(-1 / seconds)
    errors = [rng.normal(0, metres)]
    for shock in rng.normal(0, metres * np.sqrt(1 - memory**2), count - 1):
        errors.append(memory * errors[-1] + shock)
    return np.array(errors)


def recorded(route, seed=0, jitter=1.5):
    """As a phone gives it: drifting a few metres every way, with jitter in the heights."""
    rng = np.random.default_rng(seed)
    noisy = route.copy()
    for column in (EAST, NORTH, HEIGHT):
        noisy[:, column] += drift(rng, len(route), 2)
    noisy[:, HEIGHT] += rng.normal(0, jitter, len(route))
    return noisy


def planned(*legs):
    """A point at the end of each leg, which is its metres east and north. It climbs 2%."""
    places = np.cumsum([(0, 0), *legs], axis=0)
    along = np.append(0, np.cumsum(np.hypot(*np.transpose(legs))))
    return np.column_stack([places, 100 + 0.02 * along, along / 5])


def gpx_text(route, timed=True, as_rte=False):
    tag = "rtept" if as_rte else "trkpt"
    points = []
    for east, north, height, seconds in route.tolist():
        latitude = 1 + north / METRES_IN_A_DEGREE
        longitude = 30 + east / METRES_IN_A_DEGREE
        moment = NOON + timedelta(seconds=seconds)
        time = f"<time>{moment:%Y-%m-%dT%H:%M:%S.%f}Z</time>" if timed else ""
        position = f'lat="{latitude:.7f}" lon="{longitude:.7f}"'
        points.append(f"<{tag} {position}><ele>{height:.2f}</ele>{time}</{tag}>")
    lines = "\n".join(points)
    body = f"<rte>{lines}</rte>" if as_rte else f"<trk><trkseg>{lines}</trkseg></trk>"
    return f'<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">{body}</gpx>'


def track_of(route, **how):
    return parse_track("route.gpx", gpx_text(route, **how))


def steepest(track):
    runs, rises = np.diff(track.points, axis=0).T
    return np.abs(rises / runs).max()
