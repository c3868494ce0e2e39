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
    """Student's t, by the Cornish-Fisher series. From 3 degrees of freedom on, it is right to about 1%."""
    z = NormalDist().inv_cdf(level)
    terms = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


class Interval(Struct, frozen=True):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of_groups(cls, groups: Sequence[Sequence[float]], least: float, most: float) -> Self:
        """The mean of all values. Those of one group, such as a match, are not taken to be independent."""
        mean, count = fmean(value for group in groups for value in group), sum(map(len, groups))
        if len(groups) < 3:
            return cls(mean, min(least, mean), max(most, mean))
        squares = sum((sum(group) - mean * len(group)) ** 2 for group in groups) * len(groups) / (len(groups) - 1)
        margin = t_quantile(UPPER, len(groups) - 1) * math.sqrt(squares) / count
        return cls(mean, max(mean - margin, min(least, mean)), min(mean + margin, max(most, mean)))

    @classmethod
    def of_mean(cls, values: Sequence[float], least: float, most: float) -> Self:
        """Student's interval, cut to the range that a value can have."""
        return cls.of_groups([[value] for value in values], least, most)

    @classmethod
    def of_rate(cls, hits: float, count: int) -> Self:
        """Wilson's interval, which stays honest near 0 and 1."""
        z = NormalDist().inv_cdf(UPPER)
        centre, width = hits + z**2 / 2, z * math.sqrt(hits * (count - hits) / count + z**2 / 4)
        return cls(hits / count, max(centre - width, 0) / (count + z**2), min((centre + width) / (count + z**2), 1))

    def minus(self, other: Self) -> Self:
        """The difference of two independent figures."""
        gap = self.value - other.value
        below = math.hypot(self.value - self.low, other.high - other.value)
        return type(self)(gap, gap - below, gap + math.hypot(self.high - self.value, other.value - other.low))

    def __format__(self, form: str) -> str:
        return f"{self.value:{form}} ({self.low:{form}} to {self.high:{form}})"
