"""The typed values that definitions are made of. Each holds the JSON that the kernel reads, with names left open."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from sim import _kernel

__all__ = ["FLAGS", "SCRIPT_SLOTS", "Gate", "Name", "Node"]

Period = Literal["turn", "combat", "game", "mission"]
Seats = Literal["opponent", "last_opponent", "weakest", "rivals", "named"]
FLAGS = {name.lower(): 1 << index for index, name in enumerate(_kernel.FLAGS)}
SCRIPT_SLOTS = 6
# Two more slots are a definition's own to use. The rest go to gates that name no slot.
FIRST_GATE_SLOT = 8


# These are no dataclasses, which msgspec would take apart before the library's builder has seen them.
class Name:
    """Something that gets its number when the library is built."""

    def __init__(
        self,
        kind: Literal["card", "dbf", "hook", "counter", "group", "sequel", "inline", "setting", "season"],
        value: object,
    ) -> None:
        self.kind, self.value = kind, value


class Node:
    def __init__(self, data: object) -> None:
        self.data = data

    def __bool__(self) -> bool:
        raise TypeError("a part of a definition has no truth in Python: use &, |, ~ or do.when")


def amount(value: Number) -> Amount:
    return Amount({"const": value}) if isinstance(value, int) else value


def slot(index: int, below: int = FIRST_GATE_SLOT) -> int:
    if not 0 <= index < below:
        raise ValueError(f"a number's slot is from 0 to {below - 1}, not {index}")
    return index


class Test(Node):
    """A condition. Those about a card look at `who.IT`: in a trigger the subject, in `where` each candidate."""

    __test__ = False

    def __and__(self, other: Test) -> Test:
        return Test({"all": [self, other]})

    def __or__(self, other: Test) -> Test:
        return Test({"any": [self, other]})

    def __invert__(self) -> Test:
        return Test({"not": self})


class Flags(Test):
    """Keywords, types or traits. As a test it asks for any of them; an effect can also give or take them."""

    def __init__(self, mask: int) -> None:
        super().__init__({"has": mask})
        self.mask = mask

    def plus(self, *others: Flags) -> Flags:
        mask = self.mask
        for other in others:
            mask |= other.mask
        return Flags(mask)


class Amount(Node):
    """A whole number, or a set of flags as `num.types` gives."""

    def _math(self, operator: str, other: Number) -> Amount:
        return Amount({"math": [operator, self, amount(other)]})

    def __add__(self, other: Number) -> Amount:
        return self._math("add", other)

    def __sub__(self, other: Number) -> Amount:
        return self._math("subtract", other)

    def __mul__(self, other: Number) -> Amount:
        return self._math("multiply", other)

    def __floordiv__(self, other: Number) -> Amount:
        return self._math("divide", other)

    def __mod__(self, other: Number) -> Amount:
        return self._math("remainder", other)

    def __rsub__(self, other: int) -> Amount:
        return amount(other) - self

    def __neg__(self) -> Amount:
        return 0 - self

    __radd__ = __add__
    __rmul__ = __mul__

    def at_most(self, other: Number) -> Amount:
        return self._math("min", other)

    def at_least(self, other: Number) -> Amount:
        return self._math("max", other)

    def plus_flags(self, other: Number) -> Amount:
        return self._math("union", other)

    def without_flags(self, other: Number) -> Amount:
        return self._math("without", other)

    def __lt__(self, other: Number) -> Test:
        return Test({"less": [self, amount(other)]})

    def __gt__(self, other: Number) -> Test:
        return amount(other) < self

    def __le__(self, other: Number) -> Test:
        return ~(self > other)

    def __ge__(self, other: Number) -> Test:
        return ~(self < other)

    def equals(self, other: Number) -> Test:
        return Test({"equal": [self, amount(other)]})

    def of(self, seats: Seats) -> Amount:
        """Returns the same amount for other players, summed."""
        return Amount({"of": [seats, self]})


Number: TypeAlias = Amount | int


class Who(Node):
    """Some units, from left to right. A pick passes over minions that are about to die."""

    def where(self, test: Test) -> Who:
        return Who({"where": [self, test]})

    def but(self, others: Who) -> Who:
        """Leaves those units out. Inside `others`, what was `IT` is `OUTER`."""
        return self.where(~Test({"among": others}))

    def plus(self, *others: Who) -> Who:
        return Who({"union": [self, *others]})

    def random(self, count: Number = 1) -> Who:
        """Picks that many different units at random."""
        return Who({"random": [self, amount(count)]})

    def leftmost(self, count: Number = 1) -> Who:
        return Who({"leftmost": [self, amount(count)]})

    def rightmost(self, count: Number = 1) -> Who:
        return Who({"rightmost": [self, amount(count)]})

    def highest(self, measure: Amount, count: Number = 1) -> Who:
        """Picks the units with the highest `measure`, in which each is `IT`. Chance breaks ties."""
        return Who({"most": [self, measure, amount(count)]})

    def lowest(self, measure: Amount, count: Number = 1) -> Who:
        return self.highest(-measure, count)

    def one_per_type(self) -> Who:
        return Who({"one_per_type": self})

    def adjacent(self) -> Who:
        """Returns the standing neighbours on the board, in the shop or in hand.

        A minion that has just died still has them.
        """
        return Who({"beside": [self, True, True]})

    def left(self) -> Who:
        return Who({"beside": [self, True, False]})

    def right(self) -> Who:
        return Who({"beside": [self, False, True]})

    def opposite(self) -> Who:
        """Returns the nearest enemy, or the two nearest."""
        return Who({"opposite": self})

    def held(self) -> Who:
        """Returns the cards that `do.hold` gave these units."""
        return Who({"held": self})

    def linked(self) -> Who:
        """Returns the cards in hand and on the board that `do.link` tied to it."""
        return Who({"linked": self})

    def of(self, seats: Seats) -> Who:
        """Returns the same selection at other players' seats."""
        return Who({"of": [seats, self]})

    def exists(self) -> Test:
        return Test({"exists": self})

    def matches(self, test: Test) -> Test:
        """Tests whether any of the units passes the test."""
        return self.where(test).exists()


class Cards(Node):
    """Cards that an effect makes."""

    def golden(self, when: Test | None = None) -> Cards:
        return Cards({"golden": [self, when]})

    def like_me(self) -> Cards:
        """Makes the cards golden if the card that has this text is golden."""
        return self.golden(Amount({"golden": [0, 1]}) > 0)

    def times(self, count: Number) -> Cards:
        """Makes that many cards at once, and those that are drawn differ."""
        return Cards({"times": [self, amount(count)]})

    def otherwise(self, other: Cards) -> Cards:
        return Cards({"fallback": [self, other]})


class Effect(Node):
    def __init__(self, data: object, harms_target: bool = False, remembers: bool = False) -> None:
        super().__init__(data)
        # It gets rid of the chosen target, which tells the bot what to aim it at.
        self.harms_target = harms_target
        # It changes or removes its own card, so two such cards cannot be stacked as one.
        self.remembers = remembers


@dataclass(frozen=True, slots=True)
class Gate:
    count: Amount
    slot: int | None
    per: Period
    by_value: bool = False


@dataclass(frozen=True, slots=True)
class Ability:
    """A hook, and what happens on it."""

    hooks: tuple[str, ...]
    effects: tuple[Effect, ...] = ()
    test: Test | None = None
    zone: str | None = None
    period: Gate | None = None
    cap: Gate | None = None
    target: Who | None = None
    option: int | None = None
    amounts: tuple[Amount, Amount] | None = None
    sets: bool = False

    def when(self, test: Test) -> Ability:
        """Adds a condition, in which the event's subject is `IT`.

        A power or spell whose condition fails cannot be played.
        """
        return replace(self, test=test if self.test is None else self.test & test)

    def also(self, *others: Ability) -> Ability:
        """Runs the same effects on other hooks too: `on.battlecry(...).also(on.deathrattle())`."""
        return replace(self, hooks=self.hooks + tuple(hook for other in others for hook in other.hooks))

    def every(self, count: Number, *, left: int | None = None, per: Period = "game", by_value: bool = False) -> Ability:
        """Runs on each `count`th event or, with `by_value`, for each `count` of the events' values, such as Gold spent.

        `left` is the script number in which the card shows "N left!".
        """
        return replace(self, period=Gate(amount(count), left if left is None else slot(left), per, by_value))

    def mission(self, count: Number = 1, *, left: int | None = None, by_value: bool = False) -> Ability:
        """Runs once, on the `count`th event.

        A triple keeps the progress of a Mission, and starts a finished one afresh.
        """
        return self.every(count, left=left, per="mission", by_value=by_value)

    def limit(self, count: Number, per: Period, *, left: int | None = None) -> Ability:
        """Runs at most `count` times in a period.

        If `left` names a script number, that number's printed value is the count.
        """
        return replace(self, cap=Gate(amount(count), left if left is None else slot(left), per))

    def works_in(self, zone: Literal["hand", "deity"]) -> Ability:
        """Makes the ability work while the card is in that zone, and not while it is on the board."""
        return replace(self, zone=zone)
