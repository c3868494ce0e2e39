"""Yes-or-no facts about a seat. A skill's contract is made of those that it adds (+) and removes (-)."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from policy.playbook.readings import ABILITIES, AT, PLURALS, Vector


class Predicate(NamedTuple):
    """It holds while the reading is at least `level`."""

    reading: str
    level: float
    # How a skill that adds it is named.
    aim: str


# In the order in which they name a skill.
PREDICATES = {
    **{f"5 {kind}": Predicate(tribe, 5, f"go all in on {kind}") for tribe, kind in PLURALS.items()},
    **{f"3 {kind}": Predicate(tribe, 3, f"gather {kind}") for tribe, kind in PLURALS.items()},
    **{f"tier {tier}": Predicate("tier", tier, f"reach tier {tier}") for tier in range(6, 1, -1)},
    "3 goldens": Predicate("goldens", 3, "pile up goldens"),
    "a golden": Predicate("goldens", 1, "make a triple"),
    **{f"3 {word} minions": Predicate(feature, 3, f"stack {word} minions") for feature, word in ABILITIES.items()},
    "a lead on the curve": Predicate("curve", 0.5, "pull ahead"),
    "pace with the curve": Predicate("curve", -0.5, "catch up"),
    "a high-tier board": Predicate("rank", 4, "field high tiers"),
    "a mid-tier board": Predicate("rank", 2.5, "replace the early minions"),
    "a full board": Predicate("minions", 7, "fill the board"),
    "4 minions": Predicate("minions", 4, "widen the board"),
    "a pair": Predicate("pairs", 1, "hold a pair"),
    "2 minions in hand": Predicate("held", 2, "stock the hand"),
    "stronger Blood Gems": Predicate("gems", 2, "grow Blood Gems"),
    "stronger spells": Predicate("spell_power", 2, "grow Tavern spells"),
    "10 spells cast": Predicate("casts", 10, "chain Tavern spells"),
    "3 magnetizations": Predicate("magnets", 3, "magnetize"),
}
_NAMES = np.array(list(PREDICATES), object)
_AT = np.array([AT[predicate.reading] for predicate in PREDICATES.values()])
_LEVELS = np.array([predicate.level for predicate in PREDICATES.values()])


def holding(readings: Vector) -> frozenset[str]:
    return frozenset(_NAMES[readings[_AT] >= _LEVELS])


@cache
def implied(names: frozenset[str]) -> frozenset[str]:
    """These, and the lower levels of their readings."""
    aims = [PREDICATES[name] for name in names]
    return frozenset(
        name
        for name, one in PREDICATES.items()
        if any(one.reading == aim.reading and one.level <= aim.level for aim in aims)
    )


def effects_between(before: frozenset[str], after: frozenset[str]) -> frozenset[str]:
    return frozenset([*(f"+{name}" for name in after - before), *(f"-{name}" for name in before - after)])


def in_order(effects: Iterable[str]) -> tuple[str, ...]:
    wanted = set(effects)
    return tuple(sign + name for sign in "+-" for name in PREDICATES if sign + name in wanted)


def added(contract: Iterable[str]) -> list[str]:
    return [effect[1:] for effect in contract if effect[0] == "+" and effect[1:] in PREDICATES]


def name_of(contract: Collection[str], parts: int = 2) -> str:
    """Its first aims, one for each reading."""
    aims: dict[str, str] = {}
    for name in added(in_order(contract)):
        aims.setdefault(PREDICATES[name].reading, PREDICATES[name].aim)
    if sum(PREDICATES[name].reading == "tier" for name in added(contract)) > 1:
        aims["tier"] = aims["tier"].replace("reach", "rush to")
    *first, last = list(aims.values())[:parts]
    words = f"{', '.join(first)} and {last}" if first else last
    return words[0].upper() + words[1:]
