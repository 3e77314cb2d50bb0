import json
import threading
from pathlib import Path

import pygame
import pytest

import boxcar
from boxcar.errors import BoxCarError
from boxcar.game.scenes.run_panels.captions import title_of
from boxcar.runs.opening import read_run
from boxcar.storage import saves_folder
from boxcar.training.trainer import Trainer
from tests.support.commands import results

SMALL = {"length": 40, "population": 8, "seed": 5, "workers": 1}


def watching(player, **options):
    player.app.go.evolve(SMALL | options)
    scene = player.until_in("Evolution")
    player.until(lambda: scene.viewer.shown)
    return scene


def closed(player, scene):
    player.click("Back")
    scene.training.join()
    return scene.run_record.folder.path


def test_the_first_click_leads_to_cars_evolving(player):
    player.click("Evolve")
    scene = player.until_in("Evolution")
    player.until(lambda: scene.viewer.shown and scene.viewer.shown.number == 1, elapsed=1)
    assert read_run(closed(player, scene)).history[1] == scene.viewer.shown


def test_however_it_is_watched_the_run_equals_a_headless_one(player, monkeypatch):
    # On a busy machine, closing would skip the champion's check.
    monkeypatch.setattr("boxcar.game.background.training_thread.CLOSING_CHECK_SECONDS", 60)
    boxcar.evolve(**SMALL, generations=8, out="headless")
    boxcar.evolve(**SMALL, generations=2, out="replays/runs/begun")
    player.app.go.evolve({"generations": 8, "workers": 2}, Path("replays/runs/begun"))
    scene = player.until_in("Evolution")
    for control in ("Skip", "Speed 1×", "Race all", "Pause", "Play", "Turbo"):
        player.until(lambda: scene.viewer.shown)
        player.click(control)
    player.until(lambda: scene.training.reached_limit)
    assert results(closed(player, scene)) == results("headless")


def test_training_waits_for_the_viewer_unless_in_turbo(player):
    scene = watching(player)
    player.key("space")
    player.until(lambda: len(scene.run_record.history) == 2)
    player.frames(30, 1)
    assert (len(scene.run_record.history), scene.viewer.shown.number) == (2, 0)
    player.key("space")
    player.key("t")
    player.until(lambda: len(scene.run_record.history) > 12 and scene.viewer.shown.number > 2, 1)
    assert scene.viewer.replay_view.followed.genome == scene.viewer.shown.champion
    assert title_of(scene.viewer) == f"Generation {scene.viewer.shown.number}"
    player.click("Chart", across=0)
    player.until(lambda: scene.viewer.shown.number == 0, 0)
    assert not scene.feed.turbo
    assert scene.viewer.replay_view.followed.outcome == scene.viewer.shown.outcome


def test_the_whole_generation_races_and_any_car_can_be_followed_inspected_and_saved(player):
    scene = watching(player)
    player.key("n")
    player.until(
        lambda: len(scene.viewer.replay_view.drives) == 8 and scene.viewer.shown.number == 1, 0
    )
    player.key("space")
    player.click("Timeline", across=0.95)
    player.frames(2, 0.3)
    scene.viewer.replay_view.playback.duration = 60  # the best car need not be the last to stop
    scene.viewer.replay_view.playback.seek(59)
    player.frames(2, 0.3)
    player.click("Place 8")
    followed = scene.viewer.replay_view.followed
    assert followed.outcome.distance == min(
        drive.outcome.distance for drive in scene.viewer.replay_view.drives
    )
    player.key("s")
    player.until(saves_folder.saved)
    player.key("c")
    for kept in (boxcar.load(saves_folder.saved()[0]), boxcar.load(pygame.scrap.get_text())):
        assert (kept.genome, kept.nudge != 0) == (followed.genome, True)
        assert kept.outcome[:3] == boxcar.drive(kept)[:3] == followed.outcome[:3]
    player.key("i")
    player.until_idle()
    assert player.scene.individual.genome == followed.genome
    player.click("Born 0")
    assert player.scene.car.genome == player.scene.line[0].genome


def test_settings_apply_from_the_next_generation_and_are_kept(player):
    scene = watching(player)
    player.click("Settings")
    player.choose("Selection", "rank")
    player.click("Elites", across=0.5)  # on the slider's track, not its knob
    player.pick_track("Ice", Gravity="mars", Cargo="crate", Cars="breakable")
    player.until(
        lambda: (
            scene.viewer.replay_view.track.family == "ice"
            and scene.run_record.stage_in(scene.viewer.shown.number) == scene.steering.stage
        )
    )
    run_record = read_run(closed(player, scene))
    first, last = (
        run_record.stage_in(0).settings,
        run_record.stage_in(scene.viewer.shown.number).settings,
    )
    assert (first.search, first.rules.gravity) == ("dependable", 9.81)
    assert (last.search, last.selection, last.rules.gravity) == ("ga", "rank", 3.71)
    assert (last.elites, last.rules.cargo, last.rules.breakable) == (5, "crate", True)
    assert run_record.comparable_span(scene.viewer.shown.number).start > 0


def test_map_elites_has_a_grid_to_browse(player):
    watching(player, search="map-elites")
    player.click("Kinds")
    elites = [genome for genome, _ in player.scene.cells.values()]
    player.click(player.app.ui.shown.zones[-1].name)
    assert player.until_in("Replay").cars[0].genome in elites


def test_a_design_drops_into_the_running_evolution(player):
    scene = watching(player)
    player.click("Inspect")
    player.click("Garage")
    player.click("Colour 3")
    design = player.scene.car.genome
    player.click("Add to run")
    assert player.scene is scene
    player.until(
        lambda: any(e.car.genome == design for f in scene.training.fields.values() for e in f)
    )


def test_the_garage_offers_the_run_only_while_it_is_live(player):
    closed(player, watching(player))
    player.click("Garage")
    assert "Evolve it" in player.offered
    assert "Add to run" not in player.offered


def test_a_request_is_answered_on_the_main_thread_and_a_refusal_is_shown(player):
    def refuse(run):
        raise BoxCarError("not this one")

    def note(acting_thread):
        answers.append((acting_thread, threading.current_thread()))

    answers = []
    scene = watching(player)
    scene.training.request(refuse, then=note)
    scene.training.request(lambda run: threading.current_thread(), then=note)
    player.until(lambda: answers, 0)
    [(acting_thread, answering_thread)] = answers
    assert acting_thread is not threading.main_thread()
    assert answering_thread is threading.main_thread()
    assert "not this one" in player.app.notices.text.lower()


def test_closing_the_window_keeps_the_run(player):
    scene = watching(player)
    player.post(pygame.QUIT)
    scene.training.join()
    assert not player.app.running
    assert (
        boxcar.evolve(resume=scene.run_record.folder.path, generations=3, workers=1).history[0]
        == scene.viewer.shown
    )


def test_a_run_that_cannot_open_says_why(player):
    player.app.go.evolve({}, Path("nowhere"))
    player.until(lambda: "holds no run" in player.app.notices.text)
    assert len(player.app.scenes) == 1


@pytest.mark.parametrize("size", [(960, 540), (2560, 1440), (1000, 1000), (2400, 700)])
def test_controls_stay_inside_the_window_and_apart_at_any_size(player, size):
    def check():
        ui = player.app.ui
        areas = [pygame.FRect(key[1]) for key in ui.shown.widgets]
        assert areas
        assert all(ui.canvas.area.contains(area) for area in areas)
        assert all(len(area.collidelistall(areas)) == 1 for area in areas)

    player.app.window.size = size
    player.frames()
    assert player.app.ui.size == size
    for place in ("Breed", "Garage", "Race", "Track editor", "Gallery", "Lessons"):
        player.click(place)
        check()
        player.click("Back")
    watching(player)
    for control in ("Settings", "Track"):
        player.click(control)
        check()


def test_any_failure_of_the_training_thread_is_shown(player, monkeypatch):
    monkeypatch.setattr(Trainer, "step", lambda *_: 1 / 0)
    player.app.go.evolve(SMALL)
    player.until(lambda: "unexpected ZeroDivisionError" in player.app.notices.text)


def test_a_replay_steps_over_a_damaged_generation_and_marks_another_drive(player):
    boxcar.evolve(**SMALL, generations=3, out="run")
    log = Path("run/generations.jsonl")
    first, _, last = log.read_text().splitlines()
    entry = json.loads(last)
    entry["generation"]["outcome"][2] += 1
    log.write_text(f"{first}\nlost\n{json.dumps(entry)}\n")
    player.drop("run")
    scene = player.until_in("RunReplay")
    player.until(lambda: scene.viewer.shown, 0)
    assert (
        "damaged at generation 1" in player.app.notices.text,
        scene.viewer.replay_view.followed.caveat,
    ) == (
        True,
        "",
    )
    player.click("Skip")
    player.until(lambda: scene.viewer.shown.number == 2, 0)
    assert "Not the recorded drive" in scene.viewer.replay_view.followed.caveat
    player.click("Previous")
    player.until(lambda: scene.viewer.shown.number == 0, 0)


def test_a_beaten_track_offers_a_harder_one_and_continue_goes_on_with_the_run(player):
    scene = watching(player, difficulty=0.3, **{"from": ("classic",)})
    player.until(lambda: "Beaten! Try a harder track" in player.offered, 0)
    player.click("Beaten! Try a harder track")
    player.until(lambda: scene.viewer.replay_view.track.recipe.difficulty == 0.45, 0.1)
    path = closed(player, scene)
    player.click("Continue")
    again = player.until_in("Evolution")
    assert (again.run_record.folder.path, again.steering.stage.home) == (
        path,
        scene.steering.stage.home,
    )


def test_the_wheel_zooms_the_stage_and_scrolls_the_standings(player):
    def stage():
        return pygame.image.tobytes(
            player.app.window.get_surface().subsurface(0, 200, 900, 300), "RGB"
        )

    watching(player, population=30)
    player.key("space")
    player.frames(40, 0.5)
    before = stage()
    for target, changes in (("Place 3", False), ("Stage", True)):
        player.move(target)
        player.post(pygame.MOUSEWHEEL, x=0, y=-3)
        assert (stage() != before, "Place 1" in player.offered) == (changes, False)
