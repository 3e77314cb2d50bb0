import pytest

from tests.benchmarks.fuzz import fuzz


@pytest.mark.parametrize("parser", ["codes", "champions", "tracks", "zones", "machines", "config"])
def test_damaged_input_never_crashes_a_parser(parser):
    tries, accepted, crashes = fuzz(parser, lambda tries: tries == 600)
    assert crashes == {}
    assert 10 < accepted < tries  # or it would pass for a parser that refuses everything
