import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from boxcar.model.champion import Champion
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.generation import Record
from boxcar.model.outcome import Ending
from boxcar.model.rules import Rules
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.physics.replays import recorded
from boxcar.render.camera import Camera
from boxcar.render.car import portrait
from boxcar.render.celebration import record_moments
from boxcar.render.fonts import render_line
from boxcar.render.hud import ends_so_far
from boxcar.render.result_card import cause
from boxcar.render.shown_drive import ShownDrive, uniquely_named
from boxcar.render.terrain import terrain_for
from boxcar.render.theme import PALETTES, palette_for
from boxcar.render.view import View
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
        recorded(Champion("", DriveSpec(genome, track, Rules(time_limit=8, breakable=True))))
    )
    time = share * drive.trace.duration
    view = Camera().follow(drive, track, time, SIZE, 0)
    empty = pixels(view, track, time)
    assert not (empty == (255, 0, 255)).all(axis=2).any()
    assert (pixels(view, track, time, drive) != empty).any()
    assert portrait(genome, (90, 60)).get_bounding_rect().w > 0


@pytest.mark.parametrize("track", TRACKS, ids=lambda track: track.name)
@pytest.mark.parametrize(("zoom", "size"), [(1, (1280, 508)), (2, (300, 170))])
def test_the_camera_keeps_a_fast_car_and_the_ground_under_it_in_view(track, zoom, size):
    drive = ShownDrive.of(recorded(find_car("jumps").moved_to(track, Rules(3.7, time_limit=20))))
    camera, (width, height) = Camera(zoom), size
    for time in np.arange(0, drive.outcome.time, 0.27):
        hub, view = drive.trace.at(time)[0, :2], camera.follow(drive, track, time, size, 1 / 60)
        terrain = terrain_for(track)
        ground = max(terrain.road_height(hub[0]), terrain.water_level(hub[0]))
        x, y = view.point(hub[0], max(hub[1], ground))
        assert 0.19 * width < x < 0.81 * width
        assert 0.15 * height < y < height
        assert view.point(hub[0], ground)[1] < height or hub[1] - ground > 20 / zoom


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


def test_a_finisher_rolls_past_the_flag_and_stops_and_as_a_rival_fades():
    drive = ShownDrive.of(driven_buggy(track=Track.of("flat", [(0, 0), (40, 0)])))
    end, last = drive.outcome.time, drive.trace.duration
    assert drive.trace.at(last)[0, 0] > 45
    assert drive.trace.speed_at(last) < 0.7
    assert abs(drive.trace.at(last)[0, 2]) < 0.3
    assert [drive.presence(end + later) for later in (0, 1.1)] == [1, 0]


def test_a_failure_plays_on_and_its_cause_is_named():
    eggs = ShownDrive.of(driven_buggy(track=generate(Recipe("stairs")), cargo="eggs"))
    wreck = ShownDrive.of(driven_buggy(track=hostile_tracks()[0], breakable=True, time_limit=40))
    slow = ShownDrive.of(driven_buggy(time_limit=2))
    assert [cause(eggs), cause(wreck), cause(slow)] == [
        "The eggs broke",
        "It lost 2 wheels",
        "It was too slow",
    ]
    assert slow.trace.duration == 4


def test_a_record_is_celebrated_where_it_falls():
    drive = ShownDrive.of(driven_buggy())
    passing, finishing = record_moments(drive, Record(12, 0))
    assert (drive.trace.at(passing)[0, 0], finishing) == (approx(12, abs=0.4), drive.outcome.time)
    assert record_moments(drive, Record(30, 0, drive.outcome.time + 0.5)) == [drive.outcome.time]
    assert record_moments(drive, Record(30, 0, drive.outcome.time)) == []


def test_the_map_shows_no_ending_before_it_happens():
    track, ends = generate(Recipe(length=30)), [(5.0, Ending.FLIPPED), (30.0, Ending.FINISHED)]
    best, early = (ShownDrive.of(driven_buggy(time_limit=limit)) for limit in (None, 2))
    counts = [len(ends_so_far(best, [], ends, time, track)) for time in (0, 4, 30)]
    assert counts == [0, 1, 2]
    assert [len(ends_so_far(best, [early], ends, time, track)) for time in (1.9, 2)] == [0, 1]


def test_labels_never_cover_each_other():
    car = driven_buggy()
    drives = uniquely_named([ShownDrive.of(car) for _ in range(5)])
    assert [drive.name for drive in drives[:3]] == ["Buggy", "Buggy 2", "Buggy 3"]
    for time, record in ((0.5, Record(1.5, 0)), (car.outcome.time - 0.2, Record(29.5, 0))):
        view = Camera().follow(drives[0], car.track, time, (1280, 508), 0)
        surface = pygame.Surface((1280, 508), depth=32)
        taken = draw_world(surface, view, car.track, time, drives[0], drives[1:], [record]).taken
        assert len(taken) >= 6
        assert all(len(place.collidelistall(taken)) == 1 for place in taken)


@pytest.mark.parametrize("pair", ["赛车", "자동", "سم"])
def test_other_scripts_are_drawn_with_the_systems_fonts(pair):
    if not any(
        start in name for name in pygame.font.get_fonts() for start in ("cjk", "yahei", "pingfang")
    ):
        pytest.skip("this system has no font for them")
    one, other = (
        pygame.image.tobytes(render_line(char, "text", 20, (9, 9, 9)), "RGBA") for char in pair
    )
    assert one != other  # as two boxes would be
