import pytest

from tests.benchmarks.fuzz import fuzz


@pytest.mark.parametrize("parser", ["codes", "champions", "tracks", "config"])
def test_damaged_input_never_crashes_a_parser(parser):
    assert fuzz(parser, lambda tries: tries == 600)[1] == {}
