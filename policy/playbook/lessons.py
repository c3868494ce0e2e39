"""The lessons that release 1 learned and stored: a typed condition and a bias on the search.

Those in force still act on the advice. No new ones are made; `policy.playbook.habits` has taken their place.
"""

import hashlib
import math
import re
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from policy.evaluation.sequential import UNTRIED, Tally
from policy.playbook.readings import AT, LEVERS, Vector
from policy.playbook.skills import Bank

__all__ = ["LessonVerdict"]

# What a condition may read: its range, and its words for "at least" and "at most".
CONDITIONS = {
    "turn": (0, 20, "from turn {:g}", "until turn {:g}"),
    "life": (1, 60, "at {:g} health or more", "at {:g} health or less"),
    "tier": (1, 7, "at tier {:g} or above", "at tier {:g} or below"),
    "minions": (0, 7, "with {:g} minions or more", "with {:g} minions or fewer"),
    "kin": (0, 7, "with {:g} or more of one type", "with at most {:g} of one type"),
    "curve": (-4, 4, "with at least {:.0%} of the usual stats", "with at most {:.0%} of the usual stats"),
    "threat": (0, 1, "when a loss is at least {:.0%} likely", "when a loss is at most {:.0%} likely"),
    "risk": (0, 1, "when death is at least {:.0%} likely", "when death is at most {:.0%} likely"),
}
# In a lever's units.
_SIZES = {1: 1.0, 2: 2.5, 3: 6.0}
_ADVERBS = {1: " (slightly)", 2: "", 3: " (strongly)"}
Source = Literal["regeneration", "mutation", "crossover", "teacher", "your games"]


class Clause(Struct, frozen=True, order=True):
    reading: Annotated[str, Meta(extra_json_schema={"enum": list(CONDITIONS)})]
    side: Literal["at least", "at most"]
    level: float

    def __post_init__(self) -> None:
        if (
            self.reading not in CONDITIONS
            or not CONDITIONS[self.reading][0] <= self.level <= CONDITIONS[self.reading][1]
        ):
            raise ValueError("no such condition")

    def holds(self, readings: Vector) -> bool:
        reading = readings[AT[self.reading]]
        return bool(reading >= self.level if self.side == "at least" else reading <= self.level)

    def words(self) -> str:
        if (self.reading, self.side, self.level) == ("turn", "at most", 0):
            return "at hero choice"
        least, most = CONDITIONS[self.reading][2:]
        return (least if self.side == "at least" else most).format(
            2**self.level if self.reading == "curve" else self.level
        )


class Lesson(Struct, frozen=True):
    """`when` is read as a turn begins."""

    when: Annotated[tuple[Clause, ...], Meta(max_length=3)]
    # A lever, or a skill's id.
    favour: Annotated[str, Meta(extra_json_schema={"enum": list(LEVERS)})]
    strength: Literal[-3, -2, -1, 1, 2, 3]

    def __post_init__(self) -> None:
        if self.favour not in LEVERS and not re.fullmatch(r"s[0-9]+", self.favour):
            raise ValueError("no such lever or skill")

    @property
    def id(self) -> str:
        when = sorted((clause.reading, clause.side, float(clause.level)) for clause in self.when)
        return hashlib.sha256(json.encode((when, self.favour, self.strength))).hexdigest()[:6]

    @property
    def push(self) -> tuple[str, bool]:
        """What it bends, and which way."""
        return self.favour, self.strength > 0

    @property
    def units(self) -> float:
        return math.copysign(_SIZES[abs(self.strength)], self.strength)

    def applies(self, readings: Vector) -> bool:
        return all(clause.holds(readings) for clause in self.when)

    def condition(self) -> str:
        return ", ".join(clause.words() for clause in self.when) or "on every turn"

    def sentence(self, bank: Bank) -> str:
        if lever := LEVERS.get(self.favour):
            deed = lever.more if self.strength > 0 else lever.less
        else:
            name = next((skill.name for skill in bank.skills if skill.id == self.favour), "a retired skill")
            deed = f'{"aim for" if self.strength > 0 else "steer away from"} "{name}"'
        words = f"{self.condition()}: {deed}{_ADVERBS[abs(self.strength)]}."
        return words[0].upper() + words[1:]


class LessonVerdict(Struct, frozen=True, kw_only=True):
    lesson: Lesson
    source: Source
    passed: bool
    # On the deals that suggested it, and then on fresh ones if it got that far.
    same: Tally
    fresh: Tally = UNTRIED
    # What the player does, if it corrects them and not the advisor. Such a lesson never bends the advice.
    habit: str | None = None
