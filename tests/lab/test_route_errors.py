"""A receiver's errors do not become terrain, and real terrain is not taken for an error."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from boxcar.errors import BoxCarError
from tests.support.routes import (
    EAST,
    HEIGHT,
    NORTH,
    TIME,
    planned,
    recorded,
    ride,
    rolling,
    steepest,
    track_of,
)

with_and_without_times = pytest.mark.parametrize("timed", [True, False])


@with_and_without_times
@pytest.mark.parametrize("metres", [300, 60_000])
@pytest.mark.parametrize(("first", "count"), [(0, 1), (150, 1), (150, 5), (150, 20), (400, 1)])
def test_stray_fixes_add_no_distance(first, count, metres, timed):
    route = recorded(ride())
    route[first : first + count, EAST] += metres
    track = track_of(route, timed=timed)
    assert track.length == approx(2000, rel=0.02)
    assert len(track.notes) == 1


@with_and_without_times
def test_a_run_of_scattered_fixes_is_left_out(timed):
    route = recorded(ride())
    route[100:108, :HEIGHT] += np.random.default_rng(1).normal(0, 20_000, (8, 2))
    track = track_of(route, timed=timed)
    assert track.length == approx(2000, rel=0.02)
    assert "8 stray" in track.notes[0]


@with_and_without_times
def test_travel_while_the_recording_was_paused_adds_no_distance_or_height(timed):
    route = recorded(ride(15_000))
    route[1000:] += (3000, 0, 120, 900)
    route[2000:] += (-9000, 23_000, 300, 3600)
    track = track_of(route, timed=timed)
    assert track.length == approx(15_000, rel=0.02)
    assert track.points[-1, 1] == approx(rolling(15_000) - rolling(0), abs=20)
    assert "2 jumps" in track.notes[0]


def test_a_tunnel_counts_as_part_of_the_way():
    route = np.delete(recorded(ride()), slice(100, 160), axis=0)
    assert track_of(route).length == approx(2000, rel=0.03)


@with_and_without_times
def test_wandering_during_a_long_rest_adds_little(timed):
    route = ride()
    rest = np.repeat(route[200:201], 1800, axis=0)
    route = np.vstack([route[:200], rest, route[200:]])
    route[:, TIME] = np.arange(len(route))
    track = track_of(recorded(route), timed=timed)
    assert track.length == approx(2000, rel=0.03)
    assert steepest(track) < 0.25


@pytest.mark.parametrize("speed", [1.3, 5, 25])
@pytest.mark.parametrize("jitter", [0.3, 1.5, 5])
def test_noise_makes_no_walls(speed, jitter):
    track = track_of(recorded(ride(speed=speed), jitter=jitter))
    assert steepest(track) < 0.3
    xs, ys = track.points.T
    assert np.std(ys - rolling(xs * 2000 / track.length)) < 3


@pytest.mark.parametrize("seed", range(10, 26))
def test_noise_is_not_taken_for_a_jump(seed):
    [note] = track_of(recorded(ride(speed=2), seed, jitter=3)).notes
    assert "jump" not in note


def test_heights_in_whole_metres_make_no_stairs():
    route = ride(speed=2.1)
    route[:, HEIGHT] = route[:, HEIGHT].round()
    assert steepest(track_of(route)) < 0.15


@pytest.mark.parametrize(
    ("where", "height"),
    [
        (slice(100, 101), 450),
        (slice(100, 106), 350),
        (slice(0, 3), 0),
        (slice(100, 140), 0),
        (slice(100, 101), -32768),
        (slice(400, 401), 700),
    ],
)
def test_impossible_heights_leave_the_ground_as_it_is(where, height):
    route = ride()
    route[where, HEIGHT] = height
    track = track_of(route)
    xs, ys = track.points.T
    assert ys == approx(rolling(xs) - 400, abs=2)
    assert "--raw-heights" in track.notes[0]


def test_an_altimeter_that_is_set_on_the_way_leaves_no_cliff():
    route = ride()
    route[200:, HEIGHT] += 35
    xs, ys = track_of(route).points.T
    assert ys == approx(rolling(xs) - 400, abs=0.5)


@pytest.mark.parametrize("slope", [0.2, 0.45, 0.9])
@pytest.mark.parametrize("is_noisy", [False, True])
def test_a_steep_hill_stays_steep_and_high(slope, is_noisy):
    def hill(along):
        return np.interp(along, [500, 700, 800, 1000], [0, 200 * slope, 200 * slope, 0])

    route = ride(1500, ground=hill)
    track = track_of(recorded(route) if is_noisy else route)
    xs, ys = track.points.T
    foot, shoulder = np.interp([560, 640], xs, ys)
    assert (shoulder - foot) / 80 == approx(slope, abs=0.05)
    assert np.ptp(ys) == approx(200 * slope, abs=7 if is_noisy else 0.1)


def test_a_short_steep_bank_stays():
    route = ride(500, speed=10, ground=lambda along: np.interp(along, [200, 240], [50, 78]))
    track = track_of(route)
    assert steepest(track) == approx(0.7, abs=0.07)
    assert track.points[-1, 1] == approx(28, abs=0.1)


def test_a_climb_that_is_recorded_late_on_a_mountainside_is_kept():
    route = ride(1000, speed=10, ground=lambda along: 1500 + 0.4 * along)
    route[50:58, HEIGHT] = route[50, HEIGHT]
    track = track_of(route)
    assert track.points[-1, 1] == approx(400, abs=1)
    assert steepest(track) < 1


BEND = [(0, 10)] * 6 + [(7, 7)] * 6 + [(10, 0)] * 6
PLANS = {
    "straights between bends": [*BEND, (3000, 0), *BEND, (0, 8000), *BEND],
    "only corners": [(0, 40), (12_000, 0), (0, 300), (25_000, 0), (0, 9000), (60, 0)],
    "hairpins": [(200, 0), (7, 7), (0, 10), (-7, 7), (-200, 0), (-7, 7), (0, 10), (7, 7)] * 5,
    "a dead end": [(0, 20), (30, 0), (0, 90)] * 9 + [(2000, 0), (-2000, 0), (0, 50)],
}


@with_and_without_times
@pytest.mark.parametrize("legs", PLANS.values(), ids=PLANS)
def test_a_planned_route_keeps_its_long_straights(legs, timed):
    track = track_of(planned(*legs), timed=timed)
    length = np.hypot(*np.transpose(legs)).sum()
    assert track.points[-1] == approx([length, 0.02 * length], rel=1e-3)
    assert track.notes == ()


def test_no_straight_is_too_long_for_a_route_that_is_marked_as_planned():
    track = track_of(planned(*BEND, (0, 40_000), *BEND), timed=False, as_rte=True)
    assert track.length == approx(40_359, abs=5)


def test_a_clock_that_stands_still_or_races_is_not_believed():
    for rate in (0, 0.001, -1):
        route = ride()
        route[:, TIME] *= rate
        route[100, NORTH] += 5000
        assert track_of(route).length == approx(2000, abs=1)


@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 1, 3, 10, 200, -200, 30_000]),
            st.sampled_from([0, 4, -10, 5000]),
            st.sampled_from([0, 2, 100, 140, -9999, np.nan, np.inf]),
            st.sampled_from([0, 1, -5, 600]),
        ),
        min_size=1,
        max_size=30,
    )
)
def test_any_route_gives_ground_that_runs_forwards_or_is_refused(moves):
    route = np.cumsum(moves, axis=0, dtype=float)
    route[:, HEIGHT] = np.array(moves)[:, HEIGHT]
    try:
        track = track_of(route)
    except BoxCarError as error:
        assert "the route" in str(error)
    else:
        assert (np.diff(track.points[:, 0]) > 1.99).all()
        assert len(track.notes) <= 1
