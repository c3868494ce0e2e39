"""What the playbook reads of a seat as each turn begins, and the record of a game in those terms."""

import math
from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from policy.opponents.curves import stats
from sim.lookahead import BIAS_FEATURES, ValueBias
from sim.view import Result, Side, Tribe

__all__ = ["TRIBES", "Trace"]

Vector = NDArray[np.float64]
TRIBES: tuple[str, ...] = get_args(Tribe)
# The kernel's features, the turn, and three beliefs: doublings of our stats over the ladder's curve, the chance of
# losing the next fight, and the chance of dying in it.
READINGS = (*BIAS_FEATURES, "turn", "curve", "threat", "risk")
AT = {name: index for index, name in enumerate(READINGS)}


class Lever(NamedTuple):
    """A feature that the planner can be made to care about."""

    # In the value network's points, a slight preference for one more.
    unit: float
    more: str
    less: str


def _minions(kind: str) -> Lever:
    return Lever(0.03, f"favour {kind}", f"avoid {kind}")


ABILITIES = {
    "taunt": "Taunt",
    "divine_shield": "Divine Shield",
    "reborn": "Reborn",
    "venomous": "Venomous",
    "battlecry": "Battlecry",
    "deathrattle": "Deathrattle",
    "rally": "Rally",
    "end_of_turn": "end-of-turn",
}
PLURALS = {tribe: tribe.title() + ("" if tribe in ("naga", "quilboar", "undead") else "s") for tribe in TRIBES}
LEVERS = {
    "tempo": Lever(0.6, "play for the next fight", "look past the next fight"),
    "life": Lever(0.015, "prize health and armor", "spend health freely"),
    "tier": Lever(0.1, "upgrade sooner", "upgrade later"),
    "stats": Lever(0.12, "put stats on the board now", "give up stats now for later strength"),
    "minions": Lever(0.05, "fill the board", "keep room on the board"),
    "rank": Lever(0.1, "trade up to higher-tier minions", "stay with lower-tier minions"),
    "carry": Lever(0.2, "stack buffs on one minion", "spread buffs over the board"),
    "goldens": Lever(0.08, "go for triples", "care less for golden minions"),
    "pairs": Lever(0.04, "hold on to pairs", "let pairs go"),
    "kin": Lever(0.03, "commit to one minion type", "mix minion types"),
    "held": Lever(0.03, "keep minions in hand", "play out your hand"),
    "gifts": Lever(0.06, "save your Dark Gifts", "spend your Dark Gifts"),
    "frozen": Lever(0.03, "freeze more readily", "freeze less"),
    "rolls": Lever(0.01, "refresh rather than settle", "buy rather than refresh"),
    "casts": Lever(0.02, "cast more Tavern spells", "cast fewer Tavern spells"),
    **{feature: _minions(f"{word} minions") for feature, word in ABILITIES.items()},
    **{tribe: _minions(plural) for tribe, plural in PLURALS.items()},
}


def bias_towards(feature: str, units: float, most: float = 1e6) -> ValueBias:
    return ValueBias(AT[feature], float(units * LEVERS[feature].unit), most)


@dataclass
class Turn:
    readings: Vector
    # What the beliefs about the next opponent were made from.
    clues: Vector
    result: Result | None = None
    died: bool = False
    # The opponent's `stats` as the fight showed them.
    foe_stats: float | None = None

    def fought(self, result: Result, foe: Side | None, died: bool) -> None:
        self.result, self.died, self.foe_stats = result, died, math.log2(1 + stats(foe)) if foe else None

    @property
    def number(self) -> int:
        return int(self.readings[AT["turn"]])


@dataclass
class Trace:
    """One game's turns, where hero choice is turn 0. A real one may lack turns, and its place."""

    turns: list[Turn]
    place: int | None
