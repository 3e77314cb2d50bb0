"""Runs the real command line in real processes."""

import ctypes
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
BOXCAR = [sys.executable, "-m", "boxcar"]
# Checkpoints come far more often than usual, so that many kills land in the middle of one.
HASTY = """
from boxcar.cli.main import main
from boxcar.training import run
run.CHECKPOINT_SECONDS = 0.01
main()
"""
HASTY_BOXCAR = [sys.executable, "-c", HASTY]
SHORT = ("--length", "40", "--population", "8")


def environment(**extra):
    """With no display, unless one is given."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    return {key: value for key, value in os.environ.items() if key not in hidden} | extra


def obeying_permissions():
    """As `preexec_fn`: even root then meets the permissions of the files that it owns."""
    drop_capability, override, read_and_search = 24, 1, 2
    for capability in (override, read_and_search) if os.getuid() == 0 else ():
        assert ctypes.CDLL(None).prctl(drop_capability, capability, 0, 0, 0) == 0


def start(*args, env=None, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*BOXCAR, *map(str, args)], env=env or environment(), **pipes | options)


def run(*args, **options):
    with start(*args, **options) as process:
        out, err = process.communicate(timeout=300)
    return subprocess.CompletedProcess(args, process.returncode, out, err)


def succeed(*args, **options):
    result = run(*args, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def as_json(*args):
    return json.loads(succeed(*args, "--json"))


def refusal(*args, **options):
    """The one line with which the command exits 2."""
    result = run(*args, **options)
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    [line] = result.stderr.splitlines()
    return line


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return found


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def workers_of(process):
    found = []
    for child in descendants(process):
        with suppress(psutil.Error):
            found += [child] * ("popen_loky" in " ".join(child.cmdline()))
    return found


def all_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return wait_for(lambda: all(map(is_gone, processes)), 15)


def results(folder):
    """The files that must be identical however a run was carried out."""
    names = ("champion.json", "history.csv", "generations.jsonl")
    return {name: (Path(folder) / name).read_text() for name in names}
