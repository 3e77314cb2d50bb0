"""Chooses where drives run."""

from boxcar.parallel.cluster import Cluster
from boxcar.parallel.evaluator import Evaluator
from boxcar.parallel.local_pool import Pool
from boxcar.parallel.workers import all_cores


def open_evaluator(workers: int | None = None, cluster: str | None = None) -> Evaluator:
    """By default on all cores. Raises BoxCarError for a bad count or an unusable cluster."""
    if cluster:
        return Cluster(cluster, lambda: open_evaluator(workers))
    workers = all_cores() if workers is None else workers
    return Evaluator() if workers == 1 else Pool(workers)
