"""Version 2 of a run's checkpoint and log."""

import re

OVERFLOWED_SCORES = re.compile(rb'"scores":\[[^\]]*null[^\]]*\]')


def without_overflowed_scores(line: bytes) -> bytes:
    """A huge custom fitness left null among a generation's scores."""
    return OVERFLOWED_SCORES.sub(b'"scores":null', line)
