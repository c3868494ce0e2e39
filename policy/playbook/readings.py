"""What the lessons of release 1 read of a seat as a turn begins, and the features that they can bias."""

import math
from typing import NamedTuple, get_args

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from policy.opponents.curves import LADDER, LADDER_TIERS, stats
from sim import Game, Rival, Rules, View
from sim.lookahead import BIAS_FEATURES, ValueBias, is_safe, read_features
from sim.view import Tribe, next_rival

__all__ = ["TRIBES"]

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


class Beliefs(Struct, frozen=True):
    """The regressions by which release 1 worked out a lesson's `threat` and `risk`. They are no longer fitted."""

    # A rival's lead over the curve, from 1, their lead when last seen, that lead faded by age, and their tier's lead.
    board: tuple[float, float, float, float] = (0, 0, 1, 0)
    spread: float = 0.8
    # Log odds, from 1, our lead over that rival, our lead over the curve, and how far a usual hit exceeds our life.
    loss: tuple[float, float, float, float] = (-0.5, -1, 0, 0)
    death: tuple[float, float, float, float] = (-1.5, -1, 0, 2)
    # Their errors, as they were last measured on simulated games and on the player's.
    check: dict[str, float | int] | None = None
    real_check: dict[str, float | int] | None = None

    def read(self, view: View, rules: Rules) -> Vector:
        """Returns the seat's `READINGS`."""
        features, rival = read_features(Game.from_view(view, 0, rules), view.seat), next_rival(view)
        lead, life = features[AT["stats"]] - _curve(view.turn - 1), features[AT["life"]]
        their_lead = _clues(rival, view.turn) @ self.board if rival and rival.health > 0 else 0
        terms = np.array([1, lead - their_lead, lead, math.log((view.turn + 2) / max(life, 1))])
        threat, risk = (1 + np.tanh(np.array([self.loss, self.death]) @ terms / 2)) / 2
        safe = view.turn == 0 or is_safe(view, life, rules)
        return np.append(features, [view.turn, lead, threat, 0 if safe else risk])


def _curve(turn: int) -> float:
    return math.log2(1 + LADDER.median(turn)) if turn > 0 else 0.0


def _clues(rival: Rival, turn: int) -> Vector:
    then = rival.last_seen_turn or turn - 1
    lead = math.log2(1 + stats(rival.last_seen)) - _curve(then) if rival.last_seen else 0.0
    usual_tier = LADDER_TIERS[min(max(turn - 1, 1), len(LADDER_TIERS)) - 1]
    return np.array([1, lead, lead / math.sqrt(max(turn - then, 1)), rival.tier - usual_tier])
