"""Amounts. They take +, -, *, // and %. A stat of several units is their sum."""

from sim.counters import Counter
from sim.language import has, who
from sim.language.definition import Definition, card_id
from sim.language.nodes import SCRIPT_SLOTS, Amount, Flags, Name, Number, Test, Who, amount, slot

__all__ = ["LOST", "TIED", "WON"]


def n(index: int) -> Amount:
    """Returns the card's number {index} as it now stands; logs and `do.set_number` change it.

    6 and 7 are private, from 0.
    """
    return Amount({"number": slot(index)})


def printed(index: int) -> Amount:
    """Returns the number as printed. Use it where the client shows a total that the definition works out itself."""
    return Amount({"printed": slot(index, SCRIPT_SLOTS)})


def golden(plain: int, when_golden: int) -> Amount:
    return Amount({"golden": [plain, when_golden]})


def setting(name: str) -> Amount:
    """Returns a number of `sim.RuleSettings`. A switch is 1 or 0."""
    return Amount({"setting": Name("setting", name)})


def const(value: int | Flags) -> Amount:
    return amount(value.mask if isinstance(value, Flags) else value)


# 2 on a golden card, for "twice" and for amounts that are plain text.
TWICE = golden(1, 2)
# The event's values, as `on` lists them, or those of `do.let`.
VALUE = Amount({"value": 0})
SECOND_VALUE = Amount({"value": 1})

TIER = Amount({"fact": "tier"})
TURN = Amount({"fact": "turn"})
GOLD = Amount({"fact": "gold"})
SEASON = Amount({"const": Name("season", None)})
# The dbf id of the player's hero.
HERO = Amount({"fact": "hero"})
HERO_HEALTH = Amount({"fact": "health"})
ARMOR = Amount({"fact": "armor"})
MISSING_HEALTH = Amount({"fact": "missing_health"})
BOARD_SPACE = Amount({"fact": "board_space"})
HAND_SPACE = Amount({"fact": "hand_space"})
# Sets of flags. Chance breaks a tie for the most common type, anew each time that it is read.
LOBBY_TYPES = Amount({"fact": "lobby_types"})
COMMON_TYPE = Amount({"fact": "common_type"})
BONUS_KEYWORDS = Amount({"fact": "bonus_keywords"})
# What this Tavern spell or Elemental gives extra. `do.buff` and `do.raise_bonus` add it themselves.
EXTRA_ATTACK = Amount({"fact": "boost_attack"})
EXTRA_HEALTH = Amount({"fact": "boost_health"})
# The values of `Counter.LAST_RESULT`, and of `on.combat_end`.
WON, TIED, LOST = 1, 2, 3


def _stat(stat: object, units: Who) -> Amount:
    return Amount({"stat": [stat, units]})


def attack(units: Who = who.IT) -> Amount:
    return _stat("attack", units)


def health(units: Who = who.IT) -> Amount:
    return _stat("health", units)


def max_health(units: Who = who.IT) -> Amount:
    return _stat("max_health", units)


def tier(units: Who = who.IT) -> Amount:
    """Returns the units' Tier. A lesser trinket's is 1, and a greater one's 2."""
    return _stat("tier", units)


def cost(units: Who = who.IT) -> Amount:
    """Returns the units' cost before discounts."""
    return _stat("cost", units)


def gem_attack(units: Who = who.IT) -> Amount:
    return _stat("gem_attack", units)


def gem_health(units: Who = who.IT) -> Amount:
    return _stat("gem_health", units)


def magnetizations(units: Who = who.IT) -> Amount:
    return _stat("magnetizations", units)


def uses(units: Who = who.ME) -> Amount:
    """Returns how often a power or an Activate has been used this turn. It holds until the next turn begins."""
    return _stat("uses", units)


def dbf(unit: Who = who.IT) -> Amount:
    """Returns the plain card's dbf id, which a number or counter can keep and `new.by_dbf` turns back into a card."""
    return _stat("dbf", unit)


def dbf_of(card: Definition | str) -> Amount:
    """Returns a named card's dbf id."""
    return Amount({"const": Name("dbf", card_id(card))})


def buddy(power: Who) -> Amount:
    """Returns the dbf id of a hero power's Buddy."""
    return _stat("related", power)


def number(units: Who, index: int) -> Amount:
    """Returns another card's `n(index)`."""
    return _stat({"number": slot(index)}, units)


def count(units: Who) -> Amount:
    return Amount({"count": units})


def counter(name: Counter) -> Amount:
    return Amount({"counter": Name("counter", name.value)})


def flags(units: Who, among: Flags) -> Amount:
    """Returns the set of those flags that any of the units has."""
    return Amount({"flags": [units, among.mask]})


def types(units: Who = who.IT) -> Amount:
    return flags(units, has.ANY_TYPE)


def keywords(units: Who = who.IT) -> Amount:
    """Returns the set of the units' Bonus Keywords."""
    return flags(units, has.BONUS_KEYWORD).without_flags(const(has.BONUS_KEYWORD).without_flags(BONUS_KEYWORDS))


def distinct(flag_set: Amount) -> Amount:
    return Amount({"bits": flag_set})


def one_of(flag_set: Amount | Flags) -> Amount:
    """Returns one random flag of the set."""
    return Amount({"random_bit": const(flag_set) if isinstance(flag_set, Flags) else flag_set})


# "Each different friendly minion type": a minion counts for one type only.
FRIENDLY_TYPES = count(who.FRIENDS.one_per_type())


def roll(sides: Number) -> Amount:
    """Returns a random number from 1 to `sides`."""
    return Amount({"roll": amount(sides)})


def either(test: Test, yes: Number, no: Number = 0) -> Amount:
    return Amount({"if": [test, amount(yes), amount(no)]})


def ruled(name: str, about: Who = who.ME) -> Amount:
    """Returns what the player's `rule.named(name)` abilities add up to for that card.

    It is 0 inside a rule or an aura.
    """
    return Amount({"rule": [Name("hook", name), about]})
