"""Parts, water and wind in the window."""

import math
from pathlib import Path

import pytest
from pytest import approx

import boxcar
from boxcar.game.scenes import leaderboards, title_screen
from boxcar.game.scenes.race import race
from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.car.parts.wing import Wing
from boxcar.model.track.track import Track
from boxcar.model.track.zones import Water, Wind
from boxcar.storage import saves_folder
from tests.support.machines import AEROPLANE, AIRSHIP, BOAT, ONE_OF_EACH, RAFT

SMALL_RUN = {"length": 30, "population": 8, "seed": 1, "workers": 1}
DIP = Track.of("dip", [(0, 0), (6, 0), (10, -4), (20, -4), (24, 0), (36, 0)])


def newest_cars(player, scene):
    """Those of the first generation that is driven with the player's latest changes."""

    def is_in_force():
        shown = scene.viewer.shown
        return shown and scene.run_record.stage_in(shown.number) == scene.steering.stage

    player.until(is_in_force)
    return [entry.car.genome for entry in scene.training.fields[scene.viewer.shown.number]]


def kinds_of(genomes):
    return {kind for genome in genomes for kind in genome.extra_kinds}


def test_a_few_clicks_make_a_boat(player):
    player.click("Garage")
    scene = player.scene
    player.pick_track("Lake")
    player.until_idle()
    assert scene.replay_view.followed.outcome.ending == "sank"
    for kind in ("float", "float", "propeller"):
        player.click(f"Add a {kind}")
    player.until(lambda: scene.replay_view.followed.genome == BOAT)
    assert scene.replay_view.followed.outcome.finished


def test_new_parts_land_where_they_make_an_aeroplane_and_an_airship():
    assert boxcar.drive(AEROPLANE, "chasm").finished
    assert boxcar.drive(AIRSHIP, "cliff").finished


def test_each_part_is_turned_sized_and_moved_by_its_own_handles(player):
    player.click("Garage")
    scene, place = player.scene, player.scene.car_editor.place

    def only(kind):
        [part] = scene.car.design.parts_of(kind)
        return part

    player.click("Add a wing")
    x, y = only(Wing).centre
    player.drag("Turn 8", place((x + 1, y + 1)))
    player.drag("Size 8", place((x - 0.8, y)))
    assert (only(Wing).angle, only(Wing).size) == approx((math.pi / 4, 0.8), abs=0.02)
    tail = scene.car.design.vertices[4]
    player.drag(place((x + 0.3, y + 0.3)), place((tail[0] + 0.3, tail[1] + 0.3)))
    assert (only(Wing).vertex, only(Wing).angle) == approx((4, math.pi / 4), abs=0.02)

    player.click("Add a propeller")
    x, y = scene.car.design.vertices[only(Propeller).vertex]
    player.drag("Turn 9", place((x, y + 1)))
    assert only(Propeller).angle == approx(math.pi / 2, abs=0.02)
    player.click("Remove")
    assert scene.car.genome.extra_kinds == {"wing"}

    player.click("Add a balloon")
    assert player.offered["Board"].contains(player.offered["Size 9"])
    x, y = only(Balloon).centre
    player.drag("Size 9", place((x, y + 0.7)))
    assert only(Balloon).size == approx(0.7, abs=0.02)
    for _ in range(5):
        player.key("f")
    assert len(scene.car.design.parts) == 2 + 5


def test_drawing_moving_and_erasing_water_and_wind(player):
    player.app.go.track_editor(DIP)
    player.frames()
    scene, place = player.scene, player.scene.place

    def zones():
        return scene.track.value.zones

    def measures(zone):
        own = zone.level if isinstance(zone, Water) else zone.speed
        return approx((zone.left, zone.right, own), abs=0.1)

    player.click("Water")
    player.click(place((15, 2)))
    assert (zones(), "spill" in player.app.notices.text) == ((), True)
    player.drag(place((26, -2)), place((33, -2)))
    assert (zones(), "under the ground" in player.app.notices.text) == ((), True)
    player.click(place((15, -1)))
    assert measures(zones()[0]) == (7, 23, -1)
    player.drag(place((15, -1)), place((15, -2)))
    player.drag("Water at 7 m: right", place((22, -2)))
    assert measures(zones()[0]) == (7, 22, -2)

    player.click("Wind")
    player.drag(place((30, 6)), place((16, 6)))
    assert measures(zones()[1]) == (16, 30, -8)
    x, y = player.spot("Wind at 16 m: speed")
    player.drag((x, y), (x + 100, y))
    assert measures(zones()[1]) == (16, 30, 12)
    player.drag(place((5, 6)), place((20, 6)))
    assert (len(zones()), "overlaps" in player.app.notices.text) == (2, True)

    player.click("Erase")
    player.click(place((15, -2)))
    assert [type(zone) for zone in zones()] == [Wind]
    player.key("ctrl+z")
    drawn = zones()
    player.click("Evolve on it")
    stage = player.until_in("Evolution").steering.stage
    assert (stage.home.zones, stage.settings.parts) == (drawn, "float,propeller")


def test_an_edited_family_keeps_its_parts(player):
    player.app.go.track_editor(boxcar.track("cliff"))
    player.frames()
    player.drag(player.scene.place((1, 1)), player.scene.place((3, 1)))
    assert (player.scene.track.value.family, player.scene.parts) == ("", {"propeller", "balloon"})


def test_a_run_gains_and_loses_parts(player):
    player.app.go.evolve(SMALL_RUN)
    scene = player.until_in("Evolution")
    player.pick_track("Lake", "Wing", "Propeller")
    assert scene.steering.stage.settings.parts == "float,wing"
    assert "cars may have floats and wings" in player.app.notices.text
    assert kinds_of(newest_cars(player, scene)) <= {"float", "wing"}
    player.pick_track("Hills")
    assert scene.steering.stage.settings.parts == "float,wing"
    player.click("Settings")
    player.click("Float")
    player.click("Wing")
    assert {car.plan.name for car in newest_cars(player, scene)} == {"wheels-4"}


@pytest.mark.parametrize("run", [SMALL_RUN, {"expedition": "oak", "population": 8, "workers": 1}])
def test_a_design_brings_its_parts_to_a_run(player, run):
    player.app.go.evolve(run)
    player.until(lambda: hasattr(player.scene, "steering"))
    scene = player.scene
    assert scene.steering.stage.settings.parts == "none"
    player.app.go.garage()
    player.frames()
    player.click("Add a wing")
    design = player.scene.car.genome
    player.click("Add to run")
    assert "cars may have wings" in player.app.notices.text

    def has_joined():
        fields = list(scene.training.fields.values())
        return any(entry.car.genome == design for field in fields for entry in field)

    player.until(has_joined)


def test_a_machine_is_evolved_sorted_by_kind_and_inspected(player):
    player.app.go.garage(boxcar.champion(ONE_OF_EACH, boxcar.track("lake", length=30)))
    player.frames()
    player.click("Evolve it")
    scene = player.until_in("Evolution")
    assert ONE_OF_EACH in newest_cars(player, scene)
    player.click("Settings")
    player.choose("Search", "map-elites")
    player.until(lambda: scene.training.elites)
    player.frames()
    player.click("Kinds")
    assert kinds_of(elite.genome for elite in player.scene.cells.values())
    player.click("Back")
    player.click("Inspect")
    player.until_idle()
    assert player.scene.line


def test_breeding_with_the_parts_that_the_track_needs(player):
    player.click("Breed")
    scene = player.scene

    def bodies():
        return [candidate.body for candidate in scene.ballot.value.candidates]

    player.click("Vote up 0")
    liked = boxcar.design(bodies()[0])
    player.pick_track("Lake")
    assert boxcar.design(bodies()[0]).vertices == liked.vertices
    assert all(body.extra_kinds for body in bodies()[1:])
    for _ in range(12):
        player.click("Candidate 1")
    assert kinds_of(bodies()) <= {"float", "propeller"}
    favourite = bodies()[1]
    player.pick_track("Hills")
    assert kinds_of(bodies()) == set()
    assert boxcar.load(saves_folder.saved()[0]).genome == favourite


def test_the_throttle_works_a_propeller(player):
    player.app.go.race(boxcar.champion(RAFT, "lake"))
    scene = player.scene
    player.until(lambda: scene.drive)
    player.key("right", up=False)
    player.until(lambda: scene.drive.time > 4, elapsed=0.2)
    assert scene.drive.simulation.observe().distance > scene.car.track.start + 2


def test_a_race_on_a_lake_brings_the_shipped_boat(player, monkeypatch):
    boxcar.save(boxcar.champion(BOAT, "lake"), "lake.json")
    champions = saves_folder.shipped() | {"lake": Path("lake.json")}
    monkeypatch.setattr(race, "shipped", lambda: champions)
    player.click("Race")
    classic = player.scene.car.genome
    player.pick_track("Ice")
    assert player.scene.car.genome == classic
    player.pick_track("Lake")
    assert player.scene.car.genome == BOAT


def test_the_title_and_the_rankings_show_a_machine_without_wheels(player, monkeypatch):
    path = saves_folder.keep(boxcar.champion(RAFT, "lake", name="Raft"))
    monkeypatch.setattr(title_screen, "shipped", lambda: {"lake": path})
    player.app.replace(title_screen.TitleScreen(player.app))
    player.until(lambda: player.scene.replay_view.followed)
    assert player.scene.replay_view.followed.genome == RAFT
    monkeypatch.setattr(leaderboards, "all_champion_files", lambda: [path])
    player.click("Gallery")
    player.click("Rankings")
    player.until(lambda: player.scene.board)
    assert [placing.name for placing in player.scene.board.placings] == ["Raft"]
