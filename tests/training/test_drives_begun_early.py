"""A drive that workers began early stands in only for that very drive."""

from concurrent.futures import Future

import pytest

import boxcar
from boxcar.parallel.evaluator import Evaluator, Remote
from boxcar.parallel.jobs import Job


class AtOnce(Remote):
    def _submit(self, function, task):
        future = Future()
        future.set_result(function(task))
        return future


def jobs(car="classic", track="classic", nudge=0.0, gravity=9.81, count=1):
    rules = boxcar.Rules(gravity, time_limit=3)
    return [Job(boxcar.load(car).genome, boxcar.track(track, length=20), nudge, rules)] * count


@pytest.mark.parametrize(
    "change",
    [{"car": "ice"}, {"track": "hills"}, {"nudge": 0.1}, {"gravity": 5}, {"count": 2}],
    ids=str,
)
def test_a_drive_that_differs_from_the_expected_one_is_driven_itself(change):
    evaluator = AtOnce()
    evaluator.expect(jobs)
    wanted = jobs(**change)
    assert evaluator.drive(wanted) == Evaluator().drive(wanted) != Evaluator().drive(jobs())
