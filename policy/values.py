"""From a model's stored weights to the kernel's value network, without torch."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from policy.cards.table import card_table
from sim import Counter, Rules
from sim.lookahead import SCORES, SEAT_FEATURES, SEAT_INPUTS, SearchParams, ValueNet

Weights = Mapping[str, NDArray[np.float32]]

# Tallies of what a seat has done go with being strong without making it so, unless a card reads them.
_UNREAD = (
    Counter.GOLD_SPENT,
    Counter.SPELLS_CAST,
    Counter.MAGNETIZATIONS,
    Counter.LAST_TAVERN_SPELL,
    Counter.LAST_RESULT,
)
COUNTERS = tuple(counter.value for counter in Counter if counter not in _UNREAD and "this_turn" not in counter)
# The turns that have stakes of their own. The last serves all later ones.
TURNS = 15
# Nearly all lobbies end between these turns.
_GAMES_END = (12, 18)


def seat_columns(counters: Sequence[str], rules: Rules) -> NDArray[np.int64]:
    """Where the kernel puts each of a model's seat inputs. A counter that has gone gets a column that is always 0."""
    known = {name: SEAT_FEATURES + index for index, name in enumerate(card_table(rules).counters)}
    return np.array([*range(SEAT_FEATURES), *(known.get(name, SEAT_INPUTS - 1) for name in counters)])


def stakes(rules: Rules) -> NDArray[np.float32]:
    """For each turn, what the score of each fight to come counts for: its damage cap, if the game is likely to last."""
    caps = np.zeros(TURNS + SCORES)
    for turn, cap in rules.settings.damage_caps:
        caps[turn:] = cap
    weights = caps / max(caps.max(), 1) * np.interp(np.arange(len(caps)), _GAMES_END, (1, 0))
    ahead = np.array([weights[turn : turn + SCORES - 1] for turn in range(TURNS)])
    return np.pad(ahead, ((0, 0), (0, 1))).astype(np.float32)


def value_net_of(
    weights: Weights, vocabulary: Sequence[str], counters: Sequence[str], params: SearchParams, rules: Rules
) -> ValueNet:
    """Lays the weights out as `search/value.rs` reads them, with each card's lanes worked out ahead."""
    table = card_table(rules)
    cards = np.hstack([weights["identity"][table.identities(vocabulary)], table.descriptions])
    seat = np.zeros((SEAT_INPUTS, weights["seat"].shape[1]), np.float32)
    seat[seat_columns(counters, rules)] = weights["seat"]
    parts = [
        cards @ np.hstack(list(weights["card"])),
        weights["card_features"],
        np.vstack([seat, weights["lobby"]]),
        weights["context"],
        np.vstack([weights["trunk"], weights["trunk_bias"]]),
        weights["scores"],
        weights["head"],
        np.vstack([weights["second"], weights["second_bias"]]),
        np.vstack([weights["output"], weights["output_bias"]]),
        weights["stakes"],
    ]
    return ValueNet(table.rows.tolist(), parts, params, rules)
