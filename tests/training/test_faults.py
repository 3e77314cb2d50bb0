"""Whatever happens to the process or the disk, the run goes on to the same result."""

import os
import resource
import signal
from pathlib import Path

import pytest

from tests.support import commands
from tests.support.commands import SHORT, all_gone, descendants, refusal, results, wait_for

GENERATIONS = 60
TRAIN = ("train", *SHORT, "--seed", 5, "--generations", GENERATIONS)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("expected")
    commands.succeed(*TRAIN, "--workers", 1, "--out", folder)
    return results(folder)


def training(*args, **options):
    process = commands.start(*(args or (*TRAIN, "--out", "run")), "--workers", 2, **options)
    assert any("generation" in line for line in process.stderr)
    return process


def resumed():
    commands.succeed("train", "--resume", "run", "--workers", 1)
    return results("run")


def test_two_workers_give_what_one_does(expected):
    commands.succeed(*TRAIN, "--workers", 2, "--out", "run")
    assert results("run") == expected


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_saves_and_stops(number, code, expected):
    with training(start_new_session=True) as process:
        children = descendants(process)
        os.killpg(process.pid, number)
        complaints = process.communicate()[1]
    assert process.returncode == code
    assert complaints.splitlines()[-1].endswith("boxcar train --resume run")
    assert "Traceback" not in complaints
    assert all_gone(children)
    assert resumed() == expected


def test_killed_again_and_again(expected, monkeypatch):
    monkeypatch.setattr(commands, "BOXCAR", commands.HASTY_BOXCAR)
    resume, log = (
        ("train", "--resume", "run", "--generations", GENERATIONS),
        Path("run/history.csv"),
    )
    for rows in (3, 12, 25):
        with training(*resume * log.exists()) as process:
            children = descendants(process)
            wait_for(lambda: log.read_text().count("\n") > rows)  # noqa: B023
            process.kill()
        assert all_gone(children)
    commands.succeed(*resume, "--workers", 1)
    assert results("run") == expected


def test_a_killed_worker_is_replaced(expected):
    with training() as process:
        commands.workers_of(process)[0].kill()
        complaints = process.communicate()[1]
    assert (process.returncode, "Traceback" in complaints) == (0, False)
    assert results("run") == expected


def test_a_closed_pipe_stops_nothing(expected):
    with training() as process:
        process.stdout.close()
        process.stderr.close()
    assert process.returncode == 0
    assert results("run") == expected


def test_a_full_disk(expected):
    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    result = commands.run(*TRAIN, "--workers", 1, "--out", "run", preexec_fn=fill_up)
    assert result.returncode == 2
    assert "free some disk space" in result.stderr.splitlines()[-1]
    assert resumed() == expected


def test_a_folder_that_cannot_be_written():
    Path("file").touch()
    assert "cannot create file/run" in refusal(*TRAIN, "--out", "file/run")


def test_two_trainers_cannot_share_a_folder():
    with training("train", *SHORT, "--out", "run") as process:
        try:
            assert "in use" in refusal("train", "--resume", "run")
        finally:
            process.terminate()
            process.communicate()


def stopped_midway():
    commands.succeed(*TRAIN[:-1], 5, "--workers", 1, "--out", "run")
    commands.succeed("train", "--resume", "run", "--generations", 10, "--workers", 1)
    return Path("run/checkpoint.json")


@pytest.mark.parametrize(
    "harm", [lambda text: text[:900], lambda text: text.replace('"drives":', '"drives":1')]
)
def test_a_damaged_checkpoint_falls_back_on_the_one_before(harm, expected):
    newest = stopped_midway()
    newest.write_text(harm(newest.read_text()))
    result = commands.run("train", "--resume", "run", "--generations", GENERATIONS, "--workers", 1)
    assert "checkpoint before the newest" in result.stderr
    assert results("run") == expected


def test_a_newer_or_ruined_run_is_refused_and_left_alone():
    newest = stopped_midway()
    newest.write_text(newest.read_text().replace('"format": 3', '"format": 4', 1))
    before = results("run"), newest.read_text()
    assert "newer BoxCar" in refusal("train", "--resume", "run")
    assert "already holds a run" in refusal(*TRAIN, "--out", "run")
    assert (results("run"), newest.read_text()) == before
    for path in Path("run").glob("checkpoint*"):
        path.write_text("")
    assert "--from run/champion.json" in refusal("train", "--resume", "run")


def test_checkpoints_are_written_as_it_goes():
    with training("train", *SHORT, "--out", "run") as process:
        wait_for(Path("run/champion.json").exists)
        process.kill()
    assert commands.as_json("drive", "run")["reproduced"]


def test_ctrl_c_while_the_workers_are_still_starting():
    with commands.start(*TRAIN, "--workers", 2, start_new_session=True) as process:
        assert process.stderr.readline().startswith("Seed")
        os.killpg(process.pid, signal.SIGINT)
        complaints = process.communicate()[1]
    assert (process.returncode, "Traceback" in complaints) == (130, False)
