"""Tests whether a change gains anything, from paired games that come a few at a time.

It is a Haybittle-Peto design. Part of the error rate goes to a t-test at the last look. The rest covers all earlier
looks together, through Robbins's normal-mixture bound (Howard et al., "Time-uniform, nonparametric, nonasymptotic
confidence sequences", 2021). Giving up early cannot pass a useless change, so it costs no error rate. Nor does a pause,
since every bound depends only on the number of games.
"""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct

from ledger.interval import UPPER, Interval, t_quantile

__all__ = ["UNTRIED", "Outcome", "SequentialTest", "Tally", "anytime_margin", "last_bar"]

Decision = Literal["better", "worse", "no gain shown"]
_EARLY_SHARE = 0.1
# From this share of its games on, a change that has gained nothing is given up.
_GIVE_UP_FROM = 0.25
# The bound for early looks is tightest at some ten times this many games.
_MIXTURE_GAMES = 15


class OutOfTime(Exception):
    """Whoever plays the games has run out of time. The test can go on later."""


class Tally(Struct, frozen=True):
    """The paired games so far: their number, and their mean gain with its interval. Playbooks store these fields."""

    games: int = 0
    places: float = 0
    low: float = 0
    high: float = 0

    @classmethod
    def of(cls, gains: Sequence[float]) -> "Tally":
        return cls().plus(gains)

    @classmethod
    def from_interval(cls, games: int, gain: Interval) -> "Tally":
        return cls(games, gain.value, gain.low, gain.high)

    @property
    def interval(self) -> Interval:
        return Interval(self.places, self.low, self.high)

    @property
    def standard_error(self) -> float:
        return (self.high - self.places) / t_quantile(UPPER, max(self.games - 1, 1))

    def plus(self, gains: Sequence[float], most: float = math.inf) -> "Tally":
        """Returns the tally with further games added. The old ones count as no more than `most`."""
        variance, old = self.games * self.standard_error**2, int(min(self.games, most))
        if (count := old + len(gains)) < 2:
            return self
        mean = (old * self.places + sum(gains)) / count
        squares = max(old - 1, 0) * variance + old * (self.places - mean) ** 2 + sum((one - mean) ** 2 for one in gains)
        margin = t_quantile(UPPER, count - 1) * math.sqrt(squares / (count - 1) / count)
        return Tally(count, *(round(figure, 5) for figure in (mean, mean - margin, mean + margin)))

    def __str__(self) -> str:
        return f"{self.places:+.2f} places ({self.low:+.2f} to {self.high:+.2f}, {self.games} games)"


UNTRIED = Tally()


class Outcome(NamedTuple):
    tally: Tally
    # None while it needs more games.
    decision: Decision | None
    # The gain that had to be passed at this look.
    bar: float


def anytime_margin(spread: float, count: float, error_rate: float) -> float:
    """Returns how far the mean of `count` values may stray upwards by chance, at whatever count it is looked at."""
    odds = math.log((count + _MIXTURE_GAMES) / _MIXTURE_GAMES / (2 * error_rate) ** 2)
    return spread * math.sqrt((count + _MIXTURE_GAMES) * odds) / count


def last_bar(tally: Tally, error_rate: float, early_share: float = _EARLY_SHARE) -> float:
    """Returns the gain that passes at the last look. The number of games must not have depended on their results."""
    return tally.standard_error * t_quantile(1 - (1 - early_share) * error_rate, max(tally.games - 1, 1))


@dataclass(frozen=True)
class SequentialTest:
    """A one-sided test, which a change that gains nothing passes at most `error_rate` of the time."""

    error_rate: float
    most_games: int
    # The games before the first look, and between two looks.
    least_games: int
    step: int
    # The share of the error rate that the looks before the last may spend.
    early_share: float = _EARLY_SHARE
    # Above 0, this is a test of non-inferiority: "better" then means that the change loses less than this.
    margin: float = 0

    def look(self, tally: Tally) -> Outcome:
        """Decides, if these games allow it."""
        if tally.games < min(self.least_games, self.most_games):
            return Outcome(tally, None, math.inf)
        done, spread = tally.games / self.most_games, tally.standard_error * math.sqrt(tally.games)
        lead, last = tally.places + self.margin, last_bar(tally, self.error_rate, self.early_share)
        bar = anytime_margin(spread, tally.games, self.early_share * self.error_rate)
        if done >= 1:
            bar = min(bar, last)
        if lead > bar:
            return Outcome(tally, "better", bar - self.margin)
        if done >= 1 or lead < -bar or (done >= _GIVE_UP_FROM and lead <= 0):
            return Outcome(tally, "worse" if tally.high < 0 else "no gain shown", last - self.margin)
        return Outcome(tally, None, bar - self.margin)

    def run(
        self, gains: Callable[[int, int], Sequence[float]], so_far: Tally = UNTRIED, seconds: float = math.inf
    ) -> Outcome:
        """Plays until it can decide, going on from `so_far`.

        `gains(start, end)` plays those of this call's paired games. The test pauses undecided if that raises
        `OutOfTime`, or after the step in which `seconds` run out.
        """
        outcome, played, deadline = self.look(so_far), 0, time.monotonic() + seconds
        with suppress(OutOfTime):
            while outcome.decision is None and (not played or time.monotonic() < deadline):
                step = max(min(self.step, self.most_games - outcome.tally.games), 2)
                outcome, played = self.look(outcome.tally.plus(gains(played, played + step))), played + step
        return outcome
