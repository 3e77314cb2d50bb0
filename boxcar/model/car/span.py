"""The range of values that one gene can stand for."""

import math
from typing import NamedTuple


class Span(NamedTuple):
    """The range of a trait. A geometric span gives each step of the gene the same ratio."""

    low: float
    high: float
    geometric: bool = False

    def value(self, gene: float) -> float:
        if self.geometric:
            return self.low * math.pow(self.high / self.low, gene)
        return self.low + (self.high - self.low) * gene

    def gene(self, value: float) -> float:
        """The nearest gene; values out of range are clamped."""
        value = min(max(value, self.low), self.high)
        if self.geometric:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)
