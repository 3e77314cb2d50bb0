"""Checks training on Windows, or under Wine: PYTHON tests/benchmarks/windows.py

Run it with a Windows Python that has BoxCar installed. The README beside this file says how to make
one under Wine. It prints a line for each check, and stops at the first that fails.
"""

import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import psutil

BOXCAR = [sys.executable, "-m", "boxcar"]
TRAIN = ["train", "--length", "60", "--seed", "5", "--workers", "2", "--generations", "100"]
RESULTS = "champion.json", "history.csv", "generations.jsonl"
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def start(*args, **options):
    return subprocess.Popen([*BOXCAR, *args], **PIPES, **options)


def finish(process, status=0):
    out, err = (text.decode("cp1252") for text in process.communicate(timeout=600))
    assert (process.returncode, "Traceback" in err) == (status, False), err
    return out, err


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def results(folder):
    return [Path(folder, name).read_bytes() for name in RESULTS]


def train_and_the_printed_command():
    command = finish(start(*TRAIN, "--out", "my run, whole"))[0].splitlines()[-1]
    Path("watch.bat").write_text(f"{command.removeprefix('Watch it: ')} --export a.png\n")
    subprocess.run(["cmd", "/c", "watch.bat"], check=True, **PIPES)
    assert Path("a.png").exists()


def the_recorded_command():
    finish(start("train", "--track", "ice:a b,length=30", "--generations", "2", "--out", "first"))
    command = json.loads(Path("first/champion.json").read_text())["origin"]["command"]
    Path("again.bat").write_text(f"{sys.executable} -m {command} --out again\n")
    subprocess.run(["cmd", "/c", "again.bat"], check=True, **PIPES)
    assert results("again") == results("first")


def kill_and_resume():
    process = start(*TRAIN, "--out", "killed")
    wait_for(Path("killed/champion.json").exists)
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    assert len(children) >= 2
    wait_for(lambda: not any(child.is_running() for child in children), 15)
    finish(start("train", "--resume", "killed", "--workers", "1"))
    assert results("killed") == results("my run, whole")


def a_held_table_and_readers_of_the_live_run():
    process = start(*TRAIN, "--out", "held")
    wait_for(Path("held/champion.json").exists)
    with Path("held/history.csv").open():
        report = start("report", "held", "--out", "live.html")
        while process.poll() is None:
            with Path("held/checkpoint.json").open():
                time.sleep(0.05)
            time.sleep(0.05)
        assert "history.csv is open in another program" in finish(process)[1]
    finish(report)
    assert Path("held/history-latest.csv").read_bytes() == results("my run, whole")[1]


def low_priority():
    from boxcar.parallel.workers import Workers

    workers = Workers(1, low_priority=True)
    priority = psutil.Process(workers.submit(os.getpid).result()).nice()
    workers.close()
    assert priority == psutil.BELOW_NORMAL_PRIORITY_CLASS, priority


def ctrl_c_while_the_workers_start():
    """From a console of its own, since Ctrl-C goes to every process on one."""
    command = [sys.executable, __file__, "press-ctrl-c"]
    result = subprocess.run(command, creationflags=subprocess.CREATE_NEW_CONSOLE, **PIPES)
    assert result.returncode == 0, result.stderr.decode("cp1252")


def press_ctrl_c():
    console = ctypes.windll.kernel32
    console.SetConsoleCtrlHandler(None, False)
    process = start(*TRAIN, "--out", "stopped")
    assert process.stderr.readline().startswith(b"Seed")
    console.SetConsoleCtrlHandler(None, True)
    console.GenerateConsoleCtrlEvent(0, 0)
    assert "Stopped and saved" in finish(process, 130)[1]


def piped_output_in_another_code_page():
    out, _ = finish(start("train", "--help", env=os.environ | {"PYTHONIOENCODING": "cp1251"}))
    assert "m/s2" in out


CHECKS = (
    train_and_the_printed_command,
    the_recorded_command,
    kill_and_resume,
    a_held_table_and_readers_of_the_live_run,
    low_priority,
    piped_output_in_another_code_page,
    ctrl_c_while_the_workers_start,
)

if __name__ == "__main__" and sys.argv[1:]:
    press_ctrl_c()
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        for check in CHECKS:
            check()
            print("ok:", check.__name__.replace("_", " "), flush=True)
