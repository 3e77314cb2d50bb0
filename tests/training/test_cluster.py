import signal

import psutil
import pytest

import boxcar
from boxcar.parallel.cluster import Cluster
from boxcar.parallel.evaluator import Evaluator
from tests.support import commands
from tests.support.cluster import LOOPBACK, free_port, loopback_cluster
from tests.support.commands import refusal, results

TRAIN = ("train", "--length", 40, "--seed", 5, "--generations", 15, "--workers", 1)


def training(cluster, out):
    process = commands.start(*TRAIN, "--cluster", cluster.address, "--out", out)
    assert any("generation" in line for line in process.stderr)
    return process


def test_a_cluster_from_start_to_finish():
    commands.succeed(*TRAIN, "--out", "local")
    with loopback_cluster() as cluster:
        assert "has no workers" in refusal(*TRAIN, "--cluster", cluster.address)
        doomed, _ = cluster.add_workers("doomed", "steady")
        with training(cluster, "remote") as process:
            sockets = psutil.Process(process.pid).net_connections()
            doomed.kill()
            complaints = process.communicate()[1]
        assert process.returncode == 0, complaints
        assert results("remote") == results("local")
        assert {socket.status for socket in sockets} == {"ESTABLISHED"}

        with boxcar.Simulator(1, cluster.address) as simulator:
            assert simulator.drive(["ice"]) == [boxcar.drive("ice")]
        compare = ("compare", "random", "--seeds", 2, "--drives", 40, "--length", 20)
        remote = commands.as_json(*compare, "--cluster", cluster.address)
        assert remote["results"] == commands.as_json(*compare, "--workers", 1)["results"]

        [outdated] = cluster.add_workers("attic", version="0.1")
        assert "worker attic has boxcar 0.1" in refusal(*TRAIN, "--cluster", cluster.address)
        outdated.kill()

        with training(cluster, "orphan") as process:
            cluster.scheduler.kill()
            complaints = process.communicate(timeout=60)[1]
        assert (process.returncode, "Traceback" in complaints) == (2, False), complaints
    commands.succeed("train", "--resume", "orphan", "--workers", 1)
    assert results("orphan") == results("local")


def test_an_unreachable_scheduler():
    address = f"tcp://{LOOPBACK}:{free_port()}"
    assert f"no Dask scheduler answers at {address}" in refusal(*TRAIN, "--cluster", address)


def test_a_scheduler_that_stops_answering(monkeypatch):
    with loopback_cluster() as cluster:
        cluster.add_workers("steady")
        with training(cluster, "run") as process, boxcar.Simulator(1, cluster.address) as simulator:
            cluster.scheduler.send_signal(signal.SIGSTOP)
            monkeypatch.setattr("boxcar.parallel.cluster.PATIENCE_SECONDS", 3)
            with pytest.raises(boxcar.BoxCarError, match="stopped answering"):
                simulator.drive(["ice"])
            process.send_signal(signal.SIGINT)
            try:
                complaints = process.communicate(timeout=30)[1]
            finally:
                process.kill()
    assert (process.returncode, "Traceback" in complaints) == (130, False), complaints


def test_champions_are_judged_by_workers_that_round_as_the_client_does():
    car = boxcar.load("classic")
    specs = [car.spec] * 30
    here = Evaluator().drive(specs)
    with loopback_cluster() as cluster:
        alike, _ = cluster.add_workers("alike", "foreign")
        with Cluster(cluster.address, lambda: pytest.fail("no local pool is needed")) as evaluator:
            assert "Other-cpu" in evaluator.warnings[0]
            assert evaluator.for_champions.drive(specs) == here
            alike.kill()
            assert evaluator.drive(specs) != here
            assert evaluator.for_champions.drive(specs) == here
