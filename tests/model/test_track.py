import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxcar.errors import BoxCarError
from boxcar.model.track import edits
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track

families = st.sampled_from(list(FAMILIES))
points = st.tuples(st.floats(-20, 90), st.floats(-30, 30))


@given(
    families, st.text("abé1 ", min_size=1).filter(str.strip), st.floats(20, 900), st.floats(0, 2)
)
def test_any_recipe_gives_its_length_and_is_its_own_name(family, seed, length, difficulty):
    track = generate(Recipe(family, seed.strip(), length, difficulty))
    assert track.length == pytest.approx(length, abs=1e-4)
    assert generate(Recipe.parse(track.name)) == track


@pytest.mark.parametrize("family", FAMILIES)
def test_seeds_differ(family):
    assert generate(Recipe(family, "apple")) != generate(Recipe(family, "pear"))


def test_classic_gets_rougher_with_distance_and_difficulty():
    def roughness(difficulty):
        steps = np.diff(generate(Recipe(length=4000, difficulty=difficulty)).points, axis=0)
        return [half.mean() for half in np.array_split(np.abs(steps[:, 1]), 2)]

    assert roughness(0.5)[1] < roughness(1)[0] < roughness(1)[1]


def test_the_same_ground_is_the_same_track_however_it_is_written():
    plain = Track.of("a", [(0, 0), (5, 1), (5, 3), (9, 0)])
    far = [(500_000.1 + x, y - 77.7) for x, y in plain.points]
    assert Track.of("b", [far[0], *far, far[-1]]) == Track.of("c", far[::-1]) == plain


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"points": [(0, 0)]}, "two or more points"),
        ({"points": [(0, 0), (0, 0)]}, "at least 1 m"),
        ({"points": [(0, 0), (0, 9)]}, "at least 1 m"),
        ({"points": [(0, 0), (float("nan"), 0)]}, "finite"),
        ({"points": [(0, 0), (2e6, 0)]}, "within 1,000 km"),
        ({"grip": -1}, "grip must be between"),
        ({"grip": [1, 1]}, "one value for each"),
        ({"gaps": [1]}, "gap 1 is not one"),
        ({"roofs": [[(5, 3), (2, 3)]]}, "left to right"),
    ],
    ids=str,
)
def test_impossible_tracks_are_refused(bad, cause):
    with pytest.raises(BoxCarError, match=cause):
        Track.of("bad", **{"points": [(0, 0), (9, 0)]} | bad)


@given(st.lists(st.tuples(st.integers(0, 3), st.lists(points, min_size=1, max_size=4)), max_size=8))
def test_any_edits_leave_a_track(steps):
    track = edits.blank()
    for tool, stroke in steps:
        index = len(stroke) % len(track.points)
        track = [
            lambda t: edits.with_stroke(t, stroke),  # noqa: B023
            lambda t: edits.with_point_at(t, index, stroke[0]),  # noqa: B023
            lambda t: edits.without_point(t, index),  # noqa: B023
            lambda t: edits.with_gap_toggled(t, stroke[0][0], stroke[-1][0]),  # noqa: B023
        ][tool](track)
    assert (np.diff(track.points[:, 0]) > 0).all()


def test_a_stroke_keeps_the_gaps_and_grip_beyond_it():
    track = Track.of("t", [(x, 0) for x in range(0, 60, 10)], [1, 1, 1, 0.2, 1], [4])
    drawn = edits.with_stroke(track, [(8, 1), (12, 2)])
    assert (drawn.pits, drawn.grip[-2]) == (track.pits, 0.2)
    assert [12, 2] in drawn.points.tolist()
