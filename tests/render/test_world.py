import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxcar.model.champion import Champion
from boxcar.model.rules import Rules
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.parallel.saved_car_jobs import moved, recorded
from boxcar.render.camera import Camera, View
from boxcar.render.car import portrait
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.theme import PALETTES, palette_for
from boxcar.render.world import draw_world
from boxcar.storage.lookup import find_car
from tests.support.cars import driven_buggy, genomes
from tests.support.ordeals import hostile_tracks

SIZE = 480, 270
TRACKS = [*hostile_tracks(), *(generate(Recipe(family)) for family in FAMILIES)]


def pixels(view, track, *cast):
    surface = pygame.Surface(SIZE, depth=32)
    surface.fill((255, 0, 255))
    draw_world(surface, view, track, *cast)
    return pygame.surfarray.array3d(surface)


def test_every_family_has_its_own_palette():
    assert len({PALETTES[family] for family in FAMILIES}) == len(FAMILIES)


@given(genomes(), st.sampled_from(TRACKS), st.floats(0, 1))
def test_any_car_is_visible_anywhere_and_no_pixel_is_left_unpainted(genome, track, share):
    drive = ShownDrive.of(
        recorded(Champion("", genome, track, Rules(time_limit=8, breakable=True)))
    )
    time = share * drive.trace.duration
    view = Camera().follow(drive.trace, time, SIZE, 0)
    empty = pixels(view, track, time)
    assert not (empty == (255, 0, 255)).all(axis=2).any()
    assert (pixels(view, track, time, drive) != empty).any()
    assert portrait(genome, (90, 60)).get_bounding_rect().w > 0


@pytest.mark.parametrize("track", TRACKS, ids=lambda track: track.name)
def test_the_camera_keeps_a_fast_car_clear_of_the_edges_and_the_gauges(track):
    trace, camera = (
        recorded(moved(find_car("speedway"), track, Rules(time_limit=20))).trace,
        Camera(),
    )
    for time in np.arange(0, trace.duration, 0.27):
        x, y = camera.follow(trace, time, (1280, 508), 1 / 60).point(*trace.at(time)[0, :2])
        assert 250 < x < 1030
        assert 200 < y < 400


def test_the_air_under_an_overhang_is_drawn_as_air():
    track = next(track for track in TRACKS if track.name == "overhang")
    image, view = pixels(View(54, -18, 30, *SIZE), track), View(54, -18, 30, *SIZE)
    under, inside = (image[tuple(map(int, view.point(*at)))] for at in ((53, -19), (58, -16.6)))
    assert tuple(inside) == palette_for("").topsoil
    assert under[2] > under[0]


def test_a_part_is_lost_from_the_frame_in_which_it_broke():
    drive = ShownDrive.of(driven_buggy(track=hostile_tracks()[0], breakable=True))
    part, frame = min(drive.trace.breaks.items(), key=lambda item: item[1])
    before, after = (drive.trace.frame_at(frame / 25 + shift).lost for shift in (-0.1, 0))
    assert (part in before, part in after) == (False, True)
