import copy
import pickle
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pytest import approx

import boxcar
from boxcar.model.outcome import Ending
from tests.support import commands
from tests.support.cars import with_measured

NAME = "boxcar.gym:BoxCar-v0"


def episode(env, seed, throttle):
    steps = [env.reset(seed=seed)]
    while not any(steps[-1][2:4]):
        steps.append(env.step(np.array([throttle(len(steps))], np.float32)))
    return steps


def test_gymnasium_finds_nothing_to_warn_of():
    with warnings.catch_warnings(), gymnasium.make(NAME) as env:
        warnings.simplefilter("error")
        check_env(env.unwrapped)


def test_a_seed_and_actions_repeat_an_episode_whose_return_is_its_score():
    with gymnasium.make(NAME) as env:
        first, other, again = (episode(env, seed, lambda n: 0.4 + n % 9 / 50) for seed in (1, 2, 1))
        drive = env.unwrapped.champion()
    assert np.array_equal([step[0] for step in first], [step[0] for step in again])
    assert first[0][1]["track"] != other[0][1]["track"]
    assert first[-1][2:] == (
        True,
        False,
        {"ending": "finished", "is_success": True, "time": drive.outcome.time},
    )
    assert sum(step[1] for step in first[1:]) == approx(drive.outcome.score())
    boxcar.save(drive, "episode.json")
    assert boxcar.drive("episode.json") == drive.outcome


def test_running_out_of_time_truncates_and_dropping_terminates():
    with gymnasium.make(NAME, rules=boxcar.Rules(time_limit=2)) as env:
        steps = episode(env, 1, lambda _: 0)
        assert (len(steps), steps[-1][2:4]) == (51, (False, True))
        with pytest.raises(boxcar.BoxCarError, match="throttle is one number"):
            episode(env, 1, lambda _: np.nan)
    with gymnasium.make(
        NAME, car="ice", track="stairs:1", rules=boxcar.Rules(cargo="barrel")
    ) as env:
        *_, terminated, truncated, info = episode(env, 1, lambda _: 1)[-1]
        assert (terminated, truncated, info["ending"]) == (True, False, "dropped")
        assert env.reset()[1] == {"track": "stairs:1"}


def test_the_vector_environments_agree():
    seen = []
    for mode, more in (("sync", {}), ("async", {"context": "spawn"})):
        envs = gymnasium.make_vec(NAME, 2, mode, more)
        envs.reset(seed=5)
        seen.append([envs.step(np.ones((2, 1), np.float32))[0] for _ in range(500)])
        envs.close()
    assert np.array_equal(*seen)


def test_pictures_move():
    with gymnasium.make(
        NAME, track=lambda rng: [(0, 0), (50, rng.random())], render_mode="rgb_array"
    ) as env:
        env.reset(seed=1)
        before = env.render()
        for _ in range(20):
            env.step([1.0])
        assert (before.shape, (before != env.render()).any()) == ((360, 640, 3), True)


def test_a_script_that_never_closes_it_exits_cleanly():
    script = f"import gymnasium; e = gymnasium.make({NAME!r}, render_mode='human'); e.reset()"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def driven(env, throttles):
    """What each step gave, in a form that can be compared."""
    steps = [env.step([throttle]) for throttle in throttles]
    return [(seen.tobytes(), *rest) for seen, *rest in steps]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("options", [{}, {"car": "classic", "track": "bridges"}])
def test_a_copy_goes_on_exactly_as_the_original(duplicate, options):
    throttles = np.random.default_rng(1).uniform(0.1, 0.8, 400)
    with gymnasium.make(NAME, **options) as env:
        env.reset(seed=3)
        driven(env, throttles[:131])
        with duplicate(env) as twin:
            assert driven(twin, throttles[131:]) == driven(env, throttles[131:])
            assert twin.unwrapped.champion().spec.pedals == env.unwrapped.champion().spec.pedals
            assert twin.reset()[1] == env.reset()[1]


def test_a_copy_draws_the_same_and_can_be_made_before_a_reset_or_after_closing():
    env = copy.deepcopy(gymnasium.make(NAME, render_mode="rgb_array"))
    env.reset(seed=1)
    env.render()
    driven(env, [0.5] * 10)
    with copy.deepcopy(env) as twin:
        assert np.array_equal(twin.render(), env.render())
    env.close()
    assert (
        copy.deepcopy(env).unwrapped.champion().spec.pedals == env.unwrapped.champion().spec.pedals
    )


def test_only_new_ground_is_rewarded():
    def there_and_back(step):
        return 0.4 if step < 100 else -0.4 if step < 200 else 0

    flat = boxcar.track([(0, 0), (100, 0)])
    with gymnasium.make(NAME, track=flat, rules=boxcar.Rules(time_limit=10)) as env:
        steps = episode(env, 1, there_and_back)[1:]
        outcome = env.unwrapped.champion().outcome
    rewards = [step[1] for step in steps]
    assert (outcome.ending, outcome.distance > 5) == ("out of time", True)
    assert rewards[150:-1] == [0] * 99
    assert -0.05 < rewards[-1] <= 0
    assert sum(rewards) == approx(outcome.score())


@pytest.mark.parametrize("steps", [0, 100])
def test_an_episode_cut_short_is_saved_as_stopped_and_repeats(steps):
    with gymnasium.make(NAME) as env:
        env.reset(seed=1)
        driven(env, [0.5] * steps)
        drive = env.unwrapped.champion()
    boxcar.save(drive, "episode.json")
    assert boxcar.load("episode.json").outcome.ending == "stopped"
    assert boxcar.drive("episode.json") == drive.outcome


def test_a_stopped_drive_that_was_saved_as_stalled_is_still_reproduced():
    with gymnasium.make(NAME) as env:
        env.reset(seed=1)
        driven(env, [0.5] * 100)
        drive = env.unwrapped.champion()
    stalled = drive.outcome._replace(ending=Ending.STALLED)
    boxcar.save(with_measured(drive, outcome=stalled), "old.json")
    assert commands.as_json("drive", "old.json")["reproduced"]
    assert not drive.outcome.repeats(stalled._replace(distance=1))
    assert not drive.outcome.repeats(stalled._replace(ending=Ending.FINISHED))


SHUTTING_PYGAME_DOWN = f"""
import gymnasium
pictures, window = (gymnasium.make({NAME!r}, render_mode=mode) for mode in ("rgb_array", "human"))
pictures.reset(seed=1)
window.reset(seed=1)
import pygame
from boxcar.render.fonts import needs_system_font
for letter, starts_again in (("é", False), ("ø", True), ("ü", False)):
    assert not needs_system_font(letter)
    pygame.display.quit()  # as Gymnasium's own environments do when they close
    pygame.quit()
    if starts_again:
        pygame.display.init()
        pygame.font.init()
        other = pygame.display.set_mode((64, 64))
    for _ in range(20):
        pictures.step([1.0])
    window.step([1.0])
    assert pictures.render().shape == (360, 640, 3)
    if starts_again:
        assert (other.size, other.get_at((9, 9))[:3]) == ((64, 64), (0, 0, 0))
pygame.quit()
window.close()
"""


def test_drawing_goes_on_after_another_environment_has_shut_pygame_down():
    script = SHUTTING_PYGAME_DOWN.encode()
    result = subprocess.run([sys.executable, "-"], input=script, capture_output=True)
    assert (result.returncode, result.stderr.decode()) == (0, "")


def test_a_keyword_changes_one_rule_and_keeps_the_crate():
    env = gymnasium.make("boxcar.gym:BoxCar-v0", gravity=5)
    env.reset(seed=1)
    env.step([1.0])
    assert env.unwrapped.champion().rules == boxcar.Rules(gravity=5, cargo="crate")
