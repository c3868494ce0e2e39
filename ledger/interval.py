"""The one form in which a measured figure is given and stored."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import Self

from msgspec import Struct

__all__ = ["UPPER", "t_quantile"]

# The quantile at the upper end of a 95% interval.
UPPER = 0.975


def t_quantile(level: float, freedom: int) -> float:
    """Returns a quantile of Student's t distribution with this many degrees of freedom."""
    from scipy.special import stdtrit  # slow to import, and every command imports this module

    return float(stdtrit(freedom, level))


class Interval(Struct, frozen=True):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of_groups(cls, groups: Sequence[Sequence[float]], least: float, most: float) -> Self:
        """Returns the mean of all values, with an interval that is clustered by group, such as by match."""
        mean, count = fmean(value for group in groups for value in group), sum(map(len, groups))
        if len(groups) < 3:
            return cls(mean, min(least, mean), max(most, mean))
        squares = sum((sum(group) - mean * len(group)) ** 2 for group in groups) * len(groups) / (len(groups) - 1)
        margin = t_quantile(UPPER, len(groups) - 1) * math.sqrt(squares) / count
        return cls(mean, max(mean - margin, min(least, mean)), min(mean + margin, max(most, mean)))

    @classmethod
    def of_mean(cls, values: Sequence[float], least: float, most: float) -> Self:
        """Returns the mean with Student's interval, cut to the range that a value can have."""
        return cls.of_groups([[value] for value in values], least, most)

    @classmethod
    def of_rate(cls, hits: float, count: int) -> Self:
        """Returns the rate with Wilson's interval, which also holds near 0 and 1."""
        z = NormalDist().inv_cdf(UPPER)
        centre, width = hits + z**2 / 2, z * math.sqrt(hits * (count - hits) / count + z**2 / 4)
        return cls(hits / count, max(centre - width, 0) / (count + z**2), min((centre + width) / (count + z**2), 1))

    def minus(self, other: Self) -> Self:
        """Returns the difference of two independent figures."""
        gap = self.value - other.value
        below = math.hypot(self.value - self.low, other.high - other.value)
        return type(self)(gap, gap - below, gap + math.hypot(self.high - self.value, other.value - other.low))

    def __format__(self, form: str) -> str:
        return f"{self.value:{form}} ({self.low:{form}} to {self.high:{form}})"
