"""A real Dask scheduler and workers, all on loopback."""

import socket
import subprocess
import sys
from contextlib import contextmanager

from tests.support.commands import environment, wait_for

LOOPBACK = "127.0.0.1"
SCHEDULER = """
import asyncio, sys, distributed
async def serve():
    async with distributed.Scheduler(
        host="127.0.0.1", port=int(sys.argv[1]), dashboard=False, dashboard_address="127.0.0.1:0"
    ) as scheduler:
        await scheduler.finished()
asyncio.run(serve())
"""
WORKER = """
import asyncio, sys, distributed, boxcar.version
boxcar.version.VERSION = sys.argv[3] or boxcar.version.VERSION
if sys.argv[2] == "foreign":
    import dataclasses, boxcar.physics.engine as engine, boxcar.physics.parts.wheel as wheel
    engine.THIS_ENGINE = dataclasses.replace(engine.THIS_ENGINE, platform="Other-cpu")
    wheel.TYRE_FRICTION *= 0.99
async def serve():
    async with distributed.Worker(
        sys.argv[1], name=sys.argv[2], nthreads=1, host="127.0.0.1",
        dashboard=False, dashboard_address="127.0.0.1:0",
    ) as worker:
        print("ready", flush=True)
        await worker.finished()
asyncio.run(serve())
"""


def free_port():
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


class LoopbackCluster:
    def __init__(self):
        port = free_port()
        self.address, self.processes = f"tcp://{LOOPBACK}:{port}", []
        self.scheduler = self._spawn(SCHEDULER, str(port))

        def is_listening():
            with socket.socket() as probe:
                return probe.connect_ex((LOOPBACK, port)) == 0

        wait_for(is_listening)

    def add_workers(self, *names, version=""):
        workers = [self._spawn(WORKER, self.address, name, version) for name in names]
        assert all(worker.stdout.readline() for worker in workers)
        return workers

    def _spawn(self, script, *args):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        command = [sys.executable, "-c", script, *args]
        self.processes.append(subprocess.Popen(command, env=environment(), **pipes))
        return self.processes[-1]


@contextmanager
def loopback_cluster():
    cluster = LoopbackCluster()
    try:
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.communicate()
