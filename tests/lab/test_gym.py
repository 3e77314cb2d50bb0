import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pytest import approx

import boxcar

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
