import pygame

import boxcar
from boxcar.expedition.files import stars_of
from boxcar.expedition.levels import new_level
from boxcar.expedition.words import parse_word
from boxcar.runs.opening import read_run
from tests.support.commands import results

SMALL = {"expedition": "test", "seed": 1, "population": 8, "workers": 1}


def travelling(player, **options):
    player.app.go.evolve(SMALL | {"from": ("classic",)} | options)
    scene = player.until_in("Expedition")
    player.until(lambda: scene.viewer.shown, 0)
    return scene


def at_the_card(player):
    player.until(lambda: player.scene.name == "LevelCard", 2)


def test_the_main_button_begins_todays_and_later_goes_on_with_it(player):
    folders = []
    for _ in range(2):
        player.click("Expedition")
        scene = player.until_in("Expedition")
        player.until(lambda: scene.viewer.shown, 0)  # noqa: B023
        folders.append(scene.run_record.folder.path)
        player.click("Back")
    assert (scene.expedition.progress.word, folders[0]) == (parse_word("today"), folders[1])
    assert scene.viewer.shown.number > 0
    player.click("New expedition")
    player.type("Zoë")
    player.key("return")
    assert player.until_in("Expedition").expedition.progress.word == "zoë"


def test_left_alone_it_plays_on_as_in_the_terminal(player):
    boxcar.evolve(**SMALL, founders=["classic"], generations=4, out="headless")
    scene = travelling(player, generations=4)
    assert len(scene.viewer.replay_view.drives) == 8
    at_the_card(player)
    assert (
        len(scene.run_record.history) == player.scene.visit.span.stop
    )  # the team may still change
    player.until(lambda: scene.training.reached_limit and player.scene is scene, 2)
    player.click("Back")
    scene.training.join()
    kept = (results(folder) for folder in (scene.run_record.folder.path, "headless"))
    assert len({files["generations.jsonl"] for files in kept}) == 1


def test_quitting_at_the_finish_line_between_levels_loses_no_star(player):
    scene = travelling(player)
    at_the_card(player)
    player.click("Drive it yourself")
    player.key("right", up=False)
    player.until(lambda: player.scene.drive and player.scene.drive.outcome, 0.1)
    player.post(pygame.QUIT)
    scene.training.join()
    path = scene.run_record.folder.path
    assert stars_of(path, read_run(path).expedition.progress, 1) == (True, True, True)


def test_the_player_steers(player):
    scene = travelling(player)
    at_the_card(player)
    player.click("Team")
    player.click("Winner 1")
    player.until(lambda: not scene.expedition.progress.line_up, 0)
    player.click("Back")
    player.click("Next level")
    player.until(lambda: scene.viewer.shown.level == 2, 0)
    rival = scene.viewer.replay_view.drives[-1]
    favoured = scene.viewer.individuals[rival].id
    scene.viewer.replay_view.on_pick(rival)
    player.click("Skip")
    player.until(
        lambda: any(car.parent == favoured for car in scene.viewer.individuals.values()), 0
    )
    player.click("Mutation: normal")
    player.until(lambda: scene.training.run.trainer.stage.settings.boldness == 2.5, 0.1)
    player.click("Leave this level")
    player.until(lambda: scene.viewer.shown.level == 3, 0)
    player.click("Map")
    assert [stars[0] for stars in player.scene.stars.values()] == [True, False, False]
    player.click("Level 2")
    player.click("Try again")
    player.until(lambda: scene.viewer.shown.level == 2, 0)
    assert scene.viewer.replay_view.track == new_level("test", 2).track


def test_a_design_is_sent_in_and_the_viewer_moves_on_to_its_generation(player):
    scene = travelling(player)
    player.click("Pause")
    player.click("Send a design")
    player.click("Colour 3")
    design = player.scene.car.genome.fitted_to(scene.steering.stage.settings.plan)
    player.click("Add to run")
    assert player.scene is scene
    player.until(lambda: scene.viewer.shown.number == 1, 0)
    assert design in [drive.genome for drive in scene.viewer.replay_view.drives]
