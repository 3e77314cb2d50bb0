from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from boxcar.model.car.edits import ROOMY
from boxcar.model.car.genome import Genome
from boxcar.model.car.parts.catalogue import EXTRA_NAMES
from boxcar.model.champion import Champion
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE, BodyKind, Trace
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water, Wind
from boxcar.physics.replays import recorded
from boxcar.render import theme
from boxcar.render.camera import Camera
from boxcar.render.car import draw_car, portrait
from boxcar.render.car_appearance import appearance_of
from boxcar.render.crowd import draw_crowd
from boxcar.render.hud import wind_reading
from boxcar.render.result_card import CAUSES, cause
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.terrain import terrain_for
from boxcar.render.track_profile import profile_image
from boxcar.render.view import View
from boxcar.render.wake import Wake, splashes_between
from boxcar.render.world import draw_plain_world, draw_world
from tests.support.cars import BUGGY, FLAT, gene_values
from tests.support.machines import AIRSHIP, ONE_OF_EACH, RAFT, buggy_with

SIZE = 480, 270
BASINS = [
    (0, 0),
    (6, 0),
    (6.5, -5),
    (16, -5),
    (17, 0),
    (19, 0),
    (20, -5),
    (24, -5),
    (25, 0),
    (60, 0),
]
DRY = Track.of("dry", BASINS)
LAKE = DRY.with_zones([Water(2, 30, -1)])
GAP = Track.of("gap", [(0, 0), (10, 0), (70, 0), (90, 0)], gaps=[1])


def picture(draw, view, *arguments):
    surface = pygame.Surface((view.width, view.height), depth=32)
    draw(surface, view, *arguments)
    return pygame.surfarray.array3d(surface).astype(int)


def colour_at(image, view, x, y):
    column, row = view.point(x, y)
    return image[int(column), int(row)]


def driven(genome, track, seconds=8):
    return ShownDrive.of(
        recorded(Champion("", DriveSpec(genome, track, Rules(time_limit=seconds))))
    )


def carried(genome, start, end, seconds=4):
    """Moved along a straight line, wherever its physics would have taken it."""
    hubs = np.linspace(start, end, seconds * FRAME_RATE + 1)
    frames = [appearance_of(genome).at_rest(hub=tuple(hub)) for hub in hubs]
    return ShownDrive("", genome, Trace(frames[0].bodies, np.array([f.poses for f in frames])))


@pytest.mark.parametrize("kind", EXTRA_NAMES)
def test_each_kind_of_part_is_drawn_in_detail_in_a_crowd_and_as_debris(kind):
    drive = carried(buggy_with(kind), (20, 2), (20, 2))
    (at,) = drive.trace.positions(BodyKind(kind))
    whole = drive.trace.frame_at(0)
    view = View(*whole.poses[at, :2], 50, *SIZE)
    frames = whole, whole._replace(lost=[at])
    detailed = [picture(draw_car, view, drive.appearance, frame) for frame in frames]
    sketched = [
        picture(draw_crowd, view, theme.WHITE, [(drive.appearance, frame, 1)]) for frame in frames
    ]
    broken = replace(drive, trace=replace(drive.trace, breaks={at: 1}))
    wrecked = [picture(draw_plain_world, view, FLAT, broken, time) for time in (0.3, 3.9)]
    for with_part, without in (detailed, sketched, wrecked):
        assert (with_part != without).any(axis=2).sum() > 100


@pytest.mark.parametrize("genome", [ONE_OF_EACH, AIRSHIP, RAFT, buggy_with("wing", "wing")])
def test_a_portrait_holds_the_whole_machine(genome):
    image = portrait(genome, (200, 200))
    drawn = image.get_bounding_rect()
    assert image.get_rect().inflate(-2, -2).contains(drawn)
    assert max(drawn.size) > 150


@given(
    genes=st.lists(gene_values, min_size=ROOMY.size, max_size=ROOMY.size),
    track=st.sampled_from([LAKE, GAP.with_zones([Water(5, 80, -3), Wind(0, 90, 25)])]),
    share=st.floats(0, 1),
    scale=st.sampled_from([0.2, 3, 30, 150]),
)
def test_any_machine_can_be_drawn_at_any_time_and_zoom(genes, track, share, scale):
    genome = Genome.of(ROOMY, genes, BUGGY.fitted_to(ROOMY).paint)
    drive = driven(genome, track, seconds=3)
    time = share * drive.trace.duration
    view = View(*drive.trace.at(time)[0, :2], scale, *SIZE)
    crowded = picture(draw_world, view, track, time, drive, [drive] * 5)
    assert (crowded != picture(draw_world, view, track, time)).any()


def test_a_propeller_blurs_while_it_turns():
    drive = driven(buggy_with("propeller"), FLAT, seconds=1)
    frame = drive.trace.frame_at(0.5)
    view = View(*frame.poses[0, :2], 50, *SIZE)
    still = picture(draw_car, view, drive.appearance, frame)
    turning = picture(draw_car, view, drive.appearance, frame, 255, 0.5, drive.spins(0.5))
    assert turning.any(axis=2).sum() > still.any(axis=2).sum() + 100


@pytest.mark.parametrize("draw", [draw_world, draw_plain_world])
def test_water_is_drawn_only_below_its_level_and_above_the_ground(draw):
    view = View(15, -2, 20, *SIZE)
    changes = abs(picture(draw, view, LAKE) - picture(draw, view, DRY))
    for wet in [(9, -2), (22, -4)]:
        assert colour_at(changes, view, *wet).sum() > 30
    for dry in [(18, -3), (4, -2), (9, -6), (12, -0.3), (19.3, -4.5)]:
        assert not colour_at(changes, view, *dry).any()


def test_water_stands_in_a_gap():
    view = View(40, -4, 20, *SIZE)
    flooded = GAP.with_zones([Water(5, 80, -3)])
    red, _, blue = colour_at(picture(draw_world, view, flooded), view, 40, -9)
    assert blue > red + 80
    levels = terrain_for(flooded).water_level(np.array([9, 11, 69, 71]))
    assert levels.tolist() == [-np.inf, -3, -3, -np.inf]


def test_a_car_under_water_is_tinted_and_still_seen():
    drive = carried(BUGGY, (11, -3), (11, -3))
    view = View(11, -3, 40, *SIZE)
    hub_in_air, hub_in_water, water = (
        colour_at(picture(draw_plain_world, view, *cast), view, 11.07, -3)
        for cast in [(DRY, drive), (LAKE, drive), (LAKE,)]
    )
    assert water[0] + 40 < hub_in_water[0] < hub_in_air[0] - 20


def test_a_car_that_drives_into_a_lake_splashes_and_bubbles():
    drive = driven(BUGGY, LAKE)
    terrain = terrain_for(LAKE)
    splash = splashes_between(terrain, drive.trace, 0, len(drive.trace.poses))[0]
    assert 6 < splash.x < 16
    view = View(11, -1, 20, *SIZE)

    def drawn_above_and_below(time):
        image = picture(Wake(terrain, drive.trace, time).draw, view)
        return image[:, :125].any(), image[:, 150:].any()

    assert drawn_above_and_below(splash.frame / FRAME_RATE - 0.3) == (False, False)
    assert drawn_above_and_below(splash.frame / FRAME_RATE + 0.3)[0]
    assert drawn_above_and_below(drive.outcome.time)[1]
    assert cause(drive) == CAUSES[Ending.SANK]


@pytest.mark.parametrize("draw", [draw_world, draw_plain_world])
@pytest.mark.parametrize("speed", [-10, 10])
def test_wind_is_seen_to_move_at_its_speed_and_only_in_its_zone(draw, speed):
    windy = FLAT.with_zones([Wind(20, 120, speed)])

    def wind_seen(x, time):
        view = View(x, 9, 20, *SIZE)
        cast = (time,) if draw is draw_world else (None, time)
        return (picture(draw, view, windy, *cast) != picture(draw, view, FLAT, *cast)).any(axis=2)

    before, after = wind_seen(70, 0), wind_seen(70, 0.1)
    shifts = range(-40, 41, 4)
    best = max(shifts, key=lambda shift: (np.roll(before, shift, axis=0) & after).sum())
    assert best == approx(0.1 * speed * 20, abs=4)
    assert not wind_seen(140, 0).any()


def test_the_gauge_and_the_map_show_the_zones():
    track = LAKE.with_zones([*LAKE.zones, Wind(30, 40, -10), Wind(40, 50, 5)])
    drive = carried(BUGGY, (25, 1), (55, 1), seconds=3)
    readings = [wind_reading(track, drive, time) for time in range(4)]
    assert readings == ["", "← Headwind 36 km/h", "Tailwind 18 km/h →", ""]
    strip = profile_image(track, 60, (300, 40))
    assert strip.get_at((55, 25))[:3] == theme.WATER
    arrows = strip.subsurface(0, 0, 300, 8).get_bounding_rect()
    assert (arrows.left, arrows.right) == approx((150, 250), abs=15)


@pytest.mark.parametrize(("zoom", "size"), [(1, (1280, 508)), (2, (300, 170))])
@pytest.mark.parametrize("genome", [AIRSHIP, buggy_with("wing")], ids=["airship", "aeroplane"])
@pytest.mark.parametrize("height", [18, -10])
def test_the_camera_keeps_a_flyer_its_balloons_and_the_rim_in_view(zoom, size, genome, height):
    drive = carried(genome, (12, 1), (60, height))
    camera = Camera(zoom)
    for time in np.arange(0, 4.01, 0.1):
        view = camera.follow(drive, GAP, time, size, 1 / 60)
        frame = drive.trace.frame_at(time)
        tops = [y + body.radius for body, (_, y, _) in frame.intact(BodyKind.BALLOON)]
        for y in [0, frame.poses[0, 1], *tops]:
            assert 0.1 * view.height < view.point(0, y)[1] < view.height


def test_the_finish_line_reaches_up_to_a_flyer():
    view = View(FLAT.length, 16, 20, *SIZE)
    flyer = carried(AIRSHIP, (0, 16), (0, 16))
    changes = picture(draw_world, view, FLAT, 0, flyer) != picture(draw_world, view, FLAT)
    assert changes[SIZE[0] // 2 + 2].any(axis=1).all()


def test_every_ending_has_a_colour_and_words():
    assert set(theme.ENDINGS) == set(Ending)
    assert set(CAUSES) == set(Ending) - {Ending.FINISHED}


def test_only_a_machine_with_nothing_to_drive_it_is_blamed_for_that():
    def why(*parts):
        drive = carried(buggy_with(*parts, wheels=False), (0, 1), (0, 1))
        return cause(replace(drive, outcome=Outcome(Ending.STALLED, 0, 4)))

    assert why() == "It has no wheels"
    assert why("float") == "It has no wheel or propeller to drive it"
    assert why("float", "propeller") == "It got stuck"
