"""The cards that an effect makes. A draw keeps to the lobby's types, and weighs pool cards by the copies left."""

from typing import Literal

from sim.language import num
from sim.language.definition import Definition, card_id
from sim.language.nodes import Amount, Cards, Flags, Name, Number, Test, Who, amount

Group = Literal[
    "minions",
    "spells",
    "cards",  # Both of those
    "powers",
    "lesser_trinkets",
    "greater_trinkets",
    "minor_timewarp",
    "major_timewarp",
    "buddies",
    "prizes",
    "parasite_gifts",
]
Range = Number | tuple[Number, Number] | None
UP_TO_MY_TIER: Range = (1, num.TIER)


def _range(bounds: Range) -> list[Amount] | None:
    if bounds is None:
        return None
    return [amount(bound) for bound in (bounds if isinstance(bounds, tuple) else (bounds, bounds))]


def named(card: Definition | str) -> Cards:
    return Cards({"named": Name("card", card_id(card))})


def by_dbf(dbf: Amount) -> Cards:
    return Cards({"dbf": dbf})


def drawn(
    group: Group | tuple[Definition | str, ...],
    test: Test | None = None,
    *,
    tier: Range = None,
    cost: Range = None,
    types: Amount | Flags | None = None,
    unlike: Who | None = None,
) -> Cards:
    """Draws a random card from a group or a list.

    `test` looks at the printed card: flags, `has.card` and `has.ability` only. `tier` and `cost` are one value or the
    lowest and the highest. `types` are flags of which it needs one. `unlike` rules out the cards of those units.
    """
    members = Name("group", group if isinstance(group, str) else tuple(map(card_id, group)))
    type_flags = num.const(types) if isinstance(types, Flags) else types
    draw = {"group": members, "test": test, "tiers": _range(tier), "costs": _range(cost), "types": type_flags}
    return Cards({"draw": {**draw, "except": unlike}})


def minion(
    test: Test | None = None, *, tier: Range = UP_TO_MY_TIER, types: Amount | None = None, unlike: Who | None = None
) -> Cards:
    return drawn("minions", test, tier=tier, types=types, unlike=unlike)


def spell(test: Test | None = None, *, tier: Range = UP_TO_MY_TIER, cost: Range = None) -> Cards:
    """Draws a random Tavern spell."""
    return drawn("spells", test, tier=tier, cost=cost)


def any_of(*cards: Definition | str) -> Cards:
    """Picks one of these at random, whatever the lobby and the pool hold. A Discover shows different ones."""
    return Cards({"any_of": [Name("card", card_id(card)) for card in cards]})


def plain(units: Who) -> Cards:
    """Makes a plain, not golden, copy of each unit."""
    return Cards({"plain": units})


def exact(units: Who) -> Cards:
    """Makes a copy of each unit with its stats, keywords and attachments, undamaged."""
    return Cards({"exact": units})


def several(*parts: Cards) -> Cards:
    """Makes one card from each part, and those that are drawn differ. In a Discover each part is one option."""
    return Cards({"several": list(parts)})


def cards(given: Cards | Definition | str) -> Cards:
    return given if isinstance(given, Cards) else named(given)
