"""Tunes the value's linear correction by SPSA: seats play with nudged weights, and their places say which way to go."""

import random
from collections.abc import Iterable
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from sim.lookahead import BIAS_FEATURES, Correction
from sim.view import Tribe

# Each term's nudge, in value for a point of it. A larger one is measured sooner, but spoils the seat's play.
NUDGES = {
    "tempo": 0.4,
    "next_fights": 0.5,
    "later_fights": 0.5,
    "tier": 0.12,
    "life": 0.015,
    "minions": 0.04,
    "stats": 0.09,
    "rank": 0.12,
    "goldens": 0.08,
    "pairs": 0.04,
    "kin": 0.04,
    "held": 0.025,
    "spells": 0.025,
    "frozen": 0.04,
    "rolls": 0.008,
    "gifts": 0.06,
    "carry": 0.2,
    "divine_shield": 0.03,
    "reborn": 0.03,
    "deathrattle": 0.03,
    "battlecry": 0.03,
    "end_of_turn": 0.04,
    # The network may overrate the types that it knows best.
    **{name: 0.025 for name in get_args(Tribe) if name in BIAS_FEATURES},
}
_SCALES = np.array(list(NUDGES.values()))[:, None]


def _named(weights: NDArray[np.float64]) -> Correction:
    return tuple(
        (name, round(early, 6), round(late, 6)) for name, (early, late) in zip(NUDGES, weights.tolist(), strict=True)
    )


def _weights(correction: Correction) -> NDArray[np.float64]:
    known = {name: weights for name, *weights in correction}
    return np.array([known.get(name, (0, 0)) for name in NUDGES], float)


def nudge(rng: random.Random) -> Correction:
    """Draws a perturbation, which moves each weight up or down by its nudge."""
    return _named(_SCALES * [rng.choices((-1, 1), k=2) for _ in NUDGES])


def tuned(correction: Correction, results: Iterable[tuple[Correction, int]], rate: float) -> Correction:
    """Takes one SPSA step. `results` are each seat's nudge and place, and `rate` is in nudges for a place."""
    nudges, places = zip(*results, strict=True)
    gains = np.mean(places) - np.array(places)
    return _named(_weights(correction) + rate * np.tensordot(gains, [_weights(one) for one in nudges], 1))
