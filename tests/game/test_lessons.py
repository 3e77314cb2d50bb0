from PIL import Image

from boxcar.storage.saves_folder import EXPORTS


def open_lesson(player, name):
    player.click("Lessons")
    player.click(name)
    return player.scene


def test_a_typed_phrase_is_solved_with_chosen_operators(player):
    scene = open_lesson(player, "phrase")
    player.click("New text")
    player.type("Olé")
    player.key("return")
    player.choose("Crossover", "one-point")
    player.click("Turbo")
    player.until(lambda: scene.lesson.solved)
    assert (scene.lesson.status(), scene.lesson.options.crossover) == ("Olé", "one-point")


def test_the_landscape_changes_and_pauses(player):
    scene = open_lesson(player, "landscape")
    player.choose("Map", "crowding")
    player.until(lambda: scene.lesson.generation > 3, 0.1)
    player.click("Pause")
    generation = scene.lesson.generation
    player.frames(5, 0.1)
    assert (scene.lesson.kind, scene.lesson.generation) == ("crowding", generation)


def test_a_click_breeds_a_face_and_it_can_be_saved(player):
    scene = open_lesson(player, "faces")
    player.click("Candidate 3")
    assert (scene.ballot.value.births, scene.ballot.value.candidates[3].score) == (1, 1)
    player.click("Save best")
    with Image.open(EXPORTS / "face.png") as face:
        assert face.size == (512, 512)


def test_a_dropped_image_is_copied(player):
    Image.new("RGB", (30, 20), "teal").save("teal.png")
    scene = open_lesson(player, "picture")
    player.drop("teal.png")
    player.until(lambda: scene.lesson.generation > 20)
    player.click("Save")
    assert scene.lesson.target.getpixel((9, 9)) == (0, 128, 128)
    assert (EXPORTS / "picture.png").exists()
