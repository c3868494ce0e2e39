"""The one test of whether a change gains anything, from paired games that come a few at a time.

It is a Haybittle-Peto design. Nine tenths of the error rate go to a t-test at the last look. The other tenth covers all
earlier looks together, through Robbins's normal-mixture bound (Howard et al., "Time-uniform, nonparametric,
nonasymptotic confidence sequences", 2021). Giving up early cannot pass a useless change, so it costs no error rate.
"""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct

from ledger.interval import UPPER, Interval, t_quantile

__all__ = ["Outcome", "SequentialTest", "Tally", "anytime_margin", "last_bar"]

Decision = Literal["better", "worse", "no gain shown"]
_EARLY_SHARE = 0.1
# From this share of its budget on, a change that has gained nothing is given up.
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

    @property
    def interval(self) -> Interval:
        return Interval(self.places, self.low, self.high)

    @property
    def standard_error(self) -> float:
        return (self.high - self.places) / t_quantile(UPPER, max(self.games - 1, 1))

    def plus(self, gains: Sequence[float], most: float = math.inf) -> "Tally":
        """With further games. The old ones count as no more than `most`."""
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
    # None if the test was cut short.
    decision: Decision | None
    # The gain that had to be passed at the last look.
    bar: float


def anytime_margin(spread: float, count: float, error_rate: float) -> float:
    """How far the mean of `count` values may stray upwards by chance, at whatever count it is looked at."""
    odds = math.log((count + _MIXTURE_GAMES) / _MIXTURE_GAMES / (2 * error_rate) ** 2)
    return spread * math.sqrt((count + _MIXTURE_GAMES) * odds) / count


def last_bar(tally: Tally, error_rate: float) -> float:
    """The gain that passes at the last look. The number of games must not have depended on their results."""
    return tally.standard_error * t_quantile(1 - (1 - _EARLY_SHARE) * error_rate, max(tally.games - 1, 1))


@dataclass(frozen=True)
class SequentialTest:
    """A one-sided test, which a change that gains nothing passes at most `error_rate` of the time."""

    error_rate: float
    most_games: int
    # The games before the first look, and between two looks.
    least_games: int
    step: int

    def look(self, tally: Tally, time_spent: float = 0) -> Outcome:
        """Decides, if these games allow it. `time_spent` is the share of the time allowed that has passed."""
        if tally.games < min(self.least_games, self.most_games):
            return Outcome(tally, None, math.inf)
        done, spread = max(tally.games / self.most_games, time_spent), tally.standard_error * math.sqrt(tally.games)
        bar = anytime_margin(spread, tally.games, _EARLY_SHARE * self.error_rate)
        if done >= 1:
            bar = min(bar, last_bar(tally, self.error_rate))
        if tally.places > bar:
            return Outcome(tally, "better", bar)
        if done >= 1 or tally.places < -bar or (done >= _GIVE_UP_FROM and tally.places <= 0):
            decision: Decision = "worse" if tally.high < 0 else "no gain shown"
            return Outcome(tally, decision, last_bar(tally, self.error_rate))
        return Outcome(tally, None, bar)

    def run(
        self, gains: Callable[[int, int], Sequence[float]], so_far: Tally = UNTRIED, seconds: float = math.inf
    ) -> Outcome:
        """Plays until it can decide, going on from `so_far`.

        `gains(start, end)` plays those of this call's paired games, and may raise `OutOfTime` to put the decision off.
        The last look comes at `most_games`, or when another step would take it past `seconds`.
        """
        outcome, played, began = self.look(so_far), 0, time.monotonic()
        with suppress(OutOfTime):
            while outcome.decision is None:
                step, last = max(min(self.step, self.most_games - outcome.tally.games), 2), time.monotonic()
                tally, played = outcome.tally.plus(gains(played, played + step)), played + step
                after_another = 2 * time.monotonic() - last - began
                outcome = self.look(tally, after_another / seconds if seconds > 0 else 1)
        return outcome
