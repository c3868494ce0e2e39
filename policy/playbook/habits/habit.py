"""A habit, and what a review of the player's matches has found out about it."""

import hashlib
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from ledger.interval import Interval
from policy.playbook.habits.conditions import Condition, Readings
from policy.playbook.habits.mistakes import Mistake

Source = Literal["regeneration", "mutation", "crossover", "teacher"]
Trend = Literal["fading", "steady", "growing", "too early to tell"]


class Habit(Struct, frozen=True):
    """A mistake that the player tends to make when all the conditions hold."""

    mistake: Mistake
    when: Annotated[tuple[Condition, ...], Meta(max_length=3)] = ()

    @property
    def id(self) -> str:
        """It depends on the mistake alone, so a habit keeps it when more matches refine the conditions."""
        return hashlib.sha256(json.encode(self.mistake)).hexdigest()[:6]

    def applies(self, readings: Readings) -> bool:
        return all(condition.holds(readings) for condition in self.when)

    def sentence(self) -> str:
        return " ".join([self.mistake.words(), " and ".join(one.words() for one in self.when)]).strip() + "."


class Drill(Struct, frozen=True, kw_only=True):
    """A real position in which the player made the mistake."""

    match: str
    # The move's number among the match's recorded moves.
    move: int
    turn: int
    played: str
    better: str


class PricedHabit(Struct, frozen=True, kw_only=True):
    """A habit with its evidence."""

    habit: Habit
    source: Source
    # The places that it costs in a match, and the paired replays that measured them.
    price: Interval
    replays: int
    # For each reviewed match, oldest first: the shops in which it happened, and those in which it could have.
    counts: tuple[tuple[int, int], ...]
    drills: tuple[Drill, ...] = ()

    def tally(self, matches: slice = slice(None)) -> tuple[int, int]:
        """How often it happened in those matches, and how often it could have."""
        return sum(made for made, _ in self.counts[matches]), sum(chances for _, chances in self.counts[matches])

    @property
    def recent_matches(self) -> int:
        """How many matches the trend compares with the ones before them."""
        return len(self.counts) // 3

    @property
    def trend(self) -> Trend:
        recent, earlier = self.tally(slice(-self.recent_matches, None)), self.tally(slice(-self.recent_matches))
        if self.recent_matches < 3 or not (recent[1] and earlier[1]):
            return "too early to tell"
        change = Interval.of_rate(*recent).minus(Interval.of_rate(*earlier))
        return "fading" if change.high < 0 else "growing" if change.low > 0 else "steady"
