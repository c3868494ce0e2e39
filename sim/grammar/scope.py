"""Holds what is known while a text is read, and has the helpers that write the card language's source."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from sim.catalog import Facts
from sim.grammar.lexicon import Lexicon
from sim.grammar.parsing import Phrase, Unreadable
from sim.rules.pool import MINION, TAVERN_SPELL

GIVES_STATS, _TIMEWARPED = 4254, 4503
ME, IT, SUBJECT, TARGET = "who.ME", "who.IT", "who.SUBJECT", "who.TARGET"
# It stands for "improve this" until the whole text has shown which numbers that improves.
IMPROVE = "<improve>"
# As a factor, it rounds up.
HALF = "<half>"
# A script number that no text shows.
_DIED_SLOT = 6
Role = Literal["minion", "spell", "trinket"]


class Size(IntEnum):
    """What a number measures. "Improve this" means the card's numbers of the first kind that it has."""

    STATS = 0
    CARDS = 1
    TIER = 2


@dataclass
class Scope:
    card: Facts
    role: Role
    lexicon: Lexicon
    # Reads a quoted text as a minion's, into the arguments of `do.grant`.
    read_quote: Callable[["Scope", str], list[str]]
    # The cards that must be modelled for this one to be, and all that it can bring into the game.
    needs: set[str] = field(default_factory=set)
    mentions: set[str] = field(default_factory=set)
    sizes: dict[Size, set[int]] = field(default_factory=dict)
    # Abilities that only keep notes for the others. They come last, so they run after those on the same hook.
    bookkeeping: list[str] = field(default_factory=list)
    # The last cards that the text made, for "get another".
    made: Phrase | None = None
    # The last kind of thing that the player gained, for "gain 2 more".
    last_gain: str | None = None
    # The rest is about the ability being read.
    hooks: tuple[str, ...] = ()
    # What the player may aim it at, once its text has asked for a target.
    target: str | None = None
    it: str | None = None
    them: str | None = None
    # While it reads what a minion turns into, and the highest Tier that "a Tier higher" reaches.
    is_replacing: bool = False
    top_tier: str = "6"
    # The stat that its trigger sees gained, for "this also gains it".
    gained: Phrase | None = None
    # The tally of "(Improved by ...)", and whether a number has used it.
    scale: str | None = None
    is_scaled: bool = False

    @property
    def can_choose(self) -> bool:
        """Returns whether the player picks the "a minion" of this ability."""
        return bool(self.hooks) and {*self.hooks} <= {"battlecry", "use", "activate"}

    @property
    def own_card(self) -> str | None:
        """Returns the minion that "a different minion" excludes: this one, or the one whose Spellcraft this is."""
        return (
            self.lexicon.cards.plain(self.card.id) if self.card.type == MINION else self.lexicon.crafter_of(self.card)
        )

    @property
    def gives_extra(self) -> bool:
        """Returns whether the player's bonus for Tavern spells, or for Elementals, adds to the stats that it gives."""
        card = self.card
        if card.type == TAVERN_SPELL:
            return bool(card.tag(GIVES_STATS) or not card.tag(_TIMEWARPED))
        return card.type == MINION and "elemental" in card.tribes

    def begin(self, hooks: tuple[str, ...], it: str | None = None) -> None:
        self.hooks, self.target, self.it, self.them = hooks, None, it, it

    def this(self) -> str:
        require(self.role == "minion", "only a minion has stats or a place of its own")
        return ME

    def survived(self, hook: str) -> str:
        """Returns the test that this minion did not die in the last fight, for an ability on that hook."""
        self.this()
        require(not self.bookkeeping, "it asks twice whether this survived")
        self.bookkeeping += [
            f"on.self_died(do.set_number({_DIED_SLOT}, 1)).when(has.IN_COMBAT)",
            f"on.{hook}(do.set_number({_DIED_SLOT}, 0))",
        ]
        return f"n({_DIED_SLOT}).equals(0)"

    @contextmanager
    def about(self, units: str) -> Iterator[None]:
        """Makes pronouns mean these units.

        Afterwards they mean nothing, since a later one might be meant either way.
        """
        self.it = self.them = units
        yield
        self.it = self.them = None

    def printed(self, number: str) -> int:
        return int(number) if (index := slot(number)) is None else self.card.numbers[index]

    def figure(self, number: str) -> str:
        """Returns a number that counts something.

        It refuses a template printed as 0, which the game works out in an unknown way.
        """
        require(slot(number) is None or self.printed(number) > 0, "the card data does not give one of its numbers")
        return number

    def size(self, number: str, kind: Size = Size.STATS) -> str:
        """Notes a number that the card's improvements apply to, and returns it scaled by any "(Improved by ...)"."""
        if (index := slot(number)) is not None:
            self.sizes.setdefault(kind, set()).add(index)
        if self.scale is None or kind != Size.STATS or number == "0":
            return number
        self.is_scaled = True
        return f"{as_printed(number)} * ({self.scale} + 1)"

    def name(self, card: Facts | str, *, needed: bool = False) -> str:
        """Notes that the text mentions a card, and returns its id as source.

        A `needed` card acts at once, so it must be modelled.
        """
        card = card if isinstance(card, str) else card.id
        require(card in self.lexicon.cards, f"the card data lacks {card}")
        self.mentions.add(card)
        self.needs |= {card} if needed else set()
        return quoted(card)


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unreadable(otherwise)


def slot(number: str) -> int | None:
    found = re.fullmatch(r"n\((\d)\)", number)
    return int(found[1]) if found else None


def as_printed(number: str) -> str:
    return number if slot(number) is None else f"num.printed({slot(number)})"


def quoted(text: str) -> str:
    return f'"{text}"'


def call(function: str, *arguments: str | None, **keywords: str | list[str] | None) -> str:
    """Returns the source of a call. Arguments that are None, and empty lists, are left out."""
    given = [argument for argument in arguments if argument is not None]
    for keyword, value in keywords.items():
        if isinstance(value, list) and value:
            given.append(f"{keyword}={value[0]}" if len(value) == 1 else f"{keyword}=[{', '.join(value)}]")
        elif value:
            given.append(f"{keyword}={value}")
    return f"{function}({', '.join(given)})"


def all_of(tests: Iterable[str]) -> str | None:
    tests = list(dict.fromkeys(tests))
    loose = re.compile(r" [<>|]=? ")
    return " & ".join(f"({test})" if len(tests) > 1 and loose.search(test) else test for test in tests) or None


def where(units: str, tests: Iterable[str]) -> str:
    test = all_of(tests)
    return f"{units}.where({test})" if test else units


def unless_one(count: str) -> str | None:
    return None if count == "1" else count


def times(amount: str, factor: str) -> str:
    if factor == HALF:
        return f"({amount} + 1) // 2"
    if "1" in (amount, factor) or amount == "0":
        return factor if amount == "1" else amount
    return " * ".join(f"({part})" if re.search(r" [+-] |//", part) else part for part in (amount, factor))


def repeated(count: str, effects: list[str]) -> list[str]:
    return effects if count == "1" else [call("do.repeat", count, *effects)]
