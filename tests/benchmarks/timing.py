"""Stopwatches."""

import json
import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

from tests.support import commands

# A child inherits its parent's peak memory, so a small go-between starts the command.
GO_BETWEEN = """
import json, os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
output = child.stdout.read()
_, status, usage = os.wait4(child.pid, 0)
assert status == 0, sys.argv
cpu = usage.ru_utime + usage.ru_stime
print(json.dumps([time.perf_counter() - began, cpu, usage.ru_maxrss / 1024, output]))
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: str

    @property
    def json(self):
        return json.loads(self.output)

    def __str__(self):
        return f"{self.wall:.2f} s, {self.megabytes:.0f} MB"


def cost(*args):
    """Of a whole boxcar process."""
    command = [sys.executable, "-c", GO_BETWEEN, *commands.BOXCAR, *map(str, args)]
    return Cost(*json.loads(subprocess.check_output(command, env=commands.environment())))


def seconds(action, repeats=1):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        action()
        times.append(time.perf_counter() - began)
    return median(times)


def script(source, *args, **env):
    """Runs Python, telling it the time of launch, and returns the JSON that it prints last."""
    command = [sys.executable, "-c", source, str(time.time()), *map(str, args)]
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(commands.ROOT)]))
    env = commands.environment(PYTHONPATH=path, **env)
    return json.loads(subprocess.check_output(command, env=env).splitlines()[-1])
